import { Camera } from "lucide-preact";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { type Finding, hasErrors } from "../../checks/finding.ts";
import { textOf } from "../../editor/documents.ts";
import { isSceneAlone } from "../../editor/game-files.ts";
import { findingsOf } from "../../editor/track/findings.ts";
import { readTrackDetails, setTrackDetails, type TrackDetails } from "../../formats/track/info.ts";
import { LIMITS } from "../../lib/limits.ts";
import { readOr } from "../../lib/problem.ts";
import { changesBetween } from "../../lib/text.ts";
import { counted } from "../../lib/words.ts";
import AddOnButton from "../save/AddOnButton.tsx";
import { Button } from "../ui/Button.tsx";
import { Callout, EmptyState, FindingList, Progress } from "../ui/Feedback.tsx";
import { NumberField, TextField, Toggle } from "../ui/Field.tsx";
import { PlainLines } from "../ui/line-ends.ts";
import { Picture } from "../ui/Picture.tsx";
import { documents, edit, notifyError, trackRef, workspace } from "../workspace.ts";
import { drawerTab } from "./view-state.ts";
import { posing, shownStage } from "./viewport/state.ts";

const { checking, trackReport } = findingsOf(workspace);

/** The shape in which the game's menu shows it. */
const SCREENSHOT = { width: 1024, height: 768 };
const ERRORS_SHOWN = 3;

function change(label: string, details: Partial<TrackDetails>): void {
  edit(label, { info: setTrackDetails(documents.info.peek()!.text, details) });
}

async function takeScreenshot(): Promise<void> {
  const [stage, { name, text }] = [shownStage.peek()!, documents.screenshot.peek()!];
  const picture = new OffscreenCanvas(SCREENSHOT.width, SCREENSHOT.height);
  posing.value = true;
  stage.drawSharp();
  const { width, height } = stage.canvas;
  const scale = Math.max(picture.width / width, picture.height / height);
  const [left, top] = [(picture.width - scale * width) / 2, (picture.height - scale * height) / 2];
  picture.getContext("2d")!.drawImage(stage.canvas, left, top, scale * width, scale * height);
  posing.value = false;
  const blob = await picture.convertToBlob({
    type: /\.png$/i.test(name) ? "image/png" : "image/jpeg",
  });
  edit("Take a screenshot", {
    screenshot: changesBetween(
      text,
      textOf("screenshot", new Uint8Array(await blob.arrayBuffer())),
    ),
    info: setTrackDetails(documents.info.peek()!.text, { screenshot: name }),
  });
}

function Details({ details }: { details: TrackDetails }): JSX.Element {
  const screenshot = documents.screenshot.value?.text;
  const plain = (typed: string): string | undefined =>
    typed.includes("|") ? "The game cuts it off at the |." : undefined;
  return (
    <>
      <TextField
        label="Name"
        value={details.name}
        validate={(typed) => typed.trim() ? plain(typed) : "Type a name."}
        onChange={(name) => change("Rename the track", { name: name.trim() })}
      />
      <TextField
        label="Designer"
        value={details.designer}
        onChange={(designer) => change("Change the designer", { designer: designer.trim() })}
      />
      <div class="track-fields">
        <TextField
          label="Menu groups"
          placeholder="TME"
          value={details.groups}
          validate={plain}
          onChange={(groups) => change("Change the groups", { groups })}
        />
        <NumberField
          label="Laps"
          whole
          min={1}
          max={LIMITS.laps}
          value={details.defaultLaps}
          onChange={(defaultLaps) => change("Change the track's laps", { defaultLaps })}
        />
      </div>
      <Toggle
        label="Can be raced in reverse"
        checked={details.allowsReverse}
        onChange={(allowsReverse) => change("Change the track's directions", { allowsReverse })}
      />
      {screenshot && <Picture text={screenshot} alt="The track's screenshot" />}
      <Button
        icon={Camera}
        disabled={!shownStage.value}
        onClick={() => takeScreenshot().catch(notifyError)}
      >
        Use this view as the screenshot
      </Button>
    </>
  );
}

function Licence(): JSX.Element {
  const id = useId();
  const { name, text } = documents.licence.value!;
  const lines = new PlainLines(text);
  const type = (typed: string): void =>
    edit(`Type in ${name}`, {
      licence: changesBetween(lines.text, typed).map((one) => lines.toOriginal(one)),
    }, id);
  return (
    <div class="field">
      <label for={id} class="field-label">Licence and credits</label>
      <textarea
        id={id}
        rows={4}
        value={lines.text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <p class={text.trim() ? "field-help" : "field-error"}>
        {text.trim()
          ? `It goes into the zip as ${name}.`
          : "The track has no licence file. Say who made it and under what terms, before you share it."}
      </p>
    </div>
  );
}

function LastCheck({ findings }: { findings: readonly Finding[] }): JSX.Element {
  const warnings = findings.filter(({ severity }) => severity === "warning").length;
  const show = <Button small onClick={() => drawerTab.value = "problems"}>Show</Button>;
  if (checking.value) return <Progress label="Checking the track" />;
  if (hasErrors(findings)) {
    return (
      <>
        <Callout tone="error" actions={show}>Mend its errors before you publish it.</Callout>
        <FindingList
          findings={findings.filter(({ severity }) => severity === "error").slice(0, ERRORS_SHOWN)}
        />
      </>
    );
  }
  return warnings > 0
    ? (
      <Callout tone="warning" actions={show}>
        No errors, and {counted(warnings, "warning")}.
      </Callout>
    )
    : <Callout tone="good">The checks find nothing wrong.</Callout>;
}

/** What the game's menu says of the track, a last check, and the zip. */
export default function Publish(): JSX.Element {
  const details = readOr(() => readTrackDetails(documents.info.value?.text ?? ""), null);
  const findings = trackReport.value?.findings ?? [];
  if (!details || isSceneAlone(trackRef.value)) {
    return (
      <EmptyState title="No track.xml to read">Drop the track's whole folder or zip.</EmptyState>
    );
  }
  return (
    <div class="stack">
      <Details details={details} />
      <Licence />
      <LastCheck findings={findings} />
      <AddOnButton
        track={workspace.track.value}
        disabled={checking.value || hasErrors(findings)}
        primary
      />
    </div>
  );
}
