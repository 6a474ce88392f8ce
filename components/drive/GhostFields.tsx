import { Eye, Ghost, X } from "lucide-preact";
import type { JSX } from "preact";
import type { DriveState } from "../../drive/drive-state.ts";
import { driveOf } from "../../drive/open-session.ts";
import type { Replay } from "../../formats/replay.ts";
import { formatTime } from "../../lib/numbers.ts";
import { Button, FileButton, IconButton } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { Toggle } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { mismatchOf, openReplay, replay: opened, watchOf } = driveOf(workspace);

function describe({ karts, laps, time }: Replay): string {
  return `${karts.map(({ driver }) => driver).join(", ")}: ${laps} laps in ${formatTime(time)}`;
}

export function GhostFields({ state }: { state: DriveState }): JSX.Element {
  const replay = opened.value;
  const mismatch = replay && mismatchOf(replay);
  const open = async ([file]: File[]): Promise<void> => {
    await openReplay(file);
    state.run("restart");
  };
  const watch = (watched: Replay): void => {
    state.panel.value = null;
    state.change({ watch: watchOf(watched) });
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
            onClick={() => opened.value = null}
          />
        </div>
      )}
      {mismatch && <Callout tone="warning">{mismatch}</Callout>}
      <div class="row">
        <FileButton icon={Ghost} accept=".replay" onFiles={open}>Open a replay…</FileButton>
        {replay && !mismatch && <Button icon={Eye} onClick={() => watch(replay)}>Watch it</Button>}
      </div>
      <p class="field-help">
        The game keeps yours in its <code>replay</code>{" "}
        folder. Those that come with it were driven without tyre wear.
      </p>
    </>
  );
}
