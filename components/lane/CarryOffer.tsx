import { useSignal } from "@preact/signals";
import { Fragment, type JSX } from "preact";
import { useEffect } from "preact/hooks";
import { preference } from "../../editor/browser-storage.ts";
import { droppedPitsOf } from "../../editor/lane/dropped-pits.ts";
import type { CarryQuestion } from "../../editor/worker/lane.ts";
import { ROLES } from "../../lane/texts.ts";
import { counted } from "../../lib/words.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout, FindingList, TaskStatus } from "../ui/Feedback.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { documents, workspace } from "../workspace.ts";
import "./lane.css";

const { accept, carrying, question } = droppedPitsOf(workspace);

const DiffView = onDemand(() => import("../ui/DiffView.tsx"));

/** By track, the size of the scene that was declined. A later save is offered again. */
const declined = preference<Record<string, number>>("declined-pits", {});

function sizeOf({ earlier }: CarryQuestion): number {
  return earlier.saved.scene?.length ?? 0;
}

function CarryDialog(
  { asked, onClose }: { asked: CarryQuestion; onClose: () => void },
): JSX.Element {
  useEffect(() => {
    void carrying.start();
    return carrying.cancel;
  }, []);
  const carried = carrying.current.value;
  const changed = ROLES.filter((role) =>
    role !== "lane" && carried?.texts[role] !== asked.texts[role]
  );
  const take = (): void => {
    accept(carried!);
    onClose();
  };
  return (
    <Dialog
      title="Carry the pits onto the new export"
      wide
      onClose={onClose}
      footer={<Button variant="primary" disabled={!carried} onClick={take}>Carry them over</Button>}
    >
      <TaskStatus task={carrying} label="Fitting them to the new ground" />
      {carried && (
        <>
          <Callout tone={carried.findings.length > 0 ? "note" : "good"}>
            {counted(carried.added.length, "item")} will be put back on the new ground.{" "}
            {carried.findings.length > 0 ? "These need a look:" : "Everything still fits."}{" "}
            Nothing is written until you save.
          </Callout>
          <FindingList located findings={carried.findings} />
          {changed.map((role) => (
            <Fragment key={role}>
              <code class="muted">{documents[role].value!.name}</code>
              <DiffView before={asked.texts[role] ?? ""} after={carried.texts[role] ?? ""} />
            </Fragment>
          ))}
        </>
      )}
    </Dialog>
  );
}

/** Shown when the track's files have lost pits that Pitwall saved. */
export function CarryOffer(): JSX.Element | null {
  const isOpen = useSignal(false);
  const asked = question.value;
  if (!asked || declined.value[asked.trackKey] === sizeOf(asked)) return null;
  const decline = (): void => {
    declined.value = { ...declined.peek(), [asked.trackKey]: sizeOf(asked) };
  };
  return (
    <div class="lane-offer" role="status">
      <Callout
        tone="warning"
        actions={
          <>
            <Button small variant="primary" onClick={() => isOpen.value = true}>
              Carry them over…
            </Button>
            <Button small onClick={decline}>Leave them out</Button>
          </>
        }
      >
        A new export or an update has dropped this track's pits.
      </Callout>
      {isOpen.value && <CarryDialog asked={asked} onClose={() => isOpen.value = false} />}
    </div>
  );
}
