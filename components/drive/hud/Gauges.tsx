import type { JSX } from "preact";
import type { CompoundInfo } from "../../../formats/tuning/compounds.ts";
import { clamp } from "../../../lib/maths.ts";
import type { Kart } from "../../../sim/kart/kart.ts";
import { COASTING_THROTTLE } from "../../../sim/kart/tank.ts";
import { CompoundChip } from "../../ui/CompoundChip.tsx";
import type { PaneProps } from "./pane.ts";
import "./gauges.css";

const KMH_PER_METRE_A_SECOND = 3.6;
/** The dial ends at this many times the kart's top speed, which leaves room for boosts. */
const DIAL_RANGE = 1.6;
const SPEED_ARC = "M20.3,79.7A42,42 0 1 1 79.7,79.7";
const NITRO_ARC = "M26.7,73.3A33,33 0 1 1 73.3,73.3";
const FUEL_COLOURS = { burning: "var(--fuel)", coasting: "#b79dd9", choosing: "#5e4fd9" };

export function TyreBadge(
  { compound, inPit }: { compound: CompoundInfo; inPit: boolean },
): JSX.Element {
  return inPit ? <span class="hud-pit">PIT</span> : <CompoundChip compound={compound} />;
}

interface BarProps {
  label: string;
  share: number;
  text: string;
  colour: string;
}

function Bar({ label, share, text, colour }: BarProps): JSX.Element {
  return (
    <div class="hud-bar">
      <span>{label}</span>
      <i>
        <i style={{ scale: `${clamp(share || 0, 0, 1)} 1`, background: colour }} />
      </i>
      <b>{text}</b>
    </div>
  );
}

/** As in the game, a bar is empty at the tuning's "worn out" level, while its figure is not. */
function lifeBars({ tyres }: Kart): BarProps[] {
  const { minLifeTractionGui, maxLifeTraction, minLifeTurningGui, maxLifeTurning } = tyres.compound;
  return [{
    label: "Traction",
    share: (tyres.traction - minLifeTractionGui) / (maxLifeTraction - minLifeTractionGui),
    text: `${tyres.tractionPercent.toFixed(1)}%`,
    colour: "var(--traction)",
  }, {
    label: "Turning",
    share: (tyres.turning - minLifeTurningGui) / (maxLifeTurning - minLifeTurningGui),
    text: `${tyres.turningPercent.toFixed(1)}%`,
    colour: "var(--turning)",
  }];
}

function fuelBar({ tank, pit, inputs }: Kart): BarProps {
  const litres = pit.choosing ? pit.selection : tank.litres;
  const use = inputs.throttle > COASTING_THROTTLE ? "burning" : "coasting";
  return {
    label: pit.choosing ? "Refuel" : "Fuel",
    share: litres / tank.capacity,
    text: `${pit.choosing ? "+" : ""}${litres.toFixed(1)} L`,
    colour: FUEL_COLOURS[pit.choosing ? "choosing" : use],
  };
}

function SetsLeft(
  { kart: { stats, allocation } }: { kart: Kart; pulse: number },
): JSX.Element | null {
  const offered = stats.compounds.filter(({ selectable }) => selectable);
  if (offered.every(({ id }) => allocation.left(id) < 0)) return null;
  return (
    <div class="hud-sets" role="group" aria-label="Sets left">
      {offered.map((compound) => (
        <span key={compound.id}>
          <CompoundChip compound={compound} />
          {allocation.left(compound.id) < 0 ? "∞" : allocation.left(compound.id)}
        </span>
      ))}
    </div>
  );
}

function arc(path: string, share: number, name: string): JSX.Element {
  return (
    <g class={name}>
      <path d={path} />
      <path d={path} pathLength={1} stroke-dasharray={`${clamp(share || 0, 0, 1).toFixed(3)} 1`} />
    </g>
  );
}

export function Gauges({ session, seat: { kart }, pulse }: PaneProps): JSX.Element {
  const { stats, nitro, pit, tank } = kart;
  const speed = Math.abs(kart.speed);
  const bars = tank.mode === "off" ? lifeBars(kart) : [...lifeBars(kart), fuelBar(kart)];
  return (
    <div class="hud-gauges">
      {session.hasTyres && (
        <div class="hud-plate hud-tyres">
          <div class="hud-line">
            <CompoundChip compound={kart.tyres.compound} named />
            {kart.limited && (
              <span class="hud-pit">PIT{pit.ticks > 0 && ` ${pit.secondsLeft.toFixed(1)} s`}</span>
            )}
          </div>
          {bars.map((bar, index) => <Bar key={index} {...bar} />)}
          <SetsLeft kart={kart} pulse={pulse} />
        </div>
      )}
      <div class="hud-plate hud-dial">
        <svg viewBox="0 0 100 100" aria-hidden>
          {arc(SPEED_ARC, speed / (DIAL_RANGE * stats.engine.maxSpeed), "hud-speed-arc")}
          {arc(NITRO_ARC, nitro.amount / stats.nitro.max, "hud-nitro-arc")}
        </svg>
        <b>{Math.round(speed * KMH_PER_METRE_A_SECOND)}</b>
        <span>km/h</span>
        {!session.isReplay && <span class="hud-nitro">Nitro {nitro.amount.toFixed(1)}</span>}
      </div>
    </div>
  );
}
