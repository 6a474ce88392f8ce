// Starts a drive on the open event, with every unsaved edit.
import { computed, signal } from "@preact/signals";
import { computedData, eventOf } from "../editor/event.ts";
import type { RunOptions } from "../editor/jobs.ts";
import { itemsOf } from "../editor/track/items.ts";
import { trackOf } from "../editor/track/loaded-track.ts";
import type { EventQuestion } from "../editor/worker/question.ts";
import { part } from "../editor/workspace.ts";
import { resolveEvent } from "../event/event.ts";
import { readReplay, type Replay } from "../formats/replay.ts";
import { isSameTrack } from "../formats/track/ident.ts";
import { classInUse } from "../formats/tuning/tuning.ts";
import { decodeText } from "../lib/encoding.ts";
import { readPickedFile } from "../lib/files.ts";
import { LIMITS } from "../lib/limits.ts";
import { InputError, readOr } from "../lib/problem.ts";
import type { ComputerKart, FieldChoice } from "../sim/field/field.ts";
import { FEWEST_TO_FOLLOW } from "../sim/race/eliminations.ts";
import type { Race } from "../sim/race/race.ts";
import { replayedLaps, ReplayedRace } from "../sim/race/replayed-race.ts";
import { castOpponents, playerModel } from "./game-karts.ts";
import type { DriveSession } from "./session.ts";
import { type DriveSetup, kartChoicesOf, type WatchedRace } from "./setup.ts";
import { startSession, watchSession } from "./start-session.ts";

export const driveOf = part((workspace) => {
  const { spec } = eventOf(workspace);
  const { question, scenery, trackIdent } = trackOf(workspace);
  const event = computed(() => scenery.value && resolveEvent(spec.value, scenery.value));
  const rules = computedData(() => ({ ...spec.value, scene: undefined, overlay: undefined }));

  /** Changes when a drive has to start again. Items are not part of it: they change in mid-lap. */
  const eventVersion = computed(() => scenery.value && [rules.value]);

  /** The shown track, the way round that the event goes. */
  const raceCourse = computed(() => event.value?.course ?? null);

  let planned: { asked: EventQuestion; choice: string; field: ComputerKart[] } | undefined;

  /** Computer drivers with plans from the strategy search. A restart finds the same ones waiting. */
  async function opponentsFor(choice: FieldChoice, options: RunOptions): Promise<ComputerKart[]> {
    const asked = question.peek()!;
    if (planned?.asked !== asked || planned.choice !== JSON.stringify(choice)) {
      options.onProgress?.(0);
      const field = await workspace.workers.run("field", { ...asked, choice, seed: 1 }, options);
      planned = { asked, choice: JSON.stringify(choice), field };
    }
    return planned.field;
  }

  /** The track must have loaded. */
  async function openSession(
    setup: DriveSetup,
    seed: number,
    options: RunOptions,
  ): Promise<DriveSession> {
    if (setup.watch) return watchSession(setup, setup.watch);
    const race = { ...event.peek()!, items: itemsOf(workspace).raceItems.peek(), seed };
    const game = await workspace.files?.assets() ?? null;
    const players = await Promise.all(
      kartChoicesOf(setup).map(({ kart, kartClass }) =>
        playerModel(game, kart, classInUse(race.tuning, kartClass))
      ),
    );
    const fewest = race.settings.mode === "follow-the-leader" ? FEWEST_TO_FOLLOW : setup.players;
    const karts = setup.mode === "race" ? Math.max(fewest, setup.karts) - setup.players : 0;
    const field = karts > 0 && race.course.driveline
      ? await opponentsFor({ ...setup.opponents, karts }, options)
      : [];
    const opponents = await castOpponents(game, field, players);
    return startSession(setup, race, { players, opponents });
  }

  /** It stays through page changes, and drives along whenever the event suits it. */
  const replay = signal<Replay | null>(null);

  /** Why a replay would not follow the road of the open event. */
  function mismatchOf({ track, reverse }: Replay): string | null {
    if (!isSameTrack(track, trackIdent.value)) {
      return `It was driven on “${track}”. Open that track first.`;
    }
    return reverse === raceCourse.value?.reverse
      ? null
      : "It was driven the other way round. Change the direction first.";
  }

  const ghostReplay = computed(() =>
    replay.value && !mismatchOf(replay.value) ? replay.value : null
  );
  const ghostLaps = computed(() => {
    const course = raceCourse.value;
    return ghostReplay.value && course
      ? readOr(() => replayedLaps({ ...event.peek()!, course }, ghostReplay.value!), [])
      : [];
  });

  async function openReplay(file: File): Promise<void> {
    const { name, bytes } = await readPickedFile(file, LIMITS.replayCharacters);
    const opened = readReplay(decodeText(bytes), name);
    const message = mismatchOf(opened);
    if (message) throw new InputError({ file: name, message });
    replay.value = opened;
  }

  function watchOf(watched: Replay): WatchedRace {
    const create = (): Race => {
      const message = mismatchOf(watched);
      if (message) throw new InputError({ file: "The replay", message });
      return new ReplayedRace(event.peek()!, watched);
    };
    return { title: "Replay", create, seconds: 0 };
  }

  return {
    eventVersion,
    raceCourse,
    openSession,
    replay,
    ghostReplay,
    ghostLaps,
    mismatchOf,
    openReplay,
    watchOf,
  };
});
