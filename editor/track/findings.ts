// What the checks say of the shown track. They run in a worker for as long as someone watches.
import { computed } from "@preact/signals";
import { sortFindings } from "../../checks/finding.ts";
import type { TrackFinding, TrackReport } from "../../checks/track/source.ts";
import { otherText } from "../../formats/track/load-track.ts";
import { isSceneAlone } from "../game-files.ts";
import { Job } from "../jobs.ts";
import { type DocumentKind, kindsIn } from "../kinds.ts";
import { laneEditorOf } from "../lane/lane-editor.ts";
import type { CheckQuestion } from "../worker/jobs.ts";
import { part } from "../workspace.ts";
import type { LandedItem } from "./ground.ts";
import { trackOf } from "./loaded-track.ts";

const CHECK_AFTER_MS = 120;
const REVIEW_AFTER_MS = 300;

export function isAbout({ item: about }: TrackFinding, item: LandedItem): boolean {
  return about?.origin === item.origin && about.element.start === item.element.start;
}

export const findingsOf = part((workspace) => {
  const { question, scenery } = trackOf(workspace);
  const { laneFindings } = laneEditorOf(workspace);
  const checks = new Job(
    computed((): CheckQuestion | null => {
      const { address, builtIn } = workspace.documents.overlay.value!;
      const sceneAlone = isSceneAlone(workspace.trackRef.value);
      return question.value &&
        { ...question.value, sceneAlone, wholeOverlay: !address && !builtIn };
    }),
    (asked, options): Promise<TrackReport> =>
      workspace.workers.run("check", asked, { ...options, thread: "checks" }).catch((error) => ({
        findings: [],
        leftOut: [`The checks could not run. ${error.message}`],
      })),
    CHECK_AFTER_MS,
  );

  const review = new Job(
    question,
    (asked, options) => workspace.workers.run("review", asked, { ...options, thread: "checks" }),
    REVIEW_AFTER_MS,
  );

  /** Of all of the race's inputs. They lag a moment behind an edit. */
  const eventFindings = computed(() => review.answer.value?.result ?? []);

  /** The latest for the shown track, which lags behind an edit while `checking`. */
  const trackReport = computed((): TrackReport | null => {
    const report = checks.answer.value?.result;
    if (!report) return null;
    return { ...report, findings: sortFindings([...report.findings, ...laneFindings.value]) };
  });

  /** What is not known about the track, and so could not be checked, as sentences. */
  const unknowns = computed(() => [
    ...(scenery.value?.problems ?? []).flatMap(({ kind, message }) =>
      kind === "no-game-data" ? [message] : []
    ),
    ...trackReport.value?.leftOut ?? [],
  ]);

  /** Those whose places in the text can be trusted. */
  const currentFindings = computed(() => checks.current.value?.findings ?? []);

  /** The track's other files are checked as they were loaded, which lags behind an edit. */
  function asChecked(file: string): DocumentKind | undefined {
    return kindsIn("track").find((kind) => {
      const { name, text } = workspace.documents[kind].peek() ?? {};
      return name?.toLowerCase() === file.toLowerCase() &&
        text === otherText(scenery.peek()!, file);
    });
  }

  function applyFix(finding: TrackFinding): void {
    if (!finding.fix || !currentFindings.peek().includes(finding)) return;
    const { fix: { label, changes }, file, origin = asChecked(file) } = finding;
    if (origin) workspace.dispatch({ label, changes: { [origin]: changes } });
  }

  return {
    eventFindings,
    trackReport,
    unknowns,
    checking: checks.stale,
    currentFindings,
    applyFix,
  };
});
