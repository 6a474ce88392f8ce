import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { AddOnProps } from "../components/drive/DriveScreen.tsx";
import { Hud } from "../components/drive/hud/Hud.tsx";
import { useShortcuts } from "../components/shell/shortcuts.ts";
import { keySetOf } from "../drive/input/actions.ts";
import { keyFor } from "../drive/preferences.ts";
import type { DriveSession } from "../drive/session.ts";
import { capitalize } from "../lib/words.ts";
import { type Garage, MOST_OF_A_STAT } from "./garage.ts";
import { showParts } from "./parts-view.ts";
import { CYCLED_SLOTS, PARTS, partsFor } from "./parts.ts";
import { Playground } from "./playground.ts";
import "./free-play.css";

/** For each player, a digit for each cycled slot. */
const CYCLE_KEYS = [["1", "2", "3", "4"], ["6", "7", "8", "9"]];

function playgroundFor({ race, seats }: DriveSession): Playground {
  return new Playground(race.course, seats.map(({ kart }) => kart), (garage, name) => {
    const { label, does } = PARTS[name];
    seats.find(({ kart }) => kart === garage.kart)!.tell({
      title: label,
      detail: capitalize(does),
      chime: "pickUp",
    });
  });
}

interface GaragePanelProps {
  garage: Garage;
  keys: string[];
  abilityKey: string;
  pulse: number;
}

function GaragePanel({ garage, keys, abilityKey }: GaragePanelProps): JSX.Element {
  return (
    <div class="hud-plate free-garage">
      <p class="hud-pit">Free play: not the mod's rules</p>
      {partsFor("stat").map((name) => (
        <div key={name} class="hud-line free-stat">
          <span>{PARTS[name].label}</span>
          <span
            role="img"
            aria-label={`${garage.count(name)} of ${MOST_OF_A_STAT}`}
            style={{ color: PARTS[name].colour }}
          >
            {"◆".repeat(garage.count(name)).padEnd(MOST_OF_A_STAT, "◇")}
          </span>
        </div>
      ))}
      {CYCLED_SLOTS.map((slot, index) => (
        // A click must leave the focus on the road.
        <button
          key={slot}
          type="button"
          class="hud-line"
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => garage.cycle(slot)}
        >
          <span>
            <kbd>{keys[index]}</kbd> {capitalize(slot)}
          </span>
          <b>{garage.fitted[slot] ? PARTS[garage.fitted[slot]].label : "–"}</b>
        </button>
      ))}
      <label class="hud-line">
        <span>
          <kbd>{abilityKey}</kbd> Energy
        </span>
        <progress value={garage.energy} />
      </label>
    </div>
  );
}

export default function FreePlay({ state, session, view }: AddOnProps): JSX.Element {
  const playground = useMemo(() => playgroundFor(session), [session]);
  const { garages } = playground;
  useLayoutEffect(() => {
    const step = (): void => {
      // In the game the throttle lets go of the brake. Here both may be down, in either order.
      garages.forEach(({ kart }, player) =>
        kart.controls.brake ||= state.input.held[player].has("brake")
      );
      playground.step();
    };
    session.beforeTick.add(step);
    return () => void session.beforeTick.delete(step);
  }, [playground]);
  useLayoutEffect(() => showParts(view, playground, () => session.race.clock), [view, playground]);
  useShortcuts(
    "Free play",
    garages.flatMap((garage, player) =>
      CYCLED_SLOTS.map((slot, index) => ({
        keys: CYCLE_KEYS[player][index],
        does: `${garage.kart.name}: next ${slot === "ability" ? slot : `${slot} part`}`,
        run: () => garage.cycle(slot),
      }))
    ),
  );
  const panelOf = (player: number): JSX.Element => (
    <GaragePanel
      garage={garages[player]}
      keys={CYCLE_KEYS[player]}
      abilityKey={keyFor("fire", keySetOf(player, garages.length))}
      pulse={state.pulse.value}
    />
  );
  return <Hud state={state} session={session} aside={panelOf} />;
}
