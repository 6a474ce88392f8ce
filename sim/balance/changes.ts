// The levers of the balancer, and what moving one does to an event.
import type { Policy } from "../../formats/policy/policy.ts";
import { RULE } from "../../formats/policy/vocabulary.ts";
import { allocatedSets, type RaceSettings, setsAllowed } from "../../formats/race-settings.ts";
import { FUEL_COMPOUND, isPitItem } from "../../formats/track/items.ts";
import { scaleCompoundLives } from "../../formats/tuning/compound-edits.ts";
import { type CompoundInfo, compoundWithId } from "../../formats/tuning/compounds.ts";
import { revise } from "../../formats/tuning/revision.ts";
import type { Tuning } from "../../formats/tuning/tuning.ts";
import type { TextChange } from "../../lib/text.ts";
import type { RaceItem } from "../race/pickup.ts";

/** `file` is what every player then needs a new copy of. A server sends them the rest. */
export const LEVERS = {
  "allocation": { label: "Sets of tyres", file: null },
  "wear": { label: "Wear in the rules", file: null },
  "pit-time": { label: "Pit time in the rules", file: null },
  "laps": { label: "Laps", file: null },
  "handicap": { label: "Class handicaps", file: null },
  "stop-times": { label: "Stop times on the track", file: "the track" },
  "life": { label: "Tyre life", file: "the tuning" },
} as const;

export type Lever = keyof typeof LEVERS;

export const DEFAULT_LEVERS = (Object.keys(LEVERS) as Lever[]).filter((lever) => lever !== "laps");

/** Wear and life are factors on what the event has, so `from` is 1. Unlimited sets are -1. */
export interface Change {
  lever: Lever;
  compound?: number;
  kartClass?: string;
  from: number;
  to: number;
}

export function changesOf(changes: readonly Change[], wanted: Lever): Change[] {
  return changes.filter(({ lever }) => lever === wanted);
}

/** Only those that change. */
export function changedSettings(
  settings: RaceSettings,
  compounds: readonly CompoundInfo[],
  changes: readonly Change[],
): Partial<RaceSettings> {
  const changed: Partial<RaceSettings> = {};
  const sets = new Map(changesOf(changes, "allocation").map(({ compound, to }) => [compound, to]));
  if (sets.size > 0) {
    changed.wildcards = sets.get(undefined) ?? settings.wildcards;
    changed.allocation = allocatedSets(settings, compounds)
      .map(({ compound }, place) => sets.get(compound.id) ?? setsAllowed(settings, place));
  }
  for (const { to } of changesOf(changes, "laps")) changed.laps = to;
  for (const { kartClass, to } of changesOf(changes, "handicap")) {
    changed.handicaps = { ...settings.handicaps, ...changed.handicaps, [kartClass!]: to };
  }
  return changed;
}

/** The same policy, if no change is about it. */
export function changedPolicy(policy: Policy, changes: readonly Change[]): Policy {
  const [[wear], [pitTime]] = [changesOf(changes, "wear"), changesOf(changes, "pit-time")];
  if (!wear && !pitTime) return policy;
  const sections = policy.sections.map((section) => ({
    ...section,
    // A joining player is sent four digits of each number.
    ...wear && { wearMultiplier: Number((section.wearMultiplier * wear.to).toPrecision(3)) },
    ...pitTime && { rules: section.rules | RULE.pitTime, pitTime: pitTime.to },
  }));
  return { sections };
}

export function tuningChanges(tuning: Tuning, changes: readonly Change[]): TextChange[] {
  const lives = changesOf(changes, "life");
  return lives.length === 0 ? [] : revise(tuning, (revision) => {
    for (const { compound, to } of lives) scaleCompoundLives(revision, {}, compound!, to);
  });
}

/** Undefined for an item that stays as it is. All changers of a compound move together. */
export function changedStopTime(
  item: RaceItem,
  compounds: readonly CompoundInfo[],
  changes: readonly Change[],
): number | undefined {
  const { compound: written = 0, stopTime = 0 } = item;
  if (!isPitItem(item) || written < 1 || written >= FUEL_COMPOUND) return undefined;
  const { id } = compoundWithId(compounds, written);
  const change = changesOf(changes, "stop-times").find(({ compound }) => compound === id);
  return change && Math.max(0, Math.max(0, stopTime) + change.to - change.from);
}
