// Mouse, pen and fingers on the 3D view. What a tool does not take goes to the camera.
import { batch } from "@preact/signals";
import { eventOf } from "../../../editor/event.ts";
import type { CourseCheck } from "../../../sim/track/course-checks.ts";
import type { ScreenPoint } from "../../../view/stage.ts";
import type { CameraRig } from "../../../view/track/camera-rig.ts";
import { itemCaption, itemLook } from "../../../view/track/item-look.ts";
import { workspace } from "../../workspace.ts";
import { shownLayers, tool } from "../view-state.ts";
import { beginGesture, clearPreviews, itemsForClick } from "./gestures.ts";
import { type Gesture, type Picker, pixelsBetween } from "./picker.ts";
import { ghosts, groundUnderPointer, hoveredCheck, tooltip } from "./state.ts";

const { compounds } = eventOf(workspace);

/** A press that wanders less than this is a click. */
const CLICK_PIXELS = { mouse: 4, touch: 10 };

function describeCheck({ index, source, flight, switchesOn }: CourseCheck): string {
  const name = flight ? "Cannon" : source.kind === "lap" ? "Lap line" : "Check line";
  const next = switchesOn.length > 0 ? ` Next: ${switchesOn.join(", ")}.` : "";
  return `${name} ${index}, crossed along the arrow.${next}`;
}

function hover(picker: Picker, point: ScreenPoint | null): void {
  const selecting = point && tool.peek().does === "select" ? point : null;
  const item = selecting && picker.item(selecting);
  const check = selecting && !item && shownLayers.peek().includes("checks") &&
    picker.check(selecting);
  const text = item
    ? itemCaption(item, itemLook(item, compounds.peek()))
    : check && describeCheck(check);
  picker.stage.canvas.style.cursor = item ? "grab" : "";
  batch(() => {
    groundUnderPointer.value = point && picker.ground(point);
    hoveredCheck.value = check || null;
    tooltip.value = point && text ? { ...point, text } : null;
    const added = itemsForClick(groundUnderPointer.peek());
    if (added.length > 0 || ghosts.peek().length > 0) ghosts.value = added;
  });
}

/** Listens until `signal` aborts. */
export function listenToPointer(picker: Picker, rig: CameraRig, signal: AbortSignal): void {
  const { canvas } = picker.stage;
  const host = canvas.parentElement!;
  let held: { gesture: Gesture; start: ScreenPoint; moved: boolean } | null = null;

  function pointOf({ clientX, clientY }: PointerEvent): ScreenPoint {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function letGo(): void {
    held?.gesture.end?.();
    held = null;
    clearPreviews();
  }

  function onDown(event: PointerEvent): void {
    host.focus({ preventScroll: true });
    letGo();
    if (event.isPrimary && event.button === 0) {
      const start = pointOf(event);
      const adding = event.shiftKey || event.ctrlKey || event.metaKey;
      const byTouch = event.pointerType === "touch";
      held = { gesture: beginGesture(picker, { ...start, adding, byTouch }), start, moved: false };
    }
    rig.lendPointer(held?.gesture.drag !== undefined);
  }

  function onMove(event: PointerEvent): void {
    const point = pointOf(event);
    if (!held) return hover(picker, event.buttons === 0 ? point : null);
    const slack = event.pointerType === "touch" ? CLICK_PIXELS.touch : CLICK_PIXELS.mouse;
    held.moved ||= pixelsBetween(point, held.start) > slack;
    if (!held.moved) return;
    tooltip.value = null;
    held.gesture.drag?.(point);
  }

  function onUp(event: PointerEvent): void {
    batch(() => {
      if (held?.moved) held.gesture.drop?.(pointOf(event));
      else held?.gesture.click();
      letGo();
    });
  }

  // On the way down to the canvas, so that the camera knows whether the press is its own.
  host.addEventListener("pointerdown", onDown, { signal, capture: true });
  host.addEventListener("pointermove", onMove, { signal });
  host.addEventListener("pointerup", onUp, { signal });
  host.addEventListener("pointercancel", letGo, { signal });
  // Else Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
  host.addEventListener("touchmove", (event) => event.preventDefault(), { signal, passive: false });
  host.addEventListener("pointerleave", () => hover(picker, null), { signal });
  host.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !held) return;
    event.preventDefault();
    letGo();
  }, { signal });
  const stopFollowingTool = tool.subscribe(letGo);
  signal.addEventListener("abort", () => {
    stopFollowingTool();
    hover(picker, null);
  });
}
