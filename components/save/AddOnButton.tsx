import { useSignal } from "@preact/signals";
import { FileArchive } from "lucide-preact";
import type { JSX } from "preact";
import type { TrackName } from "../../editor/documents.ts";
import { addOnZip, overlayItemsOf } from "../../editor/track/add-on.ts";
import { counted } from "../../lib/words.ts";
import { Button } from "../ui/Button.tsx";
import { Toggle } from "../ui/Field.tsx";
import { download, notify, notifyError, workspace } from "../workspace.ts";

export default function AddOnButton(
  { track, disabled, primary }: { track: TrackName; disabled: boolean; primary: boolean },
): JSX.Element {
  const withOverlay = useSignal(true);
  const inOverlay = overlayItemsOf(workspace, track);
  const downloadZip = async (): Promise<void> => {
    download(...await addOnZip(workspace, track, withOverlay.peek() ? inOverlay : []));
    notify("Downloaded. Unpack it into a folder of its own under the game's addons/tracks.");
  };
  return (
    <>
      <Button
        icon={FileArchive}
        variant={primary ? "primary" : undefined}
        disabled={disabled}
        onClick={() => downloadZip().catch(notifyError)}
      >
        Download add-on zip
      </Button>
      {inOverlay.length > 0 && (
        <Toggle
          label={`Put the overlay's ${counted(inOverlay.length, "item")} into the zip`}
          checked={withOverlay.value}
          onChange={(to) => withOverlay.value = to}
        />
      )}
    </>
  );
}
