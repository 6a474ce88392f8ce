import { useSignal } from "@preact/signals";
import { FolderOpen, Plus, WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { hasErrors } from "../../checks/finding.ts";
import { allTracksOf, type HostedTrack } from "../../editor/all-tracks.ts";
import { identProblem } from "../../formats/track/overlay.ts";
import { messageOf } from "../../lib/problem.ts";
import { counted } from "../../lib/words.ts";
import { saveDialogOpen } from "../shell/navigation.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout, EmptyState, Progress } from "../ui/Feedback.tsx";
import { workspace } from "../workspace.ts";
import { ProposalList } from "./ProposalList.tsx";
import { TrackTable } from "./TrackTable.tsx";
import "./hosts.css";

const {
  addToOverlay,
  checkAll,
  checkRemaining,
  chosenTracks,
  hostedTracks,
  proposeForChosen,
  task,
} = allTracksOf(workspace);

function Summary({ tracks }: { tracks: readonly HostedTrack[] }): JSX.Element {
  const verdicts = tracks.flatMap(({ verdict }) => verdict ?? []);
  const withPits = verdicts.filter(({ pits }) => pits > 0).length;
  const withErrors = verdicts.filter(({ findings }) => hasErrors(findings)).length;
  return (
    <div class="row spread">
      <p role="status">
        {counted(verdicts.length, "track")} checked: {withPits} with pits, {withErrors} with errors.
      </p>
      {verdicts.length < tracks.length && (
        <Button small onClick={checkRemaining}>Check the rest</Button>
      )}
    </div>
  );
}

export default function HostsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const reviewed = useSignal<ReadonlySet<string> | null>(null);
  const added = useSignal(0);
  useEffect(() => (void checkAll(), task.cancel), []);
  const tracks = hostedTracks.value;
  const busy = task.progress.value;
  const accepted = chosenTracks.value.filter(({ proposal, ident }) =>
    proposal && "row" in proposal && !identProblem(ident)
  );

  const suggest = (): void => {
    reviewed.value = new Set(chosenTracks.peek().map(({ key }) => key));
    added.value = 0;
    void proposeForChosen();
  };
  const back = (): void => {
    task.cancel();
    reviewed.value = null;
  };
  const add = (): void => {
    try {
      addToOverlay(accepted);
      added.value = accepted.length;
      reviewed.value = null;
    } catch (error) {
      task.error.value = messageOf(error);
    }
  };
  const save = (): void => {
    onClose();
    saveDialogOpen.value = true;
  };

  const chosen = chosenTracks.value.length;
  const actions = reviewed.value
    ? (
      <>
        <Button onClick={back}>Back</Button>
        <Button
          variant="primary"
          icon={Plus}
          disabled={!!busy || accepted.length === 0}
          onClick={add}
        >
          Add {counted(accepted.length, "track")} to the overlay
        </Button>
      </>
    )
    : (
      <Button variant="primary" icon={WandSparkles} disabled={chosen === 0} onClick={suggest}>
        {chosen === 0
          ? "Select tracks to suggest pits"
          : `Suggest pits for ${counted(chosen, "track")}`}
      </Button>
    );
  return (
    <Dialog
      wide
      title={reviewed.value ? "Review suggested pits" : "Pits and problems on all tracks"}
      onClose={onClose}
      footer={!!tracks?.length && (
        <>
          <div class="hosts-status">
            {busy
              ? (
                <Progress
                  label={busy.stage ?? "Checking"}
                  fraction={busy.fraction}
                  onCancel={task.cancel}
                />
              )
              : !reviewed.value && <Summary tracks={tracks} />}
          </div>
          {actions}
        </>
      )}
    >
      {task.error.value && <Callout tone="error">{task.error.value}</Callout>}
      {added.value > 0 && (
        <Callout
          tone="good"
          actions={<Button small variant="primary" onClick={save}>Review and save</Button>}
        >
          The overlay database now has pits for {counted(added.value, "track")}{" "}
          more. The server and every player need the same saved file.
        </Callout>
      )}
      {!tracks && !task.error.value && <Progress label="Listing the tracks" />}
      {tracks?.length === 0 && (
        <EmptyState icon={FolderOpen} title="No tracks to check">
          Drop track folders or add-on zips on the page, or run Pitwall on the machine that has the
          game.
        </EmptyState>
      )}
      {tracks && reviewed.value && (
        <ProposalList tracks={tracks.filter(({ key }) => reviewed.value!.has(key))} />
      )}
      {!!tracks?.length && !reviewed.value && <TrackTable tracks={tracks} />}
    </Dialog>
  );
}
