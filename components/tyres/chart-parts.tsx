// What lies behind the curves of a chart.
import type { JSX } from "preact";
import type { CompoundInfo } from "../../formats/tuning/compounds.ts";
import { type Curve, curveAt } from "../../formats/tuning/curve.ts";
import { NEW_PERCENT, type ResponseKind } from "../../formats/tuning/response-curves.ts";
import { lerp } from "../../lib/maths.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { type ChartScale, MARGIN } from "./curve-scale.ts";
import { stintEnd, stintRange } from "./stint-range.ts";

const PIXELS_PER_LIFE_TICK = 44;

export function Axes({ scale }: { scale: ChartScale }): JSX.Element {
  const span = NEW_PERCENT - scale.leastLife;
  const step =
    [2, 5, 10, 20, 25].find((one) => one / -scale.lifePerPixel >= PIXELS_PER_LIFE_TICK) ?? 50;
  const lives = Array.from(
    { length: Math.floor(span / step) + 1 },
    (_, at) => NEW_PERCENT - at * step,
  );
  return (
    <g class="curve-axes" aria-hidden>
      {scale.range.ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${scale.y(tick)})`}>
          <line x1={MARGIN.left} x2={scale.right} />
          <text x={MARGIN.left - 12} dy={4} text-anchor="end">{formatDecimal(tick, 3)}</text>
        </g>
      ))}
      {lives.map((life) => (
        <g key={life} transform={`translate(${scale.x(life)} 0)`}>
          <line y1={MARGIN.top} y2={scale.bottom} />
          <text y={scale.bottom + 18} text-anchor="middle">
            {life === NEW_PERCENT ? "New" : `${life}%`}
          </text>
        </g>
      ))}
    </g>
  );
}

export function StintBand(
  { scale, kind }: { scale: ChartScale; kind: ResponseKind },
): JSX.Element | null {
  const stint = stintRange.value;
  if (!stint) return null;
  const end = Math.max(scale.leastLife, stintEnd(stint, kind));
  return (
    <g class="curve-stint">
      <rect
        x={MARGIN.left}
        y={MARGIN.top}
        width={scale.x(end) - MARGIN.left}
        height={scale.bottom - MARGIN.top}
      />
      <text x={MARGIN.left + 6} y={scale.bottom - 6}>
        {stint.laps}-lap stint, to {Math.round(stintEnd(stint, kind))}%
      </text>
    </g>
  );
}

interface LineLetterProps {
  compound: CompoundInfo;
  line: Curve;
  scale: ChartScale;
  /** From 0 at the left to 1 at the right, so that letters keep apart where lines meet. */
  place: number;
}

export function LineLetter({ compound, line, scale, place }: LineLetterProps): JSX.Element | null {
  if (line.length === 0) return null;
  const life = lerp(NEW_PERCENT, scale.leastLife, place);
  return (
    <text
      class="curve-letter"
      x={scale.x(life)}
      y={scale.y(curveAt(line, life))}
      dy={4}
      text-anchor="middle"
      aria-hidden
    >
      {compound.shortName}
    </text>
  );
}
