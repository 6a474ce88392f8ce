import { FlaskConical, Gamepad2 } from "lucide-preact";
import type { JSX } from "preact";
import type { TrackFinding } from "../../checks/track/source.ts";
import { type GameOutcome, playOf } from "../../editor/play.ts";
import { formatTime } from "../../lib/numbers.ts";
import { listInWords } from "../../lib/words.ts";
import { drawerTab, showInSource, showOnTrack } from "../track/view-state.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout, FindingList, Progress } from "../ui/Feedback.tsx";
import { trackName, workspace } from "../workspace.ts";

const { task, isTest, isShown, leftOut, outcome, play, test } = playOf(workspace);

function close(): void {
  isShown.value = false;
  if (isTest.peek()) task.cancel();
}

function show(finding: TrackFinding): void {
  close();
  workspace.page.value = "track";
  if (finding.position) showOnTrack(finding);
  // An error's cause and fix are among the track's own problems.
  if (finding.origin && finding.severity !== "error") showInSource(finding.origin, finding);
  else drawerTab.value = "problems";
}

function Laps({ lapTimes, reverse }: GameOutcome["runs"][number]): JSX.Element {
  const times = listInWords(lapTimes.map((time) => `${formatTime(time, 1)} s`));
  return <Callout tone="good">Laps count {reverse ? "in reverse" : "forwards"}: {times}.</Callout>;
}

export default function GameDialog(): JSX.Element {
  const [running, error, result] = [task.progress.value, task.error.value, outcome.value];
  const footer = running
    ? <Button onClick={task.cancel}>{isTest.value ? "Cancel" : "End the game"}</Button>
    : (
      <>
        <Button icon={FlaskConical} onClick={test}>Test in the game</Button>
        <Button icon={Gamepad2} variant="primary" onClick={play}>Play in the game</Button>
      </>
    );
  const doing = isTest.value
    ? "The game's driver is racing"
    : "The game is running in its own window";
  const wasStopped = !running && !error && (result?.runs.at(-1)?.cancelled ?? true);
  return (
    <Dialog title={`${trackName.value} in the game`} onClose={close} footer={footer}>
      <div class="stack" aria-live="polite">
        {running && <Progress label={doing} />}
        {error && <Callout tone="error">{error}</Callout>}
        {wasStopped && <Callout>The game was stopped.</Callout>}
        {isTest.value && result?.runs.map((run, at) => run.finished && <Laps key={at} {...run} />)}
        <FindingList findings={result?.findings ?? []} onShow={show} located />
        {leftOut.value.map((reason) => <Callout key={reason}>{reason}</Callout>)}
        <p class="muted">
          The game runs offline on copies, with your unsaved edits. Your install and its settings
          stay as they are.
        </p>
      </div>
    </Dialog>
  );
}
