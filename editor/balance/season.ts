// Balances the rounds of a season on all cores, for the page and the command line alike.
import type { Policy } from "../../formats/policy/policy.ts";
import { writePolicy } from "../../formats/policy/write.ts";
import type { RaceSettings } from "../../formats/race-settings.ts";
import type { CompoundInfo } from "../../formats/tuning/compounds.ts";
import type { Round } from "../../season/season.ts";
import type { Balance, BalanceOptions } from "../../sim/balance/balance.ts";
import { type Change, changedPolicy, changedSettings } from "../../sim/balance/changes.ts";
import { type RunOptions, spread, type Workers } from "../jobs.ts";
import type { RaceQuestion } from "../worker/balance.ts";

export interface SeasonBalance {
  /** To the tuning that all rounds share. */
  shared: Change[];
  /** With those made, each with changes of its own. */
  rounds: Balance[];
}

/** Stop times are left alone: rounds may share a track, and each has its pit time to itself. */
export async function balanceSeason(
  workers: Workers,
  questions: readonly RaceQuestion[],
  { goal, levers: allowed }: BalanceOptions,
  { signal, onProgress }: RunOptions = {},
): Promise<SeasonBalance> {
  const levers = allowed.filter((lever) => lever !== "stop-times");
  const inStage = (stage: string): Parameters<typeof spread>[3] => {
    onProgress?.(0, stage);
    return { signal, onResult: (_, _at, done) => onProgress?.(done / questions.length, stage) };
  };
  const inputs = questions.map((question) => ({ ...question, goal, levers }));
  let shared: Change[] = [];
  if (levers.includes("life")) {
    const sketches = await spread(workers, "sketchRound", inputs, inStage("Measuring the rounds"));
    shared = await workers.run("chooseLives", { sketches, goal, levers }, { signal });
  }
  const own = { given: shared, levers: levers.filter((lever) => lever !== "life") };
  const changed = inputs.map((input) => ({ ...input, ...own }));
  const rounds = await spread(workers, "balanceRace", changed, inStage("Balancing the rounds"));
  return { shared, rounds };
}

/** The round with the changes as its own, so that no other round is touched. */
export function changedRound(
  round: Round,
  { settings, policy }: { settings: RaceSettings; policy: Policy },
  compounds: readonly CompoundInfo[],
  changes: readonly Change[],
): Round {
  const { laps = round.laps, ...own } = changedSettings(settings, compounds, changes);
  const rules = changedPolicy(policy, changes);
  return {
    ...round,
    laps,
    overrides: { ...round.overrides, ...own as Round["overrides"] },
    ...rules !== policy && { policy: writePolicy(rules) },
  };
}
