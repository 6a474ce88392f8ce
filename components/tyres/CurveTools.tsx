import { useSignal } from "@preact/signals";
import { Play, Plus, RotateCcw, Scaling, Table2, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { openDrive } from "../../drive/request.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import type { ResponseKind } from "../../formats/tuning/response-curves.ts";
import { responseAttribute } from "../../formats/tuning/response.ts";
import { sameCurve, spellNumber } from "../../formats/tuning/spelling.ts";
import { typedResponseCurve } from "../../formats/tuning/typed-text.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { NumberField } from "../ui/Field.tsx";
import {
  addPointBeside,
  canRemovePoint,
  chosenIndex,
  chosenPoint,
  curveOf,
  drawCurve,
  isEndPoint,
  lifeLimits,
  movePoint,
  removePoint,
  scaleCurve,
} from "./curve-editing.ts";
import { readingOf, REAL_STATS, shownValue } from "./curve-scale.ts";
import { chosenCompound, kartChoice, reference, referenceStats, stats } from "./lab.ts";

interface CurveDialogProps {
  kind: ResponseKind;
  title: string;
  onClose: () => void;
}

function TableDialog({ kind, title, onClose }: CurveDialogProps): JSX.Element {
  const text = useSignal(
    curveOf(kind).toReversed().map((point) => point.map(spellNumber).join("\t")).join("\n"),
  );
  const { value, error } = typedResponseCurve(text.value);
  const use = (): void => {
    drawCurve("Type", kind, value!);
    onClose();
  };
  return (
    <Dialog
      title={title}
      onClose={onClose}
      footer={<Button variant="primary" disabled={!value} onClick={use}>Use these points</Button>}
    >
      <label class="field">
        <span class="field-label">
          Life left in percent, then the value. Type, or paste two columns from a spreadsheet.
        </span>
        <textarea
          class="curve-table"
          rows={12}
          autofocus
          spellcheck={false}
          value={text.value}
          onInput={(event) => text.value = event.currentTarget.value}
        />
      </label>
      <div role="status">{error && <Callout tone="error">{error}</Callout>}</div>
    </Dialog>
  );
}

function ScaleDialog({ kind, title, onClose }: CurveDialogProps): JSX.Element {
  const percent = useSignal(100);
  const scale = (): void => {
    scaleCurve(kind, percent.peek() / 100);
    onClose();
  };
  return (
    <Dialog
      title={title}
      onClose={onClose}
      footer={<Button variant="primary" onClick={scale}>Scale</Button>}
    >
      <NumberField
        label="Scale every point to"
        unit="%"
        help="At 105, each value becomes 5% larger."
        min={1}
        max={1000}
        value={percent.value}
        onChange={(value) => percent.value = value}
      />
    </Dialog>
  );
}

function driveAt(life: number): void {
  const { kartClass, handicap } = kartChoice.peek();
  const compound = chosenCompound.peek().id;
  openDrive({ mode: "test", kartClass, handicap, compound, traction: life, turning: life });
}

function PointFields({ kind }: { kind: ResponseKind }): JSX.Element {
  const curve = curveOf(kind);
  const index = chosenIndex(curve);
  const [life, value] = curve[index];
  const [least, most] = lifeLimits(curve, index);
  const reading = readingOf(stats.value, chosenCompound.value, kind, true);
  const { unit, decimals, subtracted } = REAL_STATS[kind];
  return (
    <>
      <NumberField
        label="Life left"
        hideLabel
        unit="% life"
        value={life}
        min={least}
        max={most}
        disabled={isEndPoint(curve, index)}
        onChange={(typed) => movePoint(kind, index, [typed, value])}
      />
      <NumberField
        label={reading.subtracts ? "Taken away" : "Factor"}
        hideLabel
        unit={reading.subtracts ? `${subtracted} off` : "factor"}
        value={value}
        step={reading.magnitude / 100}
        onChange={(typed) => movePoint(kind, index, [life, typed])}
      />
      <span class="muted number curve-result">
        = {formatDecimal(shownValue(reading, value), decimals)} {unit}
      </span>
      <IconButton icon={Plus} label="Add a point" onClick={() => addPointBeside(kind, index)} />
      <IconButton
        icon={Trash2}
        label="Remove the point"
        disabled={!canRemovePoint(curve, index)}
        onClick={() => removePoint(kind, index)}
      />
      <IconButton
        icon={Play}
        label={`Drive at ${life}% life`}
        disabled={!chosenCompound.value.fittable}
        onClick={() => driveAt(life)}
      />
    </>
  );
}

/** The chosen point's figures, and what can be done to its whole curve. */
export function CurveTools(): JSX.Element {
  const { kind } = chosenPoint.value;
  const compound = chosenCompound.value;
  const dialog = useSignal<"table" | "scale" | null>(null);
  const ghost = referenceStats.value.compounds[compound.id - 1]?.curves[kind] ?? [];
  const title = `${compoundLabel(compound)}: ${responseAttribute(kind).label.toLowerCase()}`;
  const dialogProps = { kind, title, onClose: () => dialog.value = null };
  const exists = compound.curves[kind].length > 0;
  return (
    <div class="row curve-tools" role="group" aria-label="Chosen point and its curve">
      <strong>{responseAttribute(kind).label}</strong>
      {exists && <PointFields kind={kind} />}
      <div class="row curve-actions">
        <Button small icon={Scaling} disabled={!exists} onClick={() => dialog.value = "scale"}>
          Scale…
        </Button>
        <Button small icon={Table2} onClick={() => dialog.value = "table"}>Table…</Button>
        <Button
          small
          icon={RotateCcw}
          title={`Back to the curve of ${reference.value.name}`}
          disabled={ghost.length === 0 || sameCurve(ghost, compound.curves[kind])}
          onClick={() => drawCurve("Reset", kind, ghost)}
        >
          Reset
        </Button>
      </div>
      {dialog.value === "table" && <TableDialog {...dialogProps} />}
      {dialog.value === "scale" && <ScaleDialog {...dialogProps} />}
    </div>
  );
}
