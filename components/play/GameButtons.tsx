// Neither button is there unless the local server has found the game's program.
import { FlaskConical, Gamepad2 } from "lucide-preact";
import type { JSX } from "preact";
import { playOf } from "../../editor/play.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { workspace } from "../workspace.ts";

const { isShown, play, test } = playOf(workspace);

const GameDialog = onDemand(() => import("./GameDialog.tsx"), (message) => {
  isShown.value = false;
  workspace.notify(message, "error");
});

export function PlayButton(): JSX.Element | null {
  if (!workspace.installation.value?.program) return null;
  return (
    <>
      <IconButton
        icon={Gamepad2}
        label="Play in the game"
        class="wide-only"
        repeats={false}
        onClick={play}
      />
      {isShown.value && <GameDialog />}
    </>
  );
}

export function TestButton(): JSX.Element | null {
  if (!workspace.installation.value?.program) return null;
  return (
    <div class="row">
      <Button small icon={FlaskConical} onClick={test}>Test in the game</Button>
      <span class="muted">The game's own driver races two laps, without a screen.</span>
    </div>
  );
}
