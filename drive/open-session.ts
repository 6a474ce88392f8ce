// Starts a drive on the open event, with every unsaved edit.
import { computed } from "@preact/signals";
import { currentEvent } from "../editor/rules/dry-run/runs.ts";
import { odds } from "../editor/rules/odds.ts";
import { policy } from "../editor/rules/policy.ts";
import { raceSettings } from "../editor/rules/settings.ts";
import { course, reverseCourse, scenery } from "../editor/track/loaded-track.ts";
import { raceItems } from "../editor/track/track-items.ts";
import { tuning } from "../editor/tuning/open-tuning.ts";
import { classInUse } from "../formats/tuning/tuning.ts";
import type { EventOptions } from "../sim/field/field.ts";
import { castOpponents, playerModel } from "./game-karts.ts";
import { opponentsFor } from "./opponents.ts";
import type { DriveSession } from "./session.ts";
import type { DriveSetup } from "./setup.ts";
import { startSession, watchSession } from "./start-session.ts";

/** Changes when a drive has to start again. Items are not part of it: they change in mid-lap. */
export const eventVersion = computed(() =>
  scenery.value && [tuning.value, policy.value, odds.value, raceSettings.value]
);

/** The open track, the way round that the event goes. */
export const raceCourse = computed(() =>
  raceSettings.value.reverse && scenery.value?.info.allowsReverse
    ? reverseCourse.value
    : course.value
);

function openEvent(seed: number): EventOptions {
  return {
    course: raceCourse.peek()!,
    items: raceItems.peek(),
    tuning: tuning.peek(),
    policy: policy.peek(),
    odds: odds.peek(),
    settings: raceSettings.peek(),
    seed,
  };
}

/** The track must have loaded. */
export async function openSession(
  setup: DriveSetup,
  seed: number,
  abandoned: AbortSignal,
): Promise<DriveSession> {
  if (setup.watch) return watchSession(setup, setup.watch);
  const event = openEvent(seed);
  const player = await playerModel(setup.kart, classInUse(event.tuning, setup.kartClass));
  const karts = setup.mode === "race" ? Math.max(0, setup.karts - setup.players) : 0;
  const field = karts > 0 && event.course.driveline
    ? await opponentsFor(currentEvent.peek()!, { ...setup.opponents, karts }, abandoned)
    : [];
  const opponents = await castOpponents(field, player.ident);
  return startSession(setup, event, { player, opponents });
}
