import type { JSX } from "preact";
import { tuningOf } from "../../editor/tuning.ts";
import { layerLabel } from "../../formats/tuning/layer-labels.ts";
import { responseKey } from "../../formats/tuning/response-curves.ts";
import { decidingLayer } from "../../formats/tuning/tuning.ts";
import { useShortcuts } from "../shell/shortcuts.ts";
import { Button } from "../ui/Button.tsx";
import { choicesOf } from "../ui/choices.ts";
import { CompoundChip } from "../ui/CompoundChip.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { Segmented, Toggle } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { AddCompound } from "./AddCompound.tsx";
import { chosenPoint, showRealStats, snap, SNAPS, zoomToStint } from "./curve-editing.ts";
import { CurveChart } from "./CurveChart.tsx";
import { CurveTools } from "./CurveTools.tsx";
import { FindingsAbout } from "./FindingsAbout.tsx";
import { chosenCompound, chosenCompoundId, layers, reference, shownCompounds } from "./lab.ts";
import "./curves.css";

const { tuning } = tuningOf(workspace);

const AXIS_CHOICES = [{ value: false, label: "Factor" }, { value: true, label: "Real stat" }];
const HEIGHTS = { main: 220, half: 180 };

const SHORTCUTS = [
  { keys: "Tab", does: "Go to the next point" },
  { keys: "← or → or ↑ or ↓", does: "Move the point, five steps at a time with Shift" },
  { keys: "+ or Insert", does: "Add a point beside it" },
  { keys: "Delete", does: "Remove it" },
  { keys: "Ctrl+V", does: "Paste two columns over its curve" },
];

function CompoundChoice(): JSX.Element {
  return (
    <div class="row" role="group" aria-label="Compound to edit">
      {shownCompounds.value.map((compound) => (
        <Button
          key={compound.id}
          class="compound-choice"
          aria-pressed={compound.id === chosenCompound.value.id}
          onClick={() => chosenCompoundId.value = compound.id}
        >
          <CompoundChip compound={compound} named />
        </Button>
      ))}
      <AddCompound />
    </div>
  );
}

function OwnCurvesNote(): JSX.Element | null {
  const layer = decidingLayer(layers.value, responseKey(chosenPoint.value.kind));
  if (layer === tuning.value.base) return null;
  return (
    <Callout>
      {layerLabel(tuning.value, layer)} has its own curves of this kind, and you are editing those.
    </Callout>
  );
}

export function CurvesTab(): JSX.Element {
  useShortcuts("Curves", SHORTCUTS);
  return (
    <section class="panel" aria-label="Response curves">
      <h2 class="visually-hidden">Response curves</h2>
      <div class="row spread">
        <CompoundChoice />
        <Segmented
          label="Vertical axis"
          hideLabel
          value={showRealStats.value}
          options={AXIS_CHOICES}
          onChange={(real) => showRealStats.value = real}
        />
      </div>
      <CurveTools />
      <div class="curve-charts">
        <CurveChart kind="topspeed" height={HEIGHTS.main} />
        <CurveChart kind="traction" height={HEIGHTS.half} />
        <CurveChart kind="turning" height={HEIGHTS.half} />
      </div>
      <div class="row spread">
        <small class="curve-hint">
          Drag a point, with Shift to keep its life. Click the line to add one, double-click to
          remove one. The dashed line is from {reference.value.name}.
        </small>
        <div class="row curve-options">
          <Toggle
            label="Zoom to the stint"
            checked={zoomToStint.value}
            onChange={(on) => zoomToStint.value = on}
          />
          <span class="field-label" aria-hidden>Snap</span>
          <Segmented
            label="Snap"
            hideLabel
            value={snap.value}
            options={choicesOf(SNAPS)}
            onChange={(to) => snap.value = to}
          />
        </div>
      </div>
      <OwnCurvesNote />
      <FindingsAbout field={/^tyres\.response-curve/} />
    </section>
  );
}
