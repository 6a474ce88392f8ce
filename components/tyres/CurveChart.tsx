import { useSignal } from "@preact/signals";
import type { ComponentProps, JSX, RefObject, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { compoundColour, compoundLabel } from "../../formats/tuning/compounds.ts";
import type { Curve, CurvePoint } from "../../formats/tuning/curve.ts";
import type { Compound, KartStats } from "../../formats/tuning/kart-stats.ts";
import { NEW_PERCENT, type ResponseKind } from "../../formats/tuning/response-curves.ts";
import { responseAttribute } from "../../formats/tuning/response.ts";
import { sameCurve, shortestCurve } from "../../formats/tuning/spelling.ts";
import { typedResponseCurve } from "../../formats/tuning/typed-text.ts";
import { clamp } from "../../lib/maths.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { Button } from "../ui/Button.tsx";
import { notify } from "../workspace.ts";
import { Axes, LineLetter, StintBand } from "./chart-parts.tsx";
import {
  addPoint,
  chosenPoint,
  curveOf,
  drawCurve,
  roundTo,
  showRealStats,
  snap,
  SNAPS,
  zoomToStint,
} from "./curve-editing.ts";
import {
  ChartScale,
  rangeAround,
  readingOf,
  REAL_STATS,
  shownCurve,
  shownValue,
} from "./curve-scale.ts";
import { CurvePoints } from "./CurvePoints.tsx";
import { chosenCompound, chosenCompoundId, referenceStats, shownCompounds, stats } from "./lab.ts";
import { stintEnd, stintRange } from "./stint-range.ts";

const PIXELS_PER_VALUE_TICK = 34;
const ZOOM = { step: 10, margin: 5, narrowest: 80, untilKnown: 50 };
const FLAT_CURVE: CurvePoint[] = [[0, 1], [NEW_PERCENT, 1]];

function leastLifeShown(kind: ResponseKind): number {
  if (!zoomToStint.value) return 0;
  const end = stintRange.value ? stintEnd(stintRange.value, kind) - ZOOM.margin : ZOOM.untilKnown;
  return clamp(Math.floor(end / ZOOM.step) * ZOOM.step, 0, ZOOM.narrowest);
}

function pasteCurve(kind: ResponseKind, event: ClipboardEvent): void {
  const { value, error } = typedResponseCurve(event.clipboardData?.getData("text") ?? "");
  if (value) drawCurve("Paste", kind, value);
  else notify(`Not pasted. ${error}`, "error");
}

function useWidth(host: RefObject<HTMLElement | null>): number {
  const width = useSignal(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => width.value = contentRect.width);
    observer.observe(host.current!);
    return () => observer.disconnect();
  }, []);
  return width.value;
}

/** The curve of a compound that is not being edited. A click chooses it. */
function OtherCurve(
  props: ComponentProps<typeof LineLetter> & { compound: Compound },
): JSX.Element {
  const { compound, line, scale } = props;
  return (
    <g class="curve-other" onClick={() => chosenCompoundId.value = compound.id}>
      <title>{compoundLabel(compound)}</title>
      <polyline class="curve-reach" points={scale.points(line)} />
      <polyline stroke={compoundColour(compound)} points={scale.points(line)} />
      <LineLetter {...props} />
    </g>
  );
}

/** One response of every compound against life left. The chosen compound's can be dragged. */
export function CurveChart({ kind, height }: { kind: ResponseKind; height: number }): JSX.Element {
  const host = useRef<HTMLElement>(null);
  const width = useWidth(host);
  // The axes hold still under a drag.
  const held = useSignal<ChartScale | null>(null);

  const real = showRealStats.value;
  const compound = chosenCompound.value;
  const leastLife = held.value?.leastLife ?? leastLifeShown(kind);
  const lineOf = (of: KartStats, one?: Compound): Curve =>
    one
      ? shownCurve(shortestCurve(one.curves[kind]), readingOf(of, one, kind, real), leastLife)
      : [];
  const lines = shownCompounds.value.map((one) => ({ one, line: lineOf(stats.value, one) }));
  const reading = readingOf(stats.value, compound, kind, real);
  const curve = curveOf(kind);
  const own = shownCurve(curve, reading, leastLife);
  const ghost = lineOf(referenceStats.value, referenceStats.value.compounds[compound.id - 1]);
  const range = rangeAround(
    [ghost, ...lines.map(({ line }) => line)],
    !zoomToStint.value,
    height / PIXELS_PER_VALUE_TICK,
  );
  const scale = held.value ?? new ChartScale(width, height, leastLife, range);
  const { label } = responseAttribute(kind);
  const { name, about, unit, decimals } = REAL_STATS[kind];

  const describe = ([life, value]: CurvePoint): string => {
    const shown = formatDecimal(shownValue(reading, value), real ? decimals : 3);
    return `${life}%: ${real ? `${shown} ${unit}` : `× ${shown}`}`;
  };
  const addAtPointer = (event: TargetedMouseEvent<SVGPolylineElement>): void => {
    const x = event.clientX - host.current!.querySelector("svg")!.getBoundingClientRect().left;
    addPoint(
      kind,
      clamp(roundTo(scale.lifeAt(x), SNAPS[snap.peek()].life), leastLife, NEW_PERCENT),
    );
  };

  return (
    <figure
      ref={host}
      class="curve-chart"
      data-active={chosenPoint.value.kind === kind}
      style={{ "--compound": compoundColour(compound) }}
      onPointerDown={() => chosenPoint.peek().kind !== kind && (chosenPoint.value = { kind })}
      onPaste={(event) => pasteCurve(kind, event)}
    >
      <figcaption>
        <h3>{label}</h3>
        <small>
          {real ? `${unit}${about}` : `factor on ${name}`}, by{" "}
          {kind === "turning" ? "turning" : "traction"} life
        </small>
      </figcaption>
      <svg width="100%" height={height} role="group" aria-label={`${label} curves`}>
        <StintBand scale={scale} kind={kind} />
        <Axes scale={scale} />
        {lines.map(({ one, line }, at) =>
          one.id !== compound.id && (
            <OtherCurve
              key={one.id}
              compound={one}
              line={line}
              scale={scale}
              place={(at + 0.5) / lines.length}
            />
          )
        )}
        {!sameCurve(ghost, own) && <polyline class="curve-ghost" points={scale.points(ghost)} />}
        <polyline class="curve-own" points={scale.points(own)} />
        <polyline
          class="curve-reach curve-adds"
          points={scale.points(own)}
          onClick={addAtPointer}
        />
        <CurvePoints
          kind={kind}
          name={`${compoundLabel(compound)} ${label.toLowerCase()}`}
          curve={curve}
          reading={reading}
          scale={scale}
          describe={describe}
          onDragging={(dragging) => held.value = dragging ? scale : null}
        />
      </svg>
      {own.length === 0 && (
        <Button
          class="curve-start"
          onClick={() => drawCurve("Start", kind, FLAT_CURVE)}
        >
          Give {compoundLabel(compound)} a curve
        </Button>
      )}
    </figure>
  );
}
