import { Ghost, X } from "lucide-preact";
import type { JSX } from "preact";
import type { DriveState } from "../../drive/drive-state.ts";
import { driveOf } from "../../drive/open-session.ts";
import type { Replay } from "../../formats/replay.ts";
import { formatTime } from "../../lib/numbers.ts";
import { FileButton, IconButton } from "../ui/Button.tsx";
import { Toggle } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { openReplay } = driveOf(workspace);

function describe({ karts, laps, time }: Replay): string {
  return `${karts.map(({ driver }) => driver).join(", ")}: ${laps} laps in ${formatTime(time)}`;
}

export function GhostFields({ state }: { state: DriveState }): JSX.Element {
  const replay = state.replay.value;
  const open = async ([file]: File[]): Promise<void> => {
    state.replay.value = await openReplay(file);
    state.run("restart");
  };
  return (
    <>
      <Toggle
        label="Your best lap"
        help="It drives beside you when you are alone on the track."
        checked={state.showsBestLap.value}
        onChange={(shown) => state.showsBestLap.value = shown}
      />
      {replay && (
        <div class="row spread">
          <span>{describe(replay)}</span>
          <IconButton
            icon={X}
            label="Remove the replay"
            onClick={() => state.replay.value = null}
          />
        </div>
      )}
      <div>
        <FileButton icon={Ghost} accept=".replay" onFiles={open}>Open a replay…</FileButton>
      </div>
      <p class="field-help">
        The game keeps yours in its <code>replay</code>{" "}
        folder. Those that come with it were driven without tyre wear.
      </p>
    </>
  );
}
