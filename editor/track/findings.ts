// What the checks say of the open track. They run in a worker for as long as someone watches.
import { computed, effect, signal } from "@preact/signals";
import type { TrackFinding, TrackReport } from "../../checks/track/source.ts";
import type { Track } from "../../formats/track/track.ts";
import { messageOf } from "../../lib/problem.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { documents, edit, trackRef } from "../event.ts";
import { installation } from "../installation.ts";
import { namedText, overlayFor } from "../plain-data.ts";
import { policy } from "../rules/policy.ts";
import { raceSettings } from "../rules/settings.ts";
import { isSceneAlone } from "../track-ref.ts";
import { fileTuning } from "../tuning/tuning-file.ts";
import { WorkerLink } from "../worker-link.ts";
import type { Checker, CheckInput } from "./check-worker.ts";
import { course, scenery, sceneText, trackFiles, trackIdent } from "./loaded-track.ts";
import { select } from "./selection.ts";
import { items, type LandedItem } from "./track-items.ts";
import { lookAt } from "./workspace.ts";

const CHECK_AFTER_MS = 120;

interface Question {
  track: Track;
  input: CheckInput;
}

const question = computed((): Question | null => {
  const [track, text, overlay, tuning] = [
    scenery.value,
    sceneText.value,
    documents.overlay.value,
    fileTuning.value,
  ];
  if (!track || text === null) return null;
  const input: CheckInput = {
    scene: { file: track.info.sceneFile, text },
    overlay: overlayFor(overlay, trackIdent.value),
    tuning: tuning && namedText(tuning),
    policy: policy.value,
    settings: raceSettings.value,
    switches: installation.value?.switches,
    sceneAlone: isSceneAlone(trackRef.value),
    wholeOverlay: overlay?.address === null && !overlay.builtIn,
  };
  return { track, input };
});

let stopChecking: (() => void) | undefined;

const answer = signal<{ to: Question; files: unknown; report: TrackReport } | null>(null, {
  watched: () => void (stopChecking = startChecking()),
  unwatched: () => stopChecking?.(),
});

function startChecking(): () => void {
  const worker = new Worker(new URL("./check-worker.ts", import.meta.url), { type: "module" });
  const link = new WorkerLink<Checker>(worker, "Their script");
  let sentTrack: Track | undefined;
  let queue = Promise.resolve();

  async function ask(to: Question): Promise<void> {
    if (to !== question.peek() || to === answer.peek()?.to) return;
    const files = trackFiles.peek();
    if (sentTrack !== to.track) void link.remote.setTrack(sentTrack = to.track);
    const report = await link.ask((checker) => checker.check(to.input)).catch((error) => ({
      findings: [],
      leftOut: [`The checks could not run. ${messageOf(error)}`],
    }));
    answer.value = { to, files, report };
  }

  const stopFollowing = effect(() => {
    const to = question.value;
    const timer = setTimeout(() => to && (queue = queue.then(() => ask(to))), CHECK_AFTER_MS);
    return () => clearTimeout(timer);
  });
  return () => {
    stopFollowing();
    link.stop();
  };
}

/** The latest for the open track, which lags behind an edit while `checking`. */
export const trackReport = computed(() =>
  answer.value?.files === trackFiles.value ? answer.value.report : null
);

/** What is not known about the track, and so could not be checked, as sentences. */
export const unknowns = computed(() => [
  ...(scenery.value?.problems ?? []).flatMap(({ kind, message }) =>
    kind === "no-game-data" ? [message] : []
  ),
  ...trackReport.value?.leftOut ?? [],
]);

export const checking = computed(() => answer.value?.to !== question.value);

/** Those whose places in the text can be trusted. */
export const currentFindings = computed(() =>
  checking.value ? [] : trackReport.value?.findings ?? []
);

export function isAbout({ item: about }: TrackFinding, item: LandedItem): boolean {
  return about?.origin === item.origin && about.element.start === item.element.start;
}

export function applyFix(finding: TrackFinding): void {
  const { fix, origin } = finding;
  if (!fix || !origin || !currentFindings.peek().includes(finding)) return;
  edit(fix.label, { [origin]: fix.changes });
}

/** The places on the track that a finding is about. */
export function placesOf({ position, outlines = [], check = -1 }: TrackFinding): Vec3[] {
  return [
    ...position ? [position] : [],
    ...outlines.flat(),
    ...course.peek()?.checks[check]?.wall?.corners ?? [],
  ];
}

const lastShown = signal<TrackFinding | null>(null);

/** Those whose outlines are drawn: the one last shown, and every missed check line. */
export const drawnFindings = computed(() =>
  (trackReport.value?.findings ?? []).filter((one) =>
    one === lastShown.value || one.check !== undefined
  )
);

export function showOnTrack(finding: TrackFinding): void {
  lastShown.value = finding;
  const subjects = items.peek().filter((item) => isAbout(finding, item));
  select(subjects);
  lookAt(placesOf(finding).concat(subjects.map(({ landing }) => landing.position)));
}
