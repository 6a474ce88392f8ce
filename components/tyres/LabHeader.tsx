import { FolderOpen, X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isEdited } from "../../editor/documents.ts";
import { eventOf } from "../../editor/event.ts";
import { openFile } from "../../editor/opening.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { DIFFICULTY_LABELS } from "../../formats/race-settings.ts";
import { GENERATIONS } from "../../formats/tuning/generations.ts";
import { StockTuningError } from "../../formats/tuning/tuning.ts";
import { readPickedFile } from "../../lib/files.ts";
import { ClassField, HandicapField } from "../strategy/race-fields.tsx";
import { FileButton, IconButton } from "../ui/Button.tsx";
import { choicesOf } from "../ui/choices.ts";
import { Callout } from "../ui/Feedback.tsx";
import { SelectField } from "../ui/Field.tsx";
import { documents, workspace } from "../workspace.ts";
import { CarryIntoFile } from "./CarryDialog.tsx";

const { changeSettings, fileTuning, raceSettings, tuningError } = eventOf(workspace);
const { tuning } = tuningOf(workspace);

async function openTuningFile([file]: File[]): Promise<void> {
  openFile(workspace, "tuning", await readPickedFile(file));
}

function KartFields(): JSX.Element {
  return (
    <div class="row tyre-kart" role="group" aria-label="The kart that the figures are for">
      <ClassField hideLabel />
      <SelectField
        label="Difficulty"
        hideLabel
        value={raceSettings.value.difficulty}
        options={choicesOf(DIFFICULTY_LABELS)}
        onChange={(difficulty) => changeSettings("Change the difficulty", { difficulty })}
      />
      <HandicapField hideLabel />
    </div>
  );
}

export function LabHeader(): JSX.Element {
  const document = documents.tuning.value;
  const isOwnFile = fileTuning.value !== undefined && !document?.builtIn;
  const { label, simulatedAs } = GENERATIONS[tuning.value.generation];
  const isConverted = simulatedAs !== tuning.value.generation;
  return (
    <div class="row spread">
      <div class="row tyre-file">
        <h1>Tyres</h1>
        <span class="muted">{isOwnFile ? tuning.value.file : "Built-in tuning"}</span>
        <span class="badge">{label} game{isConverted && ", simulated as the current one"}</span>
        <FileButton small icon={FolderOpen} accept=".xml" onFiles={openTuningFile}>
          Open a file…
        </FileButton>
        {document?.builtIn && isEdited(document) && (
          <CarryIntoFile small label="Carry into my file…" />
        )}
        {document && !document.builtIn && !document.address && (
          <IconButton
            small
            icon={X}
            label={`Close ${document.name}`}
            onClick={() =>
              workspace.dispatch({ label: `Close ${document.name}`, open: { tuning: null } })}
          />
        )}
      </div>
      <KartFields />
    </div>
  );
}

/** Says why a file is not used. It stays when a first edit replaces that file, so nothing jumps. */
export function UnusedFileNotice(): JSX.Element | null {
  const lastError = useRef(tuningError.value);
  if (tuningError.value || !documents.tuning.value?.builtIn) lastError.current = tuningError.value;
  const isStock = lastError.current instanceof StockTuningError;
  const error = isStock ? lastError.current : tuningError.value;
  if (!error) return null;
  return (
    <Callout tone={isStock ? "note" : "error"}>
      {error.problem.file}: {error.problem.message} The built-in tuning is used instead.
    </Callout>
  );
}
