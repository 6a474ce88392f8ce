import { CircleCheck } from "lucide-preact";
import type { JSX } from "preact";
import type { TrackFinding } from "../../checks/track/source.ts";
import { findingsOf } from "../../editor/track/findings.ts";
import { TestButton } from "../play/GameButtons.tsx";
import { Button } from "../ui/Button.tsx";
import { Callout, EmptyState, Progress } from "../ui/Feedback.tsx";
import { workspace } from "../workspace.ts";
import { placesOf, showInSource, showOnTrack } from "./view-state.ts";
import { unreadablePictures } from "./viewport/state.ts";

const { applyFix, checking, trackReport, unknowns } = findingsOf(workspace);

const FINDINGS_LISTED = 200;
const PICTURES_NAMED = 5;

function findingActions(finding: TrackFinding): JSX.Element {
  const { origin, fix } = finding;
  return (
    <>
      {(finding.item || placesOf(finding).length > 0) && (
        <Button
          small
          onClick={() => showOnTrack(finding)}
        >
          Show
        </Button>
      )}
      {origin && <Button small onClick={() => showInSource(origin, finding)}>Source</Button>}
      {fix && <Button small onClick={() => applyFix(finding)}>{fix.label}</Button>}
    </>
  );
}

export function Problems(): JSX.Element {
  const report = trackReport.value;
  const pictures = unreadablePictures.value;
  if (!report) return <Progress label="Checking the track" />;
  return (
    <div class="track-problems stack" data-stale={checking.value} inert={checking.value}>
      {report.findings.slice(0, FINDINGS_LISTED).map((finding, index) => (
        <Callout key={index} tone={finding.severity} actions={findingActions(finding)}>
          {finding.message} <small>{finding.file}:{finding.line}</small>
        </Callout>
      ))}
      {report.findings.length > FINDINGS_LISTED && <p class="muted">Mend these to see the rest.</p>}
      {unknowns.value.map((reason) => <Callout key={reason}>{reason}</Callout>)}
      {report.findings.length === 0 && (
        <EmptyState
          icon={CircleCheck}
          title={unknowns.value.length > 0 ? "The other checks found nothing" : "No problems found"}
        />
      )}
      {pictures.length > 0 && (
        <Callout>
          A plain colour stands in for pictures that could not be read:{" "}
          {pictures.slice(0, PICTURES_NAMED).join(", ")}
          {pictures.length > PICTURES_NAMED && ` and ${pictures.length - PICTURES_NAMED} more`}.
        </Callout>
      )}
      <TestButton />
    </div>
  );
}
