// Takes results into the season, and what the stewards and the strategist do with them.
import { batch, computed, signal } from "@preact/signals";
import type { RaceRecord } from "../../formats/server/race-record.ts";
import { counted } from "../../lib/words.ts";
import { mergeRaces } from "../../season/races.ts";
import type { Penalty, Round } from "../../season/season.ts";
import { eventOf } from "../event.ts";
import { Task } from "../jobs.ts";
import { studyOf } from "../study.ts";
import type { Imported } from "../worker/season.ts";
import { part } from "../workspace.ts";
import { seasonOf } from "./calendar.ts";
import { previewsOf } from "./previews.ts";

const THREAD = "results";

export const resultsOf = part((workspace) => {
  const { season, changeSettings } = eventOf(workspace);
  const { addRound, changeSeason, findTrack, roundTrack, showRound, tab } = seasonOf(workspace);
  const [importing, fitting] = [new Task(), new Task()];
  const chosen = signal<string | undefined>(undefined);

  /** Of the last import. */
  const refusals = signal<readonly string[]>([]);
  const older = signal(0);

  const shownRace = computed((): RaceRecord | undefined =>
    season.value.races.find(({ id }) => id === chosen.value) ?? season.value.races.at(-1)
  );

  let waiting: File[] = [];

  async function importFiles(added: File[]): Promise<void> {
    // A new import cancels the one that is running, so it takes that one's files along.
    const files = waiting = [...importing.progress.peek() ? waiting : [], ...added];
    tab.value = "results";
    await importing.run(async (running) => {
      const options = { ...running, thread: THREAD };
      // Cancelling ends the thread, and with it the older races.
      running.signal.onabort = () => older.value = importing.progress.peek() ? 0 : older.peek();
      let [before, imported] = [season.peek(), undefined as Imported | undefined];
      while (!imported || before !== season.peek()) {
        before = season.peek();
        imported = await workspace.workers.run("importResults", { season: before, files }, options);
      }
      if (!options.signal.aborted) take(imported, files);
    });
  }

  function take(imported: Imported, files: readonly File[]): void {
    const known = season.peek().races.length;
    const what = files.length === 1 ? files[0].name : counted(files.length, "file");
    batch(() => {
      changeSeason(`Read ${what}`, imported.season);
      refusals.value = imported.refusals;
      older.value = imported.older || older.peek();
      chosen.value = imported.latest ?? chosen.peek();
    });
    const added = imported.season.races.length + imported.older - known;
    if (imported.latest) workspace.notify(`Read ${what}: ${counted(added, "new race")}.`);
  }

  function findOlder(search: string): Promise<RaceRecord[]> {
    return workspace.workers.run("olderRaces", { search }, { thread: THREAD });
  }

  function keepOlder(race: RaceRecord): void {
    changeSeason("Keep an older race", { races: mergeRaces(season.peek().races, [race]) });
    chosen.value = race.id;
  }

  function forget({ id }: RaceRecord): void {
    const { races, rounds, penalties } = season.peek();
    changeSeason("Remove a race", {
      races: races.filter((race) => race.id !== id),
      rounds: rounds.map((round) => round.race === id ? { ...round, race: undefined } : round),
      penalties: penalties.filter(({ race }) => race !== id),
    });
  }

  /** The round that a race counts for, or else one that is like it, and as it was really raced. */
  function roundOf(race: RaceRecord): Round {
    const own = season.value.rounds.find((round) => round.race === race.id);
    const reverse = race.reverse ?? own?.reverse ?? false;
    return {
      overrides: {},
      ...own,
      track: roundTrack(race.track),
      laps: Math.max(1, race.laps),
      reverse,
    };
  }

  /** `at` is a round's index, the calendar's length for a new round, or -1 for none. */
  function countAs(race: RaceRecord, at: number): void {
    const { rounds } = season.peek();
    const freed = rounds.map((round) =>
      round.race === race.id ? { ...round, race: undefined } : round
    );
    const next = at < 0
      ? freed
      : freed.toSpliced(at, 1, { ...rounds[at] ?? roundOf(race), race: race.id });
    if (rounds.length === 0 && at === 0) addRound(next[0]);
    else changeSeason("Match a race to a round", { rounds: next });
  }

  function addPenalty(penalty: Penalty): void {
    changeSeason(`Penalize ${penalty.driver}`, {
      penalties: [...season.peek().penalties, penalty],
    });
  }

  function liftPenalty(penalty: Penalty): void {
    const penalties = season.peek().penalties.filter((other) => other !== penalty);
    changeSeason(`Lift ${penalty.driver}'s penalty`, { penalties });
  }

  /** Shows the plans for that race, at the pace and wear of its field. */
  async function planForField(race: RaceRecord): Promise<void> {
    const round = roundOf(race);
    const question = { ...previewsOf(workspace).questionFor(round)!, race };
    const factors = await fitting.run((options) =>
      workspace.workers.run("fitToField", question, options)
    );
    if (factors === null) fitting.error.value = "Nobody finished, so there is no pace to fit.";
    if (!factors) return;
    const { rounds } = season.peek();
    const at = rounds.findIndex((one) => one.race === race.id);
    const { key, name } = findTrack(round.track.ident)!;
    batch(() => {
      showRound(at);
      workspace.showTrack({ key, name });
      workspace.page.value = "strategy";
      if (rounds.length === 0) {
        changeSettings("Plan that race", { laps: round.laps, reverse: round.reverse });
      }
      studyOf(workspace).changeStudy("Plan for the field", {
        fitted: { ...factors, name: "the field" },
      });
    });
  }

  return {
    importing,
    fitting,
    refusals,
    older,
    chosen,
    shownRace,
    importFiles,
    findOlder,
    keepOlder,
    forget,
    roundOf,
    countAs,
    addPenalty,
    liftPenalty,
    planForField,
  };
});
