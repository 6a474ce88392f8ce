// A season has one tuning, so its tyre lives are chosen for all rounds before any is balanced.
import { sumOf } from "../../lib/maths.ts";
import { type Change, changesOf, type Lever } from "./changes.ts";
import type { Goal } from "./goal.ts";
import { type Candidate, costOf, searchChanges } from "./search.ts";
import { type Sketch, Sketcher } from "./sketch.ts";

/** Every round is searched for each choice of lives, and so less thoroughly. */
const EFFORT = 0.25;
const MOST_ROUNDS_ASKED = 6;

/** The changes of life with which most rounds can meet the goal. None if they all can without. */
export function sharedLives(
  sketches: readonly Sketch[],
  goal: Goal,
  levers: readonly Lever[],
): Change[] {
  const rounds = sketches.map((sketch) => new Sketcher(sketch, goal));
  const own = levers.filter((lever) => lever !== "life");
  const bestWith = (given: Change[]): Candidate[] =>
    rounds.map((round) => searchChanges([round], own, { given, effort: EFFORT })[0]);
  const asItIs = bestWith([]);
  const failing = rounds.filter((_, at) => asItIs[at].shortfall > 0);
  if (failing.length === 0) return [];
  const wishes = [
    ...searchChanges(rounds, ["life"]).slice(0, 2),
    ...failing.slice(0, MOST_ROUNDS_ASKED).map((round) => searchChanges([round], levers)[0]),
  ].map(({ changes }) => changesOf(changes, "life"));
  const ranked = [[], ...wishes].map((lives) => {
    const bests = lives.length > 0 ? bestWith(lives) : asItIs;
    const missed = bests.filter(({ shortfall }) => shortfall > 0).length;
    return { lives, missed, score: costOf(lives) + sumOf(bests, ({ score }) => score) };
  }).sort((a, b) => a.missed - b.missed || a.score - b.score);
  return ranked[0].lives;
}
