// Applies one tuning onto a file of any generation, which keeps its own layout and comments.
import type { TextChange } from "../../lib/text.ts";
import { compoundLabel, listCompounds } from "./compounds.ts";
import { type Difference, listDifferences } from "./differences.ts";
import { isOlder } from "./generations.ts";
import { isInUse, kartStats } from "./kart-stats.ts";
import { Revision } from "./revision.ts";
import type { Tuning } from "./tuning.ts";

export type CarryScope = "compounds" | "everything";

interface Carried {
  /** To the target's text. */
  changes: TextChange[];
  /** What could not be carried, or will not act as it did, each in a sentence. */
  leftBehind: string[];
}

/** A layer may come to differ from its twin only once the base has changed. */
const PASSES = 2;

/** The target's compounds that carrying would put another in place of, by id and both names. */
export function displacedCompounds(
  source: Tuning,
  target: Tuning,
): { id: number; ours: string; theirs: string }[] {
  const arriving = kartStats(source).compounds.filter(isInUse);
  return listCompounds(target).flatMap((ours) => {
    const theirs = arriving.find(({ id }) => id === ours.id);
    const staysByName = arriving.some(({ name }) => name.toLowerCase() === ours.name.toLowerCase());
    if (!theirs || !ours.selectable || staysByName) return [];
    return { id: ours.id, ours: compoundLabel(ours), theirs: compoundLabel(theirs) };
  });
}

/** A displaced compound stays as it is, unless its id is among `replaced`. */
export function carryTuning(
  source: Tuning,
  target: Tuning,
  scope: CarryScope,
  replaced: readonly number[] = [],
): Carried {
  const kept = displacedCompounds(source, target).filter(({ id }) => !replaced.includes(id));
  const revision = new Revision(target);
  const remaining = (): Difference[] =>
    listDifferences(revision.tuning, source).filter(({ about, compound }) =>
      (about === "compounds" && !kept.some(({ id }) => id === compound)) ||
      (about === "karts" && scope === "everything")
    );
  let differences = remaining();
  for (let pass = 0; pass < PASSES && differences.some(({ take }) => take); pass++) {
    for (const { take } of differences) take?.(revision);
    differences = remaining();
  }
  return {
    changes: revision.changes(),
    leftBehind: [
      ...kept.map(({ ours, theirs }) => `${theirs}: its slot holds ${ours} there.`),
      ...describeObstacles(differences),
      ...changedMeanings(source, target),
    ],
  };
}

function describeObstacles(differences: readonly Difference[]): string[] {
  const blocked = differences.filter(({ obstacle }) => obstacle);
  const groups = Map.groupBy(blocked, ({ label, obstacle }) => label + obstacle);
  return [...groups.values()].map((alike) => {
    const subjects = [...new Set(alike.map(({ subject }) => subject.at(-1)))].join(", ");
    return `${alike[0].label} (${subjects}): ${alike[0].obstacle}`;
  });
}

/** Values that carry as they are, but which the two games treat differently. */
function changedMeanings(source: Tuning, target: Tuning): string[] {
  const crosses = (generation: Tuning["generation"]): boolean =>
    isOlder(source.generation, generation) !== isOlder(target.generation, generation);
  const wearsOffRoad = kartStats(source).compounds.some((one) =>
    isInUse(one) && one.offroadFactor !== 1
  );
  return [
    crosses("current") && wearsOffRoad &&
    "Off-road wear is carried, but only the current game applies it. Older games ignore it.",
    crosses("2026-01") &&
    "The games of 2025 ran twice as many ticks a second, which doubled wear from changes of speed. The same lives last longer in later games.",
    source.generation === "2025-05" && target.generation !== "2025-05" &&
    "Tyre temperature and hardness exist only in the game of May 2025.",
  ].filter((sentence) => sentence !== false);
}
