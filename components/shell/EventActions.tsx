import { useSignal } from "@preact/signals";
import { Keyboard, Package, Play, Redo2, Save, SunMoon, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { openDrive } from "../../drive/request.ts";
import { PlayButton } from "../play/GameButtons.tsx";
import { Button, IconButton } from "../ui/Button.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { redo, trackName, undo, workspace } from "../workspace.ts";
import { currentPage, saveDialogOpen } from "./navigation.ts";
import { ShortcutList } from "./ShortcutList.tsx";
import { useShortcuts } from "./shortcuts.ts";
import { toggleTheme } from "./theme.ts";

const HandOutDialog = onDemand(() => import("./HandOutDialog.tsx"));

function openSaveDialog(): void {
  // A field commits what was typed into it when it loses the focus.
  (document.activeElement as HTMLElement | null)?.blur();
  saveDialogOpen.value = true;
}

export function EventActions(): JSX.Element {
  const listingShortcuts = useSignal(false);
  const handingOut = useSignal(false);
  const listShortcuts = (): void => {
    listingShortcuts.value = true;
  };
  const [undoLabel, redoLabel] = (["undo", "redo"] as const)
    .map((stack) => workspace.draft.value[stack].at(-1)?.label);
  const { name, round } = workspace.contents.value;
  const onDrivePage = currentPage.value.path === "drive";
  const drive = (): void => {
    if (!onDrivePage) openDrive();
  };
  useShortcuts("Everywhere", [
    { keys: "Ctrl+Z", does: "Undo", run: undo },
    { keys: "Ctrl+Shift+Z or Ctrl+Y", does: "Redo", run: redo },
    { keys: "Ctrl+S", does: "Save", run: openSaveDialog, inFields: true },
    { keys: "Ctrl+Enter", does: "Drive", run: drive },
    { keys: "?", does: "List the shortcuts", run: listShortcuts },
  ]);
  return (
    <>
      <a class="frame-track" href="./" title="Choose another track">
        <span>
          <span class="frame-event">{name}{round !== undefined && ` · Round ${round + 1}`}</span>
          {trackName.value}
        </span>
        {workspace.unsaved.value.length > 0 && <small>unsaved</small>}
      </a>
      <div class="frame-actions">
        <IconButton
          icon={Undo2}
          label={`Undo${undoLabel ? `: ${undoLabel}` : ""}`}
          disabled={!undoLabel}
          onClick={undo}
        />
        <IconButton
          icon={Redo2}
          label={`Redo${redoLabel ? `: ${redoLabel}` : ""}`}
          disabled={!redoLabel}
          onClick={redo}
        />
        <IconButton icon={SunMoon} label="Switch between dark and light" onClick={toggleTheme} />
        <IconButton icon={Keyboard} label="Shortcuts" class="wide-only" onClick={listShortcuts} />
        <PlayButton />
        {!onDrivePage && <Button icon={Play} onClick={drive}>Drive</Button>}
        <Button
          icon={Package}
          class="frame-hand-out"
          aria-label="Hand out"
          onClick={() => handingOut.value = true}
        >
          <span>Hand out</span>
        </Button>
        <Button icon={Save} variant="primary" onClick={openSaveDialog}>Save</Button>
      </div>
      {handingOut.value && <HandOutDialog onClose={() => handingOut.value = false} />}
      {listingShortcuts.value && <ShortcutList onClose={() => listingShortcuts.value = false} />}
    </>
  );
}
