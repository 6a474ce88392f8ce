// The keys of the 3D view while it has the focus.
import { itemActionsOf } from "../../../editor/track/item-actions.ts";
import { itemsOf } from "../../../editor/track/items.ts";
import { newGesture } from "../../../editor/workspace.ts";
import { QUARTER_TURN } from "../../../lib/maths.ts";
import type { CameraRig } from "../../../view/track/camera-rig.ts";
import type { Shortcut } from "../../shell/shortcuts.ts";
import { workspace } from "../../workspace.ts";
import { beginGesture } from "./gestures.ts";
import type { Picker } from "./picker.ts";

const { moveSelection } = itemActionsOf(workspace);
const { selection } = itemsOf(workspace);

const NUDGE_METRES = { fine: 0.25, coarse: 2 };
const HURRY = 3;
const TURN_RADIANS_A_SECOND = 1.6;
const LONGEST_FRAME_SECONDS = 0.1;
/** In quarter turns to the right. */
const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
/** By place on the keyboard, so that they lie together on every layout. */
const TRAVEL_KEYS = ["KeyW", "KeyA", "KeyS", "KeyD", "KeyQ", "KeyE", ...ARROWS];

export const VIEW_SHORTCUTS: Shortcut[] = [
  { keys: "W or A or S or D", does: "Move the camera, faster with Shift" },
  { keys: "Q or E", does: "Camera down or up" },
  { keys: "Arrows", does: "Nudge the selection 25 cm, or 2 m with Shift; else steer the camera" },
  { keys: "Enter", does: "Use the tool at the middle of the view" },
  { keys: "Shift+Click", does: "Add to the selection" },
  { keys: "Shift+Drag", does: "Select with a box" },
  { keys: "Right drag", does: "Slide the camera" },
];

/** Listens until `signal` aborts. */
export function listenToKeys(picker: Picker, rig: CameraRig, signal: AbortSignal): void {
  const host = picker.stage.canvas.parentElement!;
  const held = new Set<string>();
  /** Pressed since the last frame: a tap between two slow frames still counts. */
  const tapped = new Set<string>();
  let hurrying = false;
  let travelling = false;
  let nudging = newGesture();

  function travel(since: number): void {
    const down = new Set([...held, ...tapped]);
    tapped.clear();
    travelling = down.size > 0 && !signal.aborted;
    if (!travelling) return;
    const now = performance.now();
    const seconds = Math.min((now - since) / 1000, LONGEST_FRAME_SECONDS);
    const axis = (more: string, less: string): number =>
      Number(down.has(more)) - Number(down.has(less));
    const ahead = Math.sign(axis("KeyW", "KeyS") + axis("ArrowUp", "ArrowDown"));
    const turning = axis("ArrowRight", "ArrowLeft");
    const fromAbove = rig.pose.mode === "top";
    const right = Math.sign(axis("KeyD", "KeyA") + (fromAbove ? turning : 0));
    if (!fromAbove) rig.turn(turning * TURN_RADIANS_A_SECOND * seconds);
    rig.travel(right, axis("KeyE", "KeyQ"), ahead, seconds * (hurrying ? HURRY : 1));
    requestAnimationFrame(() => travel(now));
  }

  /** Along whichever of the track's axes is nearest to the arrow on screen. Holding is one step. */
  function nudge({ code, shiftKey, repeat }: KeyboardEvent): void {
    if (!repeat) nudging = newGesture();
    const heading = (Math.round(rig.heading / QUARTER_TURN) + ARROWS.indexOf(code)) * QUARTER_TURN;
    const metres = shiftKey ? NUDGE_METRES.coarse : NUDGE_METRES.fine;
    moveSelection([Math.sin(heading) * metres, 0, Math.cos(heading) * metres], nudging);
  }

  host.addEventListener("keydown", (event) => {
    hurrying = event.shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") {
      const middle = { x: picker.stage.width / 2, y: picker.stage.height / 2 };
      beginGesture(picker, { ...middle, adding: event.shiftKey, byTouch: true }).click();
    } else if (ARROWS.includes(event.code) && selection.peek().length > 0) nudge(event);
    else if (TRAVEL_KEYS.includes(event.code)) {
      held.add(event.code);
      if (!event.repeat) tapped.add(event.code);
      if (!travelling) travel(performance.now() - 1000 / 60);
    } else return;
    host.dataset.byKeys = "";
    event.preventDefault();
  }, { signal });
  host.addEventListener("keyup", (event) => {
    hurrying = event.shiftKey;
    held.delete(event.code);
    if (event.key === "Tab") host.dataset.byKeys = "";
  }, { signal });
  host.addEventListener("pointermove", () => delete host.dataset.byKeys, { signal });
  host.addEventListener("blur", () => held.clear(), { signal });
}
