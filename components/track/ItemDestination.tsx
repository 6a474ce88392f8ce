import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { openFile } from "../../editor/opening.ts";
import { isLoosePit, itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemFilesOf } from "../../editor/track/item-files.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { identProblem, OVERLAY_FILE } from "../../formats/track/overlay.ts";
import { readXmlRoot } from "../../formats/xml/scan.ts";
import { decodeText } from "../../lib/encoding.ts";
import { readPickedFile } from "../../lib/files.ts";
import { counted } from "../../lib/words.ts";
import { BananaMarks } from "../lane/BananaMarks.tsx";
import { Button, FileButton } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { Segmented, TextField } from "../ui/Field.tsx";
import { documents, trackRef, workspace } from "../workspace.ts";

const { confirmedIdent } = eventOf(workspace);
const { keepPitsIn, moveToFile } = itemActionsOf(workspace);
const { confirmIdent, destination } = itemFilesOf(workspace);
const { scenery, trackIdent } = trackOf(workspace);
const { overlayItems, sceneItems } = itemsOf(workspace);

const LASTS = {
  scene:
    "The pits travel with the track. If an export or update drops them, Pitwall offers them again.",
  overlay:
    "The track's files stay untouched. The pits survive an add-on update, but not a game update.",
};

function MovePits(): JSX.Element | null {
  const to = destination.value;
  const [inScene, inOverlay] = [sceneItems, overlayItems].map(({ value }) =>
    value.filter(isLoosePit)
  );
  const [elsewhere, there] = to === "scene" ? [inOverlay, inScene] : [inScene, inOverlay];
  if (elsewhere.length === 0) return null;
  return (
    <Callout
      actions={
        <>
          <Button small onClick={() => moveToFile(to, elsewhere)}>Move to the {to}</Button>
          {there.length > 0 && (
            <Button small onClick={() => moveToFile(to, elsewhere, there)}>
              Replace the {to}'s {counted(there.length, "pit item")}
            </Button>
          )}
        </>
      }
    >
      The {to === "scene" ? "overlay" : "scene"} holds{" "}
      {counted(elsewhere.length, "pit item")}. The game creates the items of both files.
    </Callout>
  );
}

function OverlayDetails(): JSX.Element {
  const ident = trackIdent.value;
  const overlay = documents.overlay.value!;
  const guessed = trackRef.value.source !== "installed" && !confirmedIdent.value;
  const open = async ([picked]: File[]): Promise<void> => {
    const file = await readPickedFile(picked);
    readXmlRoot(decodeText(file.bytes), file.name, "overlay");
    openFile(workspace, "overlay", file);
  };
  return (
    <>
      <TextField
        label="The game's name for this track"
        help="Its folder's name, with addon_ in front for an add-on. Letter case counts."
        value={ident}
        validate={(typed) => identProblem(typed.trim()) ?? undefined}
        onChange={(typed) => confirmIdent(typed.trim())}
      />
      {guessed && (
        <Callout
          tone="warning"
          actions={
            <Button
              small
              onClick={() => confirmIdent(ident)}
            >
              It is right
            </Button>
          }
        >
          That name is a guess. If it is wrong, the game ignores the entry without a word.
        </Callout>
      )}
      <BananaMarks />
      {overlay.builtIn && (
        <Callout
          tone="warning"
          actions={<FileButton small accept=".xml" onFiles={open}>Open the game's file</FileButton>}
        >
          No {OVERLAY_FILE}{" "}
          is open, so this makes a new one. Put in place of the game's, it would remove the pits of
          every other track.
        </Callout>
      )}
    </>
  );
}

/** The choice between the scene and the overlay database, on the track page and when saving. */
export default function ItemDestination(): JSX.Element | null {
  if (!scenery.value) return null;
  return (
    <div class="stack">
      <Segmented
        label="Keep this track's pits in"
        help={LASTS[destination.value]}
        value={destination.value}
        options={[
          { value: "scene", label: scenery.value.info.sceneFile },
          { value: "overlay", label: "Overlay database" },
        ] as const}
        onChange={keepPitsIn}
      />
      <MovePits />
      {destination.value === "overlay" && <OverlayDetails />}
    </div>
  );
}
