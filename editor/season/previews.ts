// What is predicted for rounds, worked out one after another and kept while it still holds.
import { signal } from "@preact/signals";
import { messageOf } from "../../lib/problem.ts";
import { type Round, roundSpec } from "../../season/season.ts";
import { canBeDriven } from "../../sim/strategy/driven.ts";
import { questionAbout } from "../all-tracks.ts";
import { eventOf } from "../event.ts";
import { spread } from "../jobs.ts";
import { studyOf } from "../study.ts";
import type { RoundPreview, RoundQuestion } from "../worker/season.ts";
import { part } from "../workspace.ts";
import { seasonOf } from "./calendar.ts";

export type Preview = RoundPreview | { error: string };

const PREVIEWS_KEPT = 200;

export const previewsOf = part((workspace) => {
  const { sharedSpec } = eventOf(workspace);
  const { driverChoice, fittedDriver } = studyOf(workspace);
  const { findTrack, installed } = seasonOf(workspace);
  const answers = signal<ReadonlyMap<string, Preview>>(new Map());

  /** Undefined if the round's track is not here. */
  function questionFor(round: Round): RoundQuestion | undefined {
    const track = findTrack(round.track.ident, round.track.source);
    return track && {
      ...questionAbout(workspace, track.key),
      spec: { ...roundSpec(sharedSpec.value, round), scene: undefined, ident: track.ident },
      driver: driverChoice.value,
      factors: fittedDriver.value ?? { pace: 1, wear: 1 },
    };
  }

  /** Stands for all that a round's preview depends on. */
  function keyOf(round: Round): string {
    const { key } = findTrack(round.track.ident, round.track.source) ?? {};
    const files = Object.values(workspace.draft.value.documents)
      .filter(({ track }) => track && track.key === key).map(({ text }) => text);
    return JSON.stringify([key, files, { ...questionFor(round), ref: 0, edited: 0 }]);
  }

  /** Undefined until `prepare` has got to it. */
  function previewOf(round: Round): Preview | undefined {
    if (!installed.value || findTrack(round.track.ident)) return answers.value.get(keyOf(round));
    return { error: "The track is not here. Drop its folder or zip." };
  }

  function keep(key: string, preview: Preview): void {
    answers.value = new Map([...answers.peek(), [key, preview] as const].slice(-PREVIEWS_KEPT));
  }

  /** Estimates those that are missing and then drives their plans, until `signal` aborts. */
  async function prepare(rounds: readonly Round[], signal: AbortSignal): Promise<void> {
    const asked = rounds.flatMap((round) => {
      const question = questionFor(round);
      return question ? { key: keyOf(round), question } : [];
    });
    for (const { key, question } of asked) {
      if (answers.peek().has(key)) continue;
      const preview = await workspace.workers
        .run("previewRound", { ...question, estimate: true }, { signal, thread: "rounds" })
        .catch((error) => ({ error: messageOf(error) }));
      if (signal.aborted) return;
      keep(key, preview);
    }
    const toDrive = asked.filter(({ key, question }) => {
      const preview = answers.peek().get(key);
      return canBeDriven(question.factors) && preview && "plans" in preview &&
        preview.plans.some(({ driven }) => !driven);
    });
    // If this fails the estimates stay, and are marked as such.
    await spread(workspace.workers, "previewRound", toDrive.map(({ question }) => question), {
      signal,
      onResult: (preview, index) => keep(toDrive[index].key, preview),
    }).catch(() => {});
  }

  return { questionFor, keyOf, previewOf, prepare };
});
