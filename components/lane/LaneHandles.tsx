import { useSignal } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { laneEditorOf } from "../../editor/lane/lane-editor.ts";
import { newGesture } from "../../editor/workspace.ts";
import { LANE_LIMITS } from "../../lane/description.ts";
import { handleAt } from "../../lane/handles.ts";
import { levelDirection, toSide } from "../../lane/road.ts";
import { along, midpoint, type Vec3 } from "../../lib/vec3.ts";
import type { ScreenPoint, Stage } from "../../view/stage.ts";
import { workspace } from "../workspace.ts";
import "./lane.css";

const { change, plan, preview, road, showChange } = laneEditorOf(workspace);

const NUDGE_METRES = { fine: 0.5, coarse: 2 };
const ARROWS: Record<string, [ahead: number, right: number]> = {
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
};
const LEAST_HANDLES = 3;
/** A press that wanders less than this is a click. */
const CLICK_PIXELS = 3;
const LEAST_PIXELS_FOR_ADDING = 44;

/** Where the pointer's line of sight is level with `height`. Null where it never gets there. */
function levelUnder(stage: Stage, point: ScreenPoint, height: number): Vec3 | null {
  const { origin, direction } = stage.rayAt(point);
  const reach = (height - origin[1]) / direction[1];
  return reach > 0 && reach < Infinity ? along(origin, direction, reach) : null;
}

function movedTo(at: number, point: Vec3): { handles: Vec3[] } {
  return { handles: plan.peek()!.handles.with(at, handleAt(road.peek()!, point)) };
}

function nameOf(at: number, count: number): string {
  return at === 0 ? "Lane entry" : at === count - 1 ? "Lane exit" : `Lane handle ${at}`;
}

function placedAt({ x, y }: ScreenPoint): { translate: string } {
  return { translate: `${x}px ${y}px` };
}

function Handle({ stage, at, spot }: { stage: Stage; at: number; spot: ScreenPoint }): JSX.Element {
  const held = useRef<{ x: number; y: number; from: ScreenPoint; to?: Vec3 } | null>(null);
  const nudging = useRef(newGesture());
  const { handles } = plan.value!;
  const isEnd = at === 0 || at === handles.length - 1;

  const letGo = (): void => {
    held.current = preview.value = null;
  };
  const onPointerMove = ({ clientX, clientY }: TargetedPointerEvent<HTMLElement>): void => {
    if (!held.current) return;
    const { x, y, from, to } = held.current;
    if (!to && Math.hypot(clientX - x, clientY - y) < CLICK_PIXELS) return;
    const point = { x: from.x + clientX - x, y: from.y + clientY - y };
    held.current.to = levelUnder(stage, point, handles[at][1]) ?? to;
    if (held.current.to) showChange(movedTo(at, held.current.to));
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    const arrow = ARROWS[event.key];
    if (arrow) {
      if (!event.repeat) nudging.current = newGesture();
      const [here, above] = [0, -10].map((up) =>
        levelUnder(stage, { x: spot.x, y: spot.y + up }, handles[at][1])
      );
      const ahead = levelDirection(here ?? handles[at], above ?? handles[at]);
      const metres = event.shiftKey ? NUDGE_METRES.coarse : NUDGE_METRES.fine;
      const moved = along(
        along(handles[at], ahead, arrow[0] * metres),
        toSide(ahead, 1),
        arrow[1] * metres,
      );
      change("Move the pit lane", movedTo(at, moved), nudging.current);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      if (handles.length > LEAST_HANDLES) {
        change("Delete a lane handle", { handles: handles.toSpliced(at, 1) });
      }
    } else if (event.key === "Escape" && held.current) letGo();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <button
      type="button"
      class="lane-handle"
      data-end={isEnd || undefined}
      style={placedAt(spot)}
      aria-label={nameOf(at, handles.length)}
      title="Drag it, or use the arrow keys. Delete takes it out."
      onPointerDown={({ button, currentTarget, pointerId, clientX: x, clientY: y }) => {
        if (button !== 0) return;
        currentTarget.setPointerCapture(pointerId);
        held.current = { x, y, from: spot };
      }}
      onPointerMove={onPointerMove}
      onPointerUp={() => {
        const to = held.current?.to;
        held.current = null;
        if (to) change("Move the pit lane", movedTo(at, to));
      }}
      onPointerCancel={letGo}
      onKeyDown={onKeyDown}
    />
  );
}

/** Buttons over the 3D view, so that they work from the keyboard too. */
export function LaneHandles({ stage }: { stage: Stage }): JSX.Element | null {
  const frames = useSignal(0);
  useEffect(() => {
    const follow = (): void => void frames.value++;
    stage.beforeDraw.add(follow);
    return () => void stage.beforeDraw.delete(follow);
  }, [stage]);
  if (!plan.value || !road.value) return null;
  const shown = preview.value?.lane.plan.handles;
  const handles = shown?.length === plan.value.handles.length ? shown : plan.value.handles;
  const spots = handles.map((handle) => stage.project(handle));
  const inSight = (spot: ScreenPoint | null): spot is ScreenPoint =>
    !!spot && spot.x >= 0 && spot.y >= 0 && spot.x <= stage.width && spot.y <= stage.height;

  const adder = (at: number): JSX.Element | false => {
    const [from, to] = [spots[at], spots[at + 1]];
    if (!from || !to || shown || handles.length >= LANE_LIMITS.handles) return false;
    const middle = midpoint(handles[at], handles[at + 1]);
    const spot = stage.project(middle);
    return inSight(spot) && Math.hypot(to.x - from.x, to.y - from.y) > LEAST_PIXELS_FOR_ADDING && (
      <button
        key={`after ${at}`}
        type="button"
        class="lane-adder"
        style={placedAt(spot)}
        aria-label={`Add a handle after ${nameOf(at, handles.length).toLowerCase()}`}
        title="Add a handle"
        onClick={() =>
          change("Add a lane handle", {
            handles: handles.toSpliced(at + 1, 0, handleAt(road.peek()!, middle)),
          })}
      >
        +
      </button>
    );
  };
  return (
    <div class="lane-handles" role="group" aria-label="Pit lane handles" data-frame={frames.value}>
      {spots.flatMap((spot, at) => [
        spot && (shown || inSight(spot)) && <Handle key={at} stage={stage} at={at} spot={spot} />,
        adder(at),
      ])}
    </div>
  );
}
