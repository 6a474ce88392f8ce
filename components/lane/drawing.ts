// The lane in the 3D view: its picture, and the drag that draws a new one.
import { computed, effect, untracked } from "@preact/signals";
import { laneEditorOf } from "../../editor/lane/lane-editor.ts";
import { laneTextsOf } from "../../editor/lane/texts.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import type { TrackItem } from "../../formats/track/items.ts";
import { withLaneFiles } from "../../lane/files.ts";
import { isAdded } from "../../lane/marks.ts";
import { laneItems } from "../../lane/plan.ts";
import { boxCentres } from "../../lane/surface.ts";
import { laneInstances } from "../../lane/track.ts";
import { memorySource } from "../../lib/files.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import type { ScreenPoint, Stage } from "../../view/stage.ts";
import { LaneView } from "../../view/track/lane-view.ts";
import type { Picker } from "../track/viewport/picker.ts";
import { notify, workspace } from "../workspace.ts";

const { change, drawnBetween, preview, showChange } = laneEditorOf(workspace);
const { lane, texts } = laneTextsOf(workspace);
const { bare } = trackOf(workspace);

const shown = computed(() => bare.value && (preview.value?.lane ?? lane.value));

/** Only the boxes decide the pictures. */
const boxes = computed(() =>
  shown.value?.plan.boxes.map(({ letter, colour }) => letter + colour).join()
);

/** Returns the function that stops it. */
export function drawLane(stage: Stage): () => void {
  return effect(() => {
    if (!boxes.value) return;
    const view = new LaneView(stage, withLaneFiles(memorySource(new Map()), shown.peek()));
    const stop = untracked(() =>
      shown.subscribe((now) =>
        now && view.show(laneInstances(now).map(({ levels }) => levels[0].model))
      )
    );
    return () => {
      stop();
      view.dispose();
    };
  });
}

const previewedBoxes = computed(() =>
  preview.value && lane.value && boxCentres(preview.value.lane)
);

/** Where one of the lane's items is while the lane is being dragged. */
export function previewedPlace({ element }: TrackItem): Vec3 | undefined {
  if (!previewedBoxes.value || !isAdded(element)) return;
  const own = laneItems(texts.value.scene!);
  return previewedBoxes.value[own.findIndex((item) => item.element.start === element.start)];
}

interface LaneGesture {
  drag?: (to: ScreenPoint) => void;
  drop?: () => void;
  click: () => void;
  end?: () => void;
}

/** Once there is a lane its handles take the pointer, and a drag elsewhere moves the camera. */
export function drawingLane(picker: Picker, start: Vec3 | undefined): LaneGesture {
  if (lane.peek()) return { click: () => {} };
  let drawn = start && drawnBetween(start, start);
  if (!start || !drawn) return { click: () => notify("Start on the ground beside the road.") };
  const finish = (): void => change("Add a pit lane", drawn!);
  return {
    drag(to: ScreenPoint): void {
      const end = picker.ground(to)?.position;
      if (end) showChange(drawn = drawnBetween(start, end)!);
    },
    drop: finish,
    click: finish,
    end: () => preview.value = null,
  };
}
