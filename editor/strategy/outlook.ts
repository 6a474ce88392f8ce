// The best plans for the open event. Watching `planning` keeps it in step with every edit.
import { computed, effect, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { isPitItem } from "../../formats/track/items.ts";
import type { Track } from "../../formats/track/track.ts";
import { messageOf } from "../../lib/problem.ts";
import type { DriverFactors } from "../../sim/strategy/build-model.ts";
import type { Outlook } from "../../sim/strategy/outlook.ts";
import { DEFAULT_DRIVER } from "../../sim/strategy/setup.ts";
import { namedText, plainItem } from "../plain-data.ts";
import { policy } from "../rules/policy.ts";
import { raceSettings } from "../rules/settings.ts";
import { track, trackStatus } from "../track/loaded-track.ts";
import { raceItems } from "../track/track-items.ts";
import { tuning } from "../tuning/open-tuning.ts";
import { WorkerLink } from "../worker-link.ts";
import type { PlanningInput, Strategist } from "./worker.ts";

/** The pause in editing after which the sample laps are driven again. */
const SETTLE_MILLISECONDS = 1200;

interface Planning {
  /** The latest answer, which stays while the next is worked out. */
  outlook?: Outlook;
  /** From 0 to 1 while working. */
  progress?: number;
  trouble?: string;
  cancelled?: boolean;
}

/** Whose race is planned. */
export const driverChoice = signal(DEFAULT_DRIVER);

/** A real driver from a run log, whose pace and wear replace the computer's. */
export const fittedDriver = signal<(DriverFactors & { name: string }) | null>(null);

const input = computed((): PlanningInput => ({
  items: raceItems.value.filter((item) => isPitItem(item) || item.kind === "banana")
    .map(plainItem),
  tuning: namedText(tuning.value),
  policy: policy.value,
  settings: raceSettings.value,
  driver: driverChoice.value,
  factors: fittedDriver.value ?? { pace: 1, wear: 1 },
}));

let stopFollowing: (() => void) | undefined;

export const planning = signal<Planning>({ progress: 0 }, {
  // Not at once: the first watcher may be in the middle of rendering.
  watched: () => queueMicrotask(() => stopFollowing ??= effect(follow)),
  unwatched: () => queueMicrotask(() => stopFollowing = void stopFollowing?.()),
});

/** Changes only with a new answer, and not with progress. */
export const outlook = computed(() => planning.value.outlook);

interface Connection {
  link: WorkerLink<Strategist>;
  track?: Track;
  busy?: boolean;
}

let wantsFreshLaps = false;
let connection: Connection | undefined;
let settling: ReturnType<typeof setTimeout> | undefined;

function connect(): Connection {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return { link: new WorkerLink(worker, "The planner") };
}

function follow(): void {
  const status = trackStatus.value;
  // The answer for the track before would be shown under this one's name, and hold its own back.
  if (connection?.busy && connection.track !== track.value) cancelPlanning();
  if (status.state === "failed") planning.value = { trouble: status.message };
  else if (!track.value) planning.value = { progress: 0 };
  else if (input.value) void replan();
}

/** One request runs at a time. Edits made meanwhile are answered together by the next. */
export async function replan(quickly = true): Promise<void> {
  const [wanted, wantedTrack] = [input.peek(), track.peek()];
  const mine = connection ??= connect();
  clearTimeout(settling);
  if (mine.busy || !wantedTrack) return;
  mine.busy = true;
  const showProgress = (progress: number): void => {
    planning.value = { outlook: planning.peek().outlook, progress };
  };
  if (mine.track !== wantedTrack) {
    if (mine.track) planning.value = {};
    void mine.link.remote.setTrack(mine.track = wantedTrack);
  }
  showProgress(0);
  try {
    const answer = await mine.link.ask(
      (remote, onProgress) => remote.plan(wanted, quickly, onProgress),
      showProgress,
    );
    planning.value = { outlook: answer.outlook };
    const stale = answer.changed === "kart" || (answer.changed && wantsFreshLaps);
    if (stale) settling = setTimeout(() => replan(false), SETTLE_MILLISECONDS);
  } catch (error) {
    if (mine.link.stopped) cancelPlanning();
    planning.value = { trouble: messageOf(error) };
  }
  mine.busy = false;
  if (input.peek() !== wanted || track.peek() !== wantedTrack) await replan();
}

/**
 * Until the returned function is called, new curves get sample laps of their own too. The tyre lab
 * does without, so that the worker is always free for the next drag.
 */
export function insistOnFreshLaps(): () => void {
  wantsFreshLaps = true;
  return () => wantsFreshLaps = false;
}

/** Stops whatever the worker is doing. `replan` starts again. */
export function cancelPlanning(): void {
  clearTimeout(settling);
  connection?.link.stop();
  connection = undefined;
  planning.value = { cancelled: true };
}

/** For further questions about the event of the current `outlook`. */
export function strategist(): Remote<Strategist> {
  return connection!.link.remote;
}
