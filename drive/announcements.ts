// What the drive tells a player when something happens in the race.
import { describeLaps, describeSection } from "../formats/policy/describe.ts";
import { compoundLabel, compoundWithId } from "../formats/tuning/compounds.ts";
import { formatTime } from "../lib/numbers.ts";
import type { Kart } from "../sim/kart/kart.ts";
import type { PaceCarPhase } from "../sim/policy/pace-car.ts";
import type { Fate } from "../sim/race/eliminations.ts";
import type { Race } from "../sim/race/race.ts";
import type { RaceEvent } from "../sim/race/state.ts";
import type { Chime } from "./sound.ts";

export interface Announcement {
  title?: string;
  detail?: string;
  chime?: Chime;
  tone?: "good" | "warning";
  /** Stays long enough to read a sentence. */
  long?: boolean;
}

const HEARD_IMPACT = 3;

const PACE_CAR: Record<PaceCarPhase, Announcement> = {
  formation: { title: "Rolling start", detail: "Hold your place until you are released." },
  gathering: { title: "Pace car", detail: "Karts slow down at the line until all have crossed." },
  release: { title: "The field is together", detail: "Karts are released in race order." },
  racing: { title: "Green flag", tone: "good" },
};

export function announceSection(
  { policy: { policy }, settings }: Race,
  index: number,
): Announcement {
  return {
    title: describeLaps(policy, index, settings.laps),
    detail: describeSection(policy.sections[index]),
    chime: "notice",
    long: true,
  };
}

/** Null if the event is nothing to the driver of `kart`. */
export function announce(event: RaceEvent, kart: Kart): Announcement | null {
  if (event.type === "countdown") return { chime: event.phase === "go" ? "go" : "ready" };
  if (event.type === "pace-car") return PACE_CAR[event.phase];
  if (event.type === "finish" && event.fate) return announceFate(event.kart, event.fate, kart);
  if (!("kart" in event) || event.kart !== kart) return null;
  switch (event.type) {
    case "lap": {
      const { lap, time, fuelUsed } = event.record;
      const detail = kart.tank.mode === "off" ? undefined : `${fuelUsed.toFixed(1)} L used`;
      return { title: `Lap ${lap}: ${formatTime(time)}`, detail, chime: "lap" };
    }
    case "changer":
      return announceChanger(event);
    case "refuelled":
      return announceFuel(event);
    case "false-start":
      return { title: "False start", detail: "Wait for “Set”.", tone: "warning" };
    case "finish":
      return { title: "Finished", tone: "good", chime: "finish" };
    case "hit":
      return event.outcome === "shielded" ? { title: "Shielded" } : { chime: "bump" };
    case "wall":
    case "bump":
      return event.impact > HEARD_IMPACT ? { chime: "bump" } : null;
    case "pickup":
      return { chime: "pickUp" };
    default:
      return null;
  }
}

function announceFate(subject: Kart, fate: Fate, own: Kart): Announcement | null {
  const isOwn = subject === own;
  if (fate === "leader" || (own.finished && !isOwn)) return null;
  if (fate === "winner") {
    return { title: isOwn ? "You win" : `${subject.name} wins`, tone: "good", chime: "finish" };
  }
  const detail = `${fate === "last" ? "Last" : "Ahead of the leader"} when the countdown ended.`;
  return isOwn
    ? { title: "You are out", detail, tone: "warning", chime: "finish" }
    : { title: `${subject.name} is out`, detail, chime: "notice" };
}

function announceChanger({ kart, pickup, outcome }: RaceEvent & { type: "changer" }): Announcement {
  const detail = kart.pit.ticks > 0 ? `${Math.round(kart.pit.secondsLeft)} s stop` : "No stop";
  switch (outcome) {
    case "tyres":
      return { title: `${compoundLabel(kart.tyres.compound)} tyres`, detail, chime: "stop" };
    case "kart":
      return { title: `Kart swap: ${kart.model.ident}`, detail, chime: "stop" };
    case "fuel":
      return { title: "Fuel pump", detail: "Press nitro to choose the amount.", chime: "stop" };
    case "refused": {
      const name = compoundLabel(compoundWithId(kart.stats.compounds, pickup.compound));
      return { title: `No ${name} set is left`, tone: "warning", chime: "notice" };
    }
    case "nothing":
      return { title: "This changer does nothing", tone: "warning" };
    case "game-exits":
      return { title: "The game would exit at this changer", tone: "warning", long: true };
  }
}

function announceFuel({ litres, chosen }: RaceEvent & { type: "refuelled" }): Announcement {
  if (chosen === 0) return { title: "No fuel was chosen" };
  const detail = `The tank is full. You wait for all ${chosen.toFixed(0)} L that you chose.`;
  return { title: `+${litres.toFixed(1)} L`, detail: chosen - litres >= 1 ? detail : undefined };
}
