// Turns a plot's description into uPlot's options.
import uPlot from "uplot";
import { formatDecimal } from "../../lib/numbers.ts";
import { tokenColour } from "../shell/theme.ts";

export interface PlotAxis {
  label: string;
  unit?: string;
  /** Null, or no range at all, follows the data. */
  range?: readonly [number | null, number | null];
  /** Ticks only at whole numbers, as for laps. */
  whole?: boolean;
  /** Runs the other way, as for race positions. */
  reversed?: boolean;
  /** For the values under the cursor. 2 by default. */
  decimals?: number;
}

export interface PlotSeries {
  label: string;
  /** One for each x. Null leaves a gap. */
  values: readonly (number | null)[];
  /** A CSS colour, or a token such as `--accent`. */
  colour: string;
  shape?: "line" | "steps" | "bars" | "points";
  dashed?: boolean;
  /** Measured against `rightAxis`. */
  right?: boolean;
}

/** A shaded stretch of x, or without `to` a line. */
export interface PlotMark {
  from: number;
  to?: number;
  label?: string;
  colour?: string;
}

export interface PlotLayout {
  xAxis: PlotAxis;
  yAxis: PlotAxis;
  rightAxis?: PlotAxis;
  series: readonly Omit<PlotSeries, "values">[];
}

const SIDE = { right: 1, bottom: 2, left: 3 } as const;
const FONT_SIZE = 12;
const DASH = [6, 4];
const MARK_OPACITY = 0.14;
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]);

function canvasColour(colour: string): string {
  return colour.startsWith("--") ? tokenColour(colour) : colour;
}

function fontOf(size: number): string {
  return `${size}px ${getComputedStyle(document.body).fontFamily}`;
}

function axisTitle({ label, unit }: PlotAxis): string {
  return unit ? `${label} (${unit})` : label;
}

function axisOptions(axis: PlotAxis, scale: string, side: uPlot.Axis.Side): uPlot.Axis {
  return {
    scale,
    side,
    label: axisTitle(axis),
    labelSize: 18,
    labelFont: fontOf(FONT_SIZE),
    font: fontOf(FONT_SIZE),
    size: scale === "x" ? 24 : 44,
    space: scale === "x" ? 44 : 20,
    stroke: tokenColour("--text-muted"),
    grid: { show: scale !== "right", stroke: tokenColour("--line"), width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map((tick) => formatDecimal(tick, 4)),
    ...axis.whole && { incrs: WHOLE_STEPS },
  };
}

function scaleOptions({ range, reversed }: PlotAxis, padded: boolean): uPlot.Scale {
  return {
    time: false,
    dir: reversed ? -1 : 1,
    range: (_, least, most) => {
      const [low, high] = padded || least === most
        ? uPlot.rangeNum(least ?? 0, most ?? 1, 0.1, true)
        : [least ?? 0, most ?? 1];
      return [range?.[0] ?? low, range?.[1] ?? high];
    },
  };
}

function seriesOptions(series: Omit<PlotSeries, "values">): uPlot.Series {
  const colour = canvasColour(series.colour);
  const paths = {
    line: uPlot.paths.linear!(),
    steps: uPlot.paths.stepped!({ align: 1 }),
    bars: uPlot.paths.bars!({ size: [0.7, 40] }),
    points: () => null,
  }[series.shape ?? "line"];
  return {
    scale: series.right ? "right" : "y",
    stroke: colour,
    fill: series.shape === "bars" ? colour : undefined,
    width: 2,
    dash: series.dashed ? DASH : undefined,
    paths,
    points: { size: 5, fill: colour, ...series.shape && { show: series.shape === "points" } },
  };
}

export function drawMarks(plot: uPlot, marks: readonly PlotMark[]): void {
  const { ctx: context, bbox } = plot;
  context.save();
  context.beginPath();
  context.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  context.clip();
  context.font = fontOf(FONT_SIZE * uPlot.pxRatio);
  context.textAlign = "left";
  context.textBaseline = "top";
  const muted = marks.length > 0 ? tokenColour("--text-muted") : "";
  for (const { from, to, label, colour } of marks) {
    const left = plot.valToPos(from, "x", true);
    const width = to === undefined ? uPlot.pxRatio : plot.valToPos(to, "x", true) - left;
    context.fillStyle = colour ? canvasColour(colour) : muted;
    context.globalAlpha = to === undefined ? 1 : MARK_OPACITY;
    context.fillRect(left, bbox.top, width, bbox.height);
    context.globalAlpha = 1;
    context.fillStyle = muted;
    if (label) context.fillText(label, left + 4 * uPlot.pxRatio, bbox.top + 2 * uPlot.pxRatio);
  }
  context.restore();
}

export function plotOptions(layout: PlotLayout): Omit<uPlot.Options, "width" | "height"> {
  const { xAxis, yAxis, rightAxis, series } = layout;
  const hasBars = series.some(({ shape }) => shape === "bars");
  return {
    legend: { show: false },
    padding: [8, rightAxis ? 0 : 12, 0, 0],
    cursor: { y: false, drag: { x: false, y: false } },
    scales: {
      x: hasBars && !xAxis.range
        ? { time: false, range: (_, least, most) => [least - 0.5, most + 0.5] }
        : scaleOptions(xAxis, false),
      y: scaleOptions(yAxis, true),
      ...rightAxis && { right: scaleOptions(rightAxis, true) },
    },
    axes: [
      axisOptions(xAxis, "x", SIDE.bottom),
      axisOptions(yAxis, "y", SIDE.left),
      ...rightAxis ? [axisOptions(rightAxis, "right", SIDE.right)] : [],
    ],
    series: [{}, ...series.map(seriesOptions)],
  };
}
