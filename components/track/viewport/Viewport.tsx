import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { createStage, type Stage } from "../../../view/stage.ts";
import { ItemsView } from "../../../view/track/items-view.ts";
import { LaneHandles } from "../../lane/LaneHandles.tsx";
import { useShortcuts } from "../../shell/shortcuts.ts";
import { Callout } from "../../ui/Feedback.tsx";
import { tool } from "../view-state.ts";
import { startCamera } from "./camera.ts";
import { startDrawing } from "./drawing.ts";
import { listenToKeys, VIEW_SHORTCUTS } from "./keys.ts";
import { Picker } from "./picker.ts";
import { listenToPointer } from "./pointer.ts";
import { selectionBox, shownStage, tooltip } from "./state.ts";

/** Returns the function that undoes it all. */
function start(stage: Stage): () => void {
  const itemsView = new ItemsView(stage, { labelsThroughWalls: true });
  const picker = new Picker(stage, itemsView);
  const { rig, stops } = startCamera(picker);
  const listening = new AbortController();
  stops.push(...startDrawing(stage, itemsView));
  listenToPointer(picker, rig, listening.signal);
  listenToKeys(picker, rig, listening.signal);
  return () => {
    for (const stop of stops) stop();
    listening.abort();
    itemsView.dispose();
    stage.dispose();
    shownStage.value = null;
  };
}

function PointerMarks(): JSX.Element {
  const [tip, box] = [tooltip.value, selectionBox.value];
  return (
    <>
      {tip && (
        <div
          class="track-tooltip"
          style={{ left: `clamp(9em, ${tip.x}px, 100% - 9em)`, top: `${tip.y}px` }}
        >
          {tip.text}
        </div>
      )}
      {box && (
        <div
          class="track-selection-box"
          style={{
            left: `${Math.min(box.from.x, box.to.x)}px`,
            top: `${Math.min(box.from.y, box.to.y)}px`,
            width: `${Math.abs(box.to.x - box.from.x)}px`,
            height: `${Math.abs(box.to.y - box.from.y)}px`,
          }}
        />
      )}
    </>
  );
}

/** The track in 3D, with everything that the pointer and the keys do in it. */
export default function Viewport(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const trouble = useSignal<string | null>(null);
  useShortcuts("In the 3D view", VIEW_SHORTCUTS);
  useLayoutEffect(() => {
    const stage = shownStage.value = createStage(
      host.current!,
      (message) => trouble.value = message,
    );
    return stage ? start(stage) : undefined;
  }, []);
  return (
    <>
      <div
        ref={host}
        class="track-canvas"
        data-tool={tool.value.does}
        role="application"
        aria-label="3D view. W, A, S and D move the camera, and Enter uses the tool at its middle."
        tabindex={0}
      />
      {tool.value.does === "lane" && shownStage.value && <LaneHandles stage={shownStage.value} />}
      <PointerMarks />
      {trouble.value && (
        <div class="track-message" role="alert">
          <Callout tone="error">{trouble.value}</Callout>
        </div>
      )}
    </>
  );
}
