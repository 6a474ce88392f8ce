import type { JSX } from "preact";
import type { Kart } from "../../../sim/kart/kart.ts";
import type { PaneProps } from "./pane.ts";

function figure(value: number, unit = "", decimals = 2): string {
  return `${value.toFixed(decimals)} ${unit}`;
}

function factor(worn: number, unworn: number): string {
  return `× ${(worn / unworn).toFixed(3)}`;
}

const VARIABLES: Record<string, (kart: Kart) => string> = {
  "Speed": ({ speed }) => figure(speed, "m/s"),
  "Speed cap": ({ cap }) => figure(cap, "m/s"),
  "Boosts": ({ boosts }) => `+${figure(boosts.bonus, "m/s")}`,
  "Slowdown": ({ boosts }) => factor(boosts.slow, 1),
  "Tyres: top speed": ({ tyres, stats: { engine } }) =>
    factor(tyres.topSpeed(engine.maxSpeed), engine.maxSpeed),
  "Tyres: force": ({ tyres, stats: { engine } }) => factor(tyres.force(engine.power), engine.power),
  "Tyres, fuel: turning": (kart) =>
    factor(kart.curvature(kart.speed), kart.lockCurvature(kart.speed)),
  "Tightest turn": (kart) => figure(1 / kart.curvature(kart.speed), "m", 1),
  "Traction life": ({ tyres }) => figure(tyres.traction, "points", 1),
  "Turning life": ({ tyres }) => figure(tyres.turning, "points", 1),
  "Wear, fuel rules": ({ load }) => `× ${load.wearMultiplier}, × ${load.fuelMultiplier}`,
  "Mass": ({ mass }) => figure(mass, "kg", 1),
  "Steering": ({ steer }) => figure(steer),
  "Skid": ({ skid }) => `${skid.state}, ${figure(skid.timer, "s", 1)}`,
  "Ground": ({ grounded, body }) =>
    grounded ? factor(body.surface?.maxSpeed ?? 1, 1) : "in the air",
  "Along the lap": ({ body }) => body.place ? figure(body.place.distance, "m", 0) : "–",
  "Position": ({ body }) => body.position.toVec3().map((part) => part.toFixed(1)).join(" "),
};

export function Variables({ seat: { kart } }: PaneProps): JSX.Element {
  return (
    <dl class="hud-plate hud-variables">
      {Object.entries(VARIABLES).map(([label, read]) => (
        <div key={label} class="hud-line">
          <dt>{label}</dt>
          <dd>{read(kart)}</dd>
        </div>
      ))}
    </dl>
  );
}
