import { Download, FileArchive, Save } from "lucide-preact";
import type { JSX } from "preact";
import type { Finding } from "../../checks/finding.ts";
import type { FileKind } from "../../editor/documents.ts";
import { confirmedIdent, trackRef } from "../../editor/event.ts";
import { discardEdits, downloadAddOn, downloadDocument, saveToGame } from "../../editor/saving.ts";
import { isSceneAlone } from "../../editor/track-ref.ts";
import type { FileAddress } from "../../formats/installation.ts";
import { Button } from "../ui/Button.tsx";
import type { Attempt } from "./Outcome.tsx";

interface FileActionsProps {
  kind: FileKind;
  name: string;
  /** Null if it cannot be written to the game, or is already there as it is. */
  saveAt: FileAddress | null;
  edited: boolean;
  /** Undefined until they are known. */
  faults: Finding[] | undefined;
  /** Where a download belongs, as the end of a sentence. */
  place: string;
  attempt: Attempt;
}

/** The buttons that save, download or discard one file. */
export function FileActions(
  { kind, name, saveAt, edited, faults, place, attempt }: FileActionsProps,
): JSX.Element {
  const held = faults?.length !== 0;
  return (
    <div class="row">
      {saveAt && (
        <Button
          icon={Save}
          variant="primary"
          disabled={held}
          onClick={() => attempt(() => saveToGame(kind, saveAt), `Saved ${name}.`)}
        >
          Save {name}
        </Button>
      )}
      <Button
        icon={Download}
        variant={edited && !saveAt ? "primary" : undefined}
        disabled={held}
        onClick={() => attempt(() => downloadDocument(kind, name), `Downloaded. Put it ${place}.`)}
      >
        Download {name}
      </Button>
      {kind === "scene" && !isSceneAlone(trackRef.value) && (
        <Button
          icon={FileArchive}
          disabled={held}
          onClick={() =>
            attempt(
              () => downloadAddOn(confirmedIdent.peek()),
              "Downloaded. Unpack it into a folder of its own under the game's addons/tracks.",
            )}
        >
          Download add-on zip
        </Button>
      )}
      {!!faults?.length && (
        <Button
          variant="quiet"
          onClick={() => downloadDocument(kind, `${name}.unfinished.txt`)}
        >
          Keep an unfinished copy
        </Button>
      )}
      {edited && (
        <Button
          variant="quiet"
          onClick={() =>
            attempt(() => discardEdits(kind), "Discarded. Undo brings the changes back.")}
        >
          Discard changes
        </Button>
      )}
    </div>
  );
}
