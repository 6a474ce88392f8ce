import { useSignal } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { clamp } from "../../lib/maths.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { theme } from "../shell/theme.ts";
import {
  drawMarks,
  type PlotAxis,
  type PlotLayout,
  type PlotMark,
  plotOptions,
  type PlotSeries,
} from "./plot-options.ts";
import "uplot/dist/uPlot.min.css";
import "./plot.css";

interface PlotProps extends PlotLayout {
  /** What it shows, for people who cannot see it. */
  label: string;
  /** In rising order. */
  x: readonly number[];
  series: readonly PlotSeries[];
  marks?: readonly PlotMark[];
  height?: number;
  /** Called with the index under the cursor, or null when it leaves. */
  onCursor?: (index: number | null) => void;
}

function valueText(value: number | null | undefined, { unit, decimals = 2 }: PlotAxis): string {
  return Number.isFinite(value) ? `${formatDecimal(value!, decimals)} ${unit ?? ""}`.trim() : "–";
}

function dataOf({ x, series }: PlotProps): uPlot.AlignedData {
  return [x, ...series.map(({ values }) => values)] as uPlot.AlignedData;
}

function Legend({ plot, index }: { plot: PlotProps; index: number | null }): JSX.Element {
  const { x, xAxis, yAxis, rightAxis = yAxis, series } = plot;
  return (
    <figcaption class="plot-legend number" aria-live="polite" aria-atomic>
      {index !== null && <strong>{xAxis.label} {valueText(x[index], xAxis)}</strong>}
      {series.map(({ label, colour, dashed, values, right }, at) => (
        <span key={at}>
          <i
            data-dashed={dashed}
            style={{ color: colour.startsWith("--") ? `var(${colour})` : colour }}
          />
          {label} {index !== null && <b>{valueText(values[index], right ? rightAxis : yAxis)}</b>}
        </span>
      ))}
    </figcaption>
  );
}

/** Lines, steps or bars over one x. It fills its width, and the arrow keys read out its values. */
export default function Plot(props: PlotProps): JSX.Element {
  const { label, x, xAxis, yAxis, rightAxis, series, marks, height = 220 } = props;
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const latest = useRef(props);
  latest.current = props;
  const cursor = useSignal<number | null>(null);
  const styles = series.map(({ values: _, ...style }) => style);
  const layout = JSON.stringify([xAxis, yAxis, rightAxis, styles, height, theme.value]);

  useLayoutEffect(() => {
    const onCursor = ({ cursor: { idx } }: uPlot): void => {
      if ((idx ?? null) === cursor.peek()) return;
      cursor.value = idx ?? null;
      latest.current.onCursor?.(idx ?? null);
    };
    const element = host.current!;
    const hooks = {
      drawAxes: [(drawn: uPlot) => drawMarks(drawn, latest.current.marks ?? [])],
      setCursor: [onCursor],
    };
    const options = { ...plotOptions(props), width: element.clientWidth, height, hooks };
    const created = plot.current = new uPlot(options, dataOf(props), element);
    const observer = new ResizeObserver(() => {
      if (element.clientWidth > 0) created.setSize({ width: element.clientWidth, height });
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      created.destroy();
    };
  }, [layout]);

  useLayoutEffect(() => plot.current!.setData(dataOf(props)), [x, series, marks]);

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLDivElement>): void => {
    const stride = event.shiftKey ? Math.ceil(x.length / 10) : 1;
    const steps = { ArrowLeft: -stride, ArrowRight: stride, Home: -x.length, End: x.length };
    if (!Object.hasOwn(steps, event.key) || x.length === 0) return;
    event.preventDefault();
    const next = (cursor.peek() ?? -1) + steps[event.key as keyof typeof steps];
    const left = plot.current!.valToPos(x[clamp(next, 0, x.length - 1)], "x");
    plot.current!.setCursor({ left, top: 0 });
  };

  return (
    <figure class="plot">
      <div
        ref={host}
        class="plot-canvas"
        style={{ height }}
        role="img"
        aria-label={`${label}. The left and right arrow keys read out its values.`}
        tabindex={0}
        onKeyDown={onKeyDown}
        onBlur={() => plot.current?.setCursor({ left: -1, top: -1 })}
      />
      <Legend plot={props} index={cursor.value} />
    </figure>
  );
}
