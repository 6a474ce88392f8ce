// The balancer's goal and proposal for the open event, and the one step that applies it.
import { computed } from "@preact/signals";
import { updateItem } from "../../formats/track/item-edits.ts";
import type { ItemOrigin } from "../../formats/track/items.ts";
import { InputError } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { type Round, roundSpec, roundTitle } from "../../season/season.ts";
import {
  type Change,
  changedPolicy,
  changedSettings,
  changedStopTime,
  changesOf,
  DEFAULT_LEVERS,
  tuningChanges,
} from "../../sim/balance/changes.ts";
import { DEFAULT_GOAL, type Goal } from "../../sim/balance/goal.ts";
import { eventOf, policyOr } from "../event.ts";
import { Job, type RunOptions } from "../jobs.ts";
import { policyOf } from "../rules/policy.ts";
import { seasonOf } from "../season/calendar.ts";
import { previewsOf } from "../season/previews.ts";
import { strategyOf } from "../strategy.ts";
import { type Study, studyOf } from "../study.ts";
import { itemsOf } from "../track/items.ts";
import { tuningOf } from "../tuning.ts";
import type { RaceQuestion } from "../worker/balance.ts";
import { type Changes, part, type Transaction } from "../workspace.ts";
import { balanceSeason, changedRound, type SeasonBalance } from "./season.ts";

type Wish = NonNullable<Study["balancer"]>;
type Edits = Pick<Transaction, "open" | "changes">;

/** Release 0.1.0 stored its own default as well, which tells nothing of what the user wants. */
const FORMER_DEFAULT_GAP = 5;

function goalFrom({ gap = FORMER_DEFAULT_GAP }: Study): Goal {
  const former = { plans: 2, compounds: 2, gap, unit: "s" } as const;
  return { ...DEFAULT_GOAL, ...gap !== FORMER_DEFAULT_GAP && former };
}

export const balancerOf = part((workspace) => {
  const { compounds, openRound, raceSettings, season, settingsChanges, sharedSpec } = eventOf(
    workspace,
  );
  const { study, changeStudy, studyChanges } = studyOf(workspace);
  const { policy, policyChanges } = policyOf(workspace);
  const { tuning, tuningToEdit, refusalOf } = tuningOf(workspace);
  const { keyOf, questionFor } = previewsOf(workspace);
  const { roundsEdit, tracksListed } = seasonOf(workspace);

  const wish = computed((): Wish =>
    study.value.balancer ?? { goal: goalFrom(study.value), levers: DEFAULT_LEVERS, season: false }
  );
  const isForSeason = computed(() => wish.value.season && season.value.rounds.length > 0);

  function changeWish(changed: Partial<Wish>): void {
    changeStudy("Change the balancer's goal", { balancer: { ...wish.peek(), ...changed } });
  }

  const question = computed(() => {
    const { goal, levers } = wish.value;
    const race = strategyOf(workspace).planning.question.value;
    const rounds = isForSeason.value ? season.value.rounds.map(keyOf) : null;
    return race && { ...race, goal, levers, rounds };
  });

  function roundQuestion(round: Round, at: number): RaceQuestion {
    const asked = questionFor(round);
    if (asked) return asked;
    const message = "The track is not here. Drop its folder or zip.";
    throw new InputError({ file: roundTitle(season.peek(), at), message });
  }

  async function propose(
    asked: NonNullable<typeof question.value>,
    options: RunOptions,
  ): Promise<SeasonBalance> {
    const { workers } = workspace;
    if (!asked.rounds) {
      const race = await workers.run("balanceRace", asked, { ...options, thread: "balance" });
      return { shared: [], rounds: [race] };
    }
    await tracksListed;
    return balanceSeason(workers, season.peek().rounds.map(roundQuestion), asked, options);
  }

  const balancing = new Job(question, propose);

  function stopTimeEdits(file: ItemOrigin, changes: readonly Change[]): TextChange[] {
    const items = itemsOf(workspace).raceItems.peek().filter(({ origin }) => origin === file);
    return items.flatMap((item) => {
      const stopTime = changedStopTime(item, compounds.peek(), changes);
      if (stopTime === undefined) return [];
      return updateItem(workspace.documents[file].peek()!.text, item, { stopTime });
    });
  }

  function roundEdits(changesTo: (round: Round, at: number) => readonly Change[]): Edits {
    return roundsEdit(
      season.peek().rounds.map((round, at) => {
        const { settings, policy: file } = roundSpec(sharedSpec.peek(), round);
        const event = { settings, policy: policyOr(file) };
        return changedRound(round, event, compounds.peek(), changesTo(round, at));
      }),
    );
  }

  function eventEdits(changes: readonly Change[]): Edits {
    if (openRound.peek()) return roundEdits((round) => round === openRound.peek() ? changes : []);
    const rules = changedPolicy(policy.peek(), changes);
    return {
      changes: {
        ...settingsChanges(changedSettings(raceSettings.peek(), compounds.peek(), changes)),
        policy: rules === policy.peek() ? [] : policyChanges(rules),
      },
    };
  }

  /** The plans on the page are then those of the proposal. */
  function ownHandicapEdits(changes: readonly Change[]): Changes {
    const { driver } = study.peek();
    const own = changesOf(changes, "handicap").find((one) => one.kartClass === driver.kartClass);
    return own ? { study: studyChanges({ driver: { ...driver, handicap: own.to } }) } : {};
  }

  /** Does nothing with a proposal for an event that has changed since. */
  function applyProposal(): void {
    const proposal = balancing.current.peek();
    if (!proposal) return;
    const { shared, rounds } = proposal;
    const changes = isForSeason.peek() ? shared : rounds[0].changes;
    const lives = tuningChanges(tuning.peek(), changes);
    const refusal = lives.length > 0 && refusalOf(lives);
    if (refusal) return workspace.notify(`Not changed. ${refusal}`, "error");
    const edits = isForSeason.peek()
      ? roundEdits((_, at) => rounds[at].changes)
      : eventEdits(changes);
    workspace.dispatch({
      label: `Balance the ${isForSeason.peek() ? "season" : "race"}`,
      open: { ...edits.open, ...lives.length > 0 && tuningToEdit() },
      changes: {
        ...edits.changes,
        ...ownHandicapEdits(changes),
        tuning: lives,
        scene: stopTimeEdits("scene", changes),
        overlay: stopTimeEdits("overlay", changes),
      },
    });
    workspace.notify("The changes are made. Undo takes them all back.");
  }

  return { wish, isForSeason, changeWish, balancing, applyProposal };
});
