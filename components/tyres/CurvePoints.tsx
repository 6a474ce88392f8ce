import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { newGesture } from "../../editor/workspace.ts";
import type { Curve, CurvePoint } from "../../formats/tuning/curve.ts";
import { NEW_PERCENT, type ResponseKind } from "../../formats/tuning/response-curves.ts";
import { clamp } from "../../lib/maths.ts";
import {
  addPointBeside,
  chosenIndex,
  chosenPoint,
  dragPoint,
  movePoint,
  type PointDrag,
  removePoint,
  roundTo,
  snap,
  SNAPS,
} from "./curve-editing.ts";
import { type ChartScale, MARGIN, type Reading, shownValue } from "./curve-scale.ts";

interface CurvePointsProps {
  kind: ResponseKind;
  /** Such as "Soft top speed". */
  name: string;
  curve: Curve;
  reading: Reading;
  scale: ChartScale;
  describe: (point: CurvePoint) => string;
  onDragging: (dragging: boolean) => void;
}

interface Drag extends PointDrag {
  from: CurvePoint;
  pointerX: number;
  pointerY: number;
}

/** Less movement along an axis leaves that figure exactly as it was. */
const STEADY_HAND_PIXELS = 3;
const STEPS_WITH_SHIFT = 5;
const LABEL_REACH = 130;

function draggedTo(
  { reading, scale }: CurvePointsProps,
  drag: Drag,
  event: PointerEvent,
): CurvePoint {
  const [life, value] = drag.from;
  const steps = SNAPS[snap.peek()];
  const [across, down] = [event.clientX - drag.pointerX, event.clientY - drag.pointerY];
  const shown = clamp(
    shownValue(reading, value) + down * scale.shownPerPixel,
    scale.range.low,
    scale.range.high,
  );
  return [
    Math.abs(across) < STEADY_HAND_PIXELS || event.shiftKey
      ? life
      : Math.max(scale.leastLife, roundTo(life + across * scale.lifePerPixel, steps.life)),
    Math.abs(down) < STEADY_HAND_PIXELS || reading.slope === 0
      ? value
      : roundTo((shown - reading.offset) / reading.slope, steps.factor * reading.magnitude),
  ];
}

function nudged(
  { reading, scale }: CurvePointsProps,
  [life, value]: CurvePoint,
  event: KeyboardEvent,
): CurvePoint {
  const steps = SNAPS[snap.peek()];
  const along = (more: string, less: string): number =>
    (Number(event.key === more) - Number(event.key === less)) *
    (event.shiftKey ? STEPS_WITH_SHIFT : 1);
  const rise = along("ArrowUp", "ArrowDown") * (reading.slope < 0 ? -1 : 1);
  return [
    Math.max(scale.leastLife, roundTo(life + along("ArrowLeft", "ArrowRight") * steps.life, 1e-7)),
    roundTo(value + rise * steps.factor * reading.magnitude, 1e-9),
  ];
}

/** The handles of the chosen compound's curve. */
export function CurvePoints(props: CurvePointsProps): JSX.Element {
  const { kind, name, curve, reading, scale, describe, onDragging } = props;
  const drag = useRef<Drag | null>(null);
  const keyGesture = useRef("");
  const group = useRef<SVGGElement>(null);
  const refocus = useRef(false);
  const clicked = useRef<number | null>(null);
  const chosen = chosenPoint.value.kind === kind ? chosenIndex(curve) : -1;

  useLayoutEffect(() => {
    if (refocus.current) group.current!.querySelector<SVGElement>("[data-chosen=true]")?.focus();
    refocus.current = false;
  });

  useLayoutEffect(() => () => drag.current?.release(), []);

  const onPointerDown = (event: TargetedPointerEvent<SVGGElement>, index: number): void => {
    if (event.button !== 0 || drag.current) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { clientX: pointerX, clientY: pointerY } = event;
    drag.current = { ...dragPoint(kind, index), from: curve[index], pointerX, pointerY };
    chosenPoint.value = { kind, index };
    onDragging(true);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const held = drag.current;
    held?.moveTo(draggedTo(props, held, event));
  };
  const onRelease = (): void => {
    drag.current?.release();
    drag.current = null;
    onDragging(false);
  };
  const onKeyDown = (event: TargetedKeyboardEvent<SVGGElement>, index: number): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.startsWith("Arrow")) {
      movePoint(kind, index, nudged(props, curve[index], event), keyGesture.current);
    } else if (["Delete", "Backspace"].includes(event.key)) removePoint(kind, index);
    else if (["Insert", "+"].includes(event.key)) addPointBeside(kind, index);
    else return;
    refocus.current = true;
    event.preventDefault();
  };
  // The second click on a line lands on the point that the first one added, and must not remove it.
  const onClick = ({ detail: clicks }: MouseEvent, index: number): void => {
    if (clicks === 2 && clicked.current === index) removePoint(kind, index);
    clicked.current = clicks === 1 ? index : null;
  };
  const onFocus = (index: number): void => {
    keyGesture.current = newGesture();
    chosenPoint.value = { kind, index };
  };

  // From new to worn, so that Tab runs from left to right.
  const handles = [...curve.entries()].reverse()
    .filter(([, [life]]) => life >= scale.leastLife && life <= NEW_PERCENT);
  return (
    <g ref={group}>
      {handles.map(([index, point]) => {
        const [x, y] = [scale.x(point[0]), scale.y(shownValue(reading, point[1]))];
        const leftwards = x > scale.right - LABEL_REACH;
        return (
          <g
            key={index}
            class="curve-point"
            data-chosen={index === chosen}
            transform={`translate(${x} ${y})`}
            role="slider"
            tabindex={0}
            aria-label={`${name} at ${point[0]}% life`}
            aria-orientation="vertical"
            aria-valuenow={point[1]}
            aria-valuetext={describe(point)}
            onPointerDown={(event) => onPointerDown(event, index)}
            onPointerMove={onPointerMove}
            onLostPointerCapture={onRelease}
            onClick={(event) => onClick(event, index)}
            // Safari scrolls the page under a dragged part of an SVG, whatever its touch-action.
            onTouchStart={(event) => event.preventDefault()}
            onPointerLeave={() => clicked.current = null}
            onKeyDown={(event) => onKeyDown(event, index)}
            onFocus={() => onFocus(index)}
          >
            <circle class="curve-reach" />
            <circle class="curve-handle" />
            <text
              x={leftwards ? -10 : 10}
              y={y < MARGIN.top + 24 ? 22 : -12}
              text-anchor={leftwards ? "end" : "start"}
            >
              {describe(point)}
            </text>
          </g>
        );
      })}
    </g>
  );
}
