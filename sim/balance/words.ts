// What the page and the command line both say about a proposal.
import {
  type CompoundInfo,
  compoundLabel,
  compoundWithId,
} from "../../formats/tuning/compounds.ts";
import { formatDecimal, formatTime } from "../../lib/numbers.ts";
import { counted, listInWords } from "../../lib/words.ts";
import type { Balance } from "./balance.ts";
import { type Change, LEVERS } from "./changes.ts";
import { allowedShare, type Goal, type Standing } from "./goal.ts";

export function describeChange(change: Change, compounds: readonly CompoundInfo[]): string {
  const { lever, compound, kartClass, from, to } = change;
  const tyre = compound && compoundLabel(compoundWithId(compounds, compound));
  const by = `${Math.round(100 * Math.abs(to - 1))}% ${to < 1 ? "less" : "more"}`;
  switch (lever) {
    case "allocation":
      if (!tyre) return "Take the wildcards away";
      return `Allow ${to < 0 ? "unlimited" : to || "no"} set${to === 1 ? "" : "s"} of ${tyre}`;
    case "wear":
      return `Wear the tyres ${by}`;
    case "pit-time":
      return `Set the pit time to ${to} s`;
    case "laps":
      return `Race ${to} laps instead of ${from}`;
    case "handicap":
      return `Give ${kartClass} karts handicap ${to}`;
    case "stop-times":
      return `Make the ${tyre} stop ${Math.abs(to - from)} s ${to < from ? "shorter" : "longer"}`;
    case "life":
      return `Give ${tyre} ${by} life`;
  }
}

export function filesNote(changes: readonly Change[]): string {
  const files = [...new Set(changes.flatMap(({ lever }) => LEVERS[lever].file ?? []))];
  return files.length > 0
    ? `Every player needs a new copy of ${listInWords(files)}.`
    : "Players need no new files.";
}

/** A share of a race of `time`, in the goal's own unit. */
function gapText(share: number, time: number, { unit }: Goal): string {
  return unit === "%" ? `${formatDecimal(100 * share, 2)}%` : `${formatDecimal(share * time, 1)} s`;
}

function plansText({ gap, time, wrongStopsLead, mixes }: Standing, goal: Goal): string {
  if (time === Infinity) return "no plan can be raced to the finish";
  if (mixes.length === 0) return "no leading plan has that number of stops";
  if (mixes.length < goal.plans) {
    return `only ${counted(mixes.length, "plan")} of the kind can be raced`;
  }
  if (gap > 1) return "too few compounds can be raced";
  if (wrongStopsLead > 0) {
    return `another number of stops wins by ${gapText(wrongStopsLead, time, goal)}`;
  }
  return mixes.length === 1
    ? "the winner is such a plan"
    : `${mixes.length} different plans are within ${gapText(gap, time, goal)}`;
}

function classesText({ classes }: Balance, goal: Goal): string {
  const times = classes.map(({ time }) => time);
  const [best, worst] = [Math.min(...times), Math.max(...times)];
  return worst === Infinity
    ? "a class does not finish"
    : `the classes are within ${gapText(worst / best - 1, best, goal)}`;
}

/** Whether the goal is met, and by how much. */
export function verdictText(balance: Balance, goal: Goal): string {
  const { met, changes, before, after, classes } = balance;
  const state = plansText(after, goal) +
    (classes.length > 0 ? `, and ${classesText(balance, goal)}` : "");
  if (!met) {
    const nearest = changes.length > 0 ? "With the nearest changes" : "As it is";
    return `No changes were found that meet the goal. ${nearest}, ${state}.`;
  }
  if (changes.length === 0) return `The goal is met already: ${state}.`;
  const wasApart = before.gap < 1 && before.gap > allowedShare(goal, before.time);
  return `The goal is met: ${state}.` +
    (wasApart
      ? ` Without the changes it takes about ${gapText(before.gap, before.time, goal)}.`
      : "");
}

/** How the times were come by, each class's, and what stands in the way of a goal not met. */
export function footnotes({ met, strategies, classes, notes }: Balance): string[] {
  const races = classes.filter(({ time }) => time < Infinity)
    .map(({ kartClass, time }) => `${kartClass} ${formatTime(time, 1)}`);
  return [
    strategies[0]?.driven
      ? "Each plan was driven in the full simulation, by one kart alone."
      : "These are estimates, which have not been driven.",
    ...races.length > 0 ? [`Each class's best plan, driven: ${races.join(", ")}.`] : [],
    ...met ? [] : [...notes, "A wider gap, fewer plans or more levers may help."],
  ];
}

export function seasonText(rounds: readonly Balance[], shared: readonly Change[]): string {
  const met = rounds.filter((round) => round.met).length;
  return `The goal is met in ${met} of ${counted(rounds.length, "round")}, with ` +
    (shared.length > 0 ? "one new tuning for all of them." : "the tuning as it is.");
}
