// What happened in a dry run, in words.
import { describeSection } from "../../../formats/policy/describe.ts";
import type { Policy } from "../../../formats/policy/policy.ts";
import { isPowerup, powerupLabel } from "../../../formats/powerups.ts";
import {
  type CompoundInfo,
  compoundLabel,
  compoundWithId,
} from "../../../formats/tuning/compounds.ts";
import { formatDecimal } from "../../../lib/numbers.ts";
import type { DryRun, Incident } from "../../../sim/field/dry-run.ts";
import type { StopRecord } from "../../../sim/kart/logbook.ts";

export interface Happening {
  kind: "rules" | "stop" | "fire" | "hit";
  time: number;
  lap: number;
  /** Missing for what happens to the whole field. The rules can also end one kart's race. */
  kart?: number;
  text: string;
  stop?: StopRecord;
}

const PHASES = {
  formation: "The field rolls off behind the pace car",
  gathering: "The pace car gathers the field",
  release: "The field has closed up, and is released in order",
  racing: "Everyone is racing again",
};
const FATES = {
  last: "is out: it is last when the countdown ends",
  ahead: "is out: it is ahead of the leader when the countdown ends",
  winner: "wins, as the last one left behind the leader",
  leader: "has led to the end",
};
const OUTCOMES = { hit: "is hit", shielded: "is shielded from a hit", void: "is spared a hit" };

type Telling = Pick<Happening, "kind" | "kart" | "text">;

function incidentStory(
  incident: Incident,
  { field }: DryRun,
  policy: Policy,
): Telling {
  if (incident.type === "pace-car") return { kind: "rules", text: PHASES[incident.phase] };
  if (incident.type === "section") {
    const sentence = describeSection(policy.sections[incident.index]);
    return { kind: "rules", text: `Section ${incident.index + 1}: ${sentence}` };
  }
  const { kart } = incident;
  const told = (kind: Happening["kind"], what: string): Telling => ({
    kind,
    kart,
    text: `${field[kart].name} ${what}`,
  });
  if (incident.type === "fire") return told("fire", `uses its ${powerupLabel(incident.powerup)}`);
  if (incident.type === "refused") return told("stop", "is refused tyres: it has no such set left");
  if (incident.type === "finish") return told("rules", FATES[incident.fate]);
  if (incident.type !== "hit") return told("hit", "is rescued");
  const { cause, by, outcome } = incident;
  const from = by === null || by === kart ? "" : ` from ${field[by].name}`;
  return told(
    "hit",
    `${OUTCOMES[outcome]}: ${isPowerup(cause) ? powerupLabel(cause) : cause}${from}`,
  );
}

function stopStory(stop: StopRecord, compounds: readonly CompoundInfo[]): string {
  const taken = {
    tyres: `${compoundLabel(compoundWithId(compounds, stop.compound))} tyres`,
    fuel: `${formatDecimal(stop.litres, 0)} L of fuel`,
    kart: "another kart",
  };
  return `stops ${formatDecimal(stop.seconds, 1)} s for ${taken[stop.kind]}`;
}

/** In order of time. */
export function storyOf(
  run: DryRun,
  policy: Policy,
  compounds: readonly CompoundInfo[],
): Happening[] {
  const incidents = run.incidents.map((incident): Happening => ({
    time: Math.max(0, incident.time),
    lap: Math.max(1, incident.lap),
    ...incidentStory(incident, run, policy),
  }));
  const stops = run.results.flatMap(({ index: kart, name, stops }) =>
    stops.map((stop): Happening => {
      const text = `${name} ${stopStory(stop, compounds)}`;
      return { kind: "stop", time: stop.time, lap: stop.lap, kart, text, stop };
    })
  );
  return [...incidents, ...stops].sort((a, b) => a.time - b.time);
}
