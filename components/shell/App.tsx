import type { ComponentType, JSX } from "preact";
import { closeDrive, driveRequest } from "../../drive/request.ts";
import { SaveDialog } from "../save/SaveDialog.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { notify, workspace } from "../workspace.ts";
import { draggingFiles } from "./drop.ts";
import { EventActions } from "./EventActions.tsx";
import { Frame } from "./Frame.tsx";
import { currentPage, saveDialogOpen } from "./navigation.ts";
import { Notices } from "./Notices.tsx";

const DriveOverlay = onDemand(() => import("../drive/DriveOverlay.tsx"), (message) => {
  closeDrive();
  notify(message, "error");
});

export function App({ islands }: { islands: ReadonlyMap<string, ComponentType> }): JSX.Element {
  const page = currentPage.value;
  const Island = islands.get(page.island)!;
  const storageWarning = workspace.drafts.storageFailed.value && (
    <Callout tone="warning">
      This browser's storage is full or blocked, so your work lasts only until you close or reload
      the page. Use Save to download it.
    </Callout>
  );
  return (
    <>
      <Frame
        page={page}
        actions={<EventActions />}
        banner={storageWarning}
        inert={driveRequest.value !== null}
      >
        <Island />
      </Frame>
      {driveRequest.value && <DriveOverlay />}
      {saveDialogOpen.value && <SaveDialog />}
      {draggingFiles.value && <div class="drop-hint">Drop to open</div>}
      <Notices />
    </>
  );
}
