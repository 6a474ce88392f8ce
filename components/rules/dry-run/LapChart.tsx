import { type Signal, useComputed } from "@preact/signals";
import type { JSX, TargetedMouseEvent } from "preact";
import { eventOf } from "../../../editor/event.ts";
import type { FinishedRun } from "../../../editor/rules/dry-run.ts";
import { compoundColour, compoundWithId } from "../../../formats/tuning/compounds.ts";
import { kartColour } from "../../../lib/colour.ts";
import type { DryRunResult } from "../../../sim/field/dry-run.ts";
import { workspace } from "../../workspace.ts";
import * as chart from "./chart.ts";
import type { Happening } from "./story.ts";

const { compounds } = eventOf(workspace);

export interface Moment {
  time: number;
  kart: number;
}

interface LapChartProps {
  run: FinishedRun;
  story: readonly Happening[];
  measure: chart.Measure;
  moment: Signal<Moment>;
}

/** From laps and from a position or gap to percentages of the plot. */
interface Scale {
  x(laps: number): number;
  y(value: number): number;
  yTicks: number[];
}

const PIXELS_PER_LAP = 32;
const PIXELS_PER_KART = 30;
const LEAST_HEIGHT = 220;
const GAP_STEPS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600];
const MOST_GAP_TICKS = 6;

/** The kart's colour, made dark or light enough to read on the theme. */
export function lineColour(kart: number): string {
  const colour = kartColour(kart);
  return `light-dark(color-mix(in srgb, ${colour} 62%, #000), color-mix(in srgb, ${colour} 75%, #fff))`;
}

function scaleOf({ results, laps: length }: FinishedRun, measure: chart.Measure): Scale {
  const x = (laps: number): number => 100 * laps / length;
  if (measure === "position") {
    const yTicks = results.map((_, at) => at + 1);
    return { x, y: (position) => 100 * (position - 0.5) / results.length, yTicks };
  }
  const widest = results.flatMap(({ gaps }) => gaps).reduce((a, b) => Math.max(a, b), 1);
  const step = GAP_STEPS.find((each) => each * MOST_GAP_TICKS >= widest) ?? Math.ceil(widest / 2);
  const yTicks = Array.from({ length: Math.ceil(widest / step) + 1 }, (_, at) => at * step);
  return { x, y: (gap) => 5 + 91 * gap / yTicks.at(-1)!, yTicks };
}

function Backdrop({ run, scale, measure }: LapChartProps & { scale: Scale }): JSX.Element {
  const { event: { policy }, laps } = run;
  const leader = chart.leaderLapTimes(run);
  const at = (time: number): number => scale.x(chart.lapsAt(leader, time));
  return (
    <g class="dry-backdrop">
      {chart.paceCarSpans(run).map(({ phase, from, to }) => (
        <rect key={from} data-phase={phase} x={`${at(from)}%`} width={`${at(to) - at(from)}%`} />
      ))}
      {scale.yTicks.map((tick) => (
        <svg key={tick} y={`${scale.y(tick)}%`}>
          <line x2="100%" />
          <text x={-8} y={4} text-anchor="end">{measure === "gap" ? `${tick} s` : `P${tick}`}</text>
        </svg>
      ))}
      {Array.from({ length: laps }, (_, lap) => (
        <svg key={lap} x={`${scale.x(lap)}%`}>
          <line y2="100%" />
          <text x={`${scale.x(0.5)}%`} y="100%" dy={16} text-anchor="middle">{lap + 1}</text>
        </svg>
      ))}
      {policy.sections.map(({ startLap }, index) =>
        policy.sections.length > 1 && startLap >= 0 && startLap < laps && (
          <svg key={index} x={`${scale.x(startLap)}%`} class="dry-section">
            <line y1={-16} y2="100%" />
            <text x={4} y={-6}>{policy.sections.length > 6 ? "" : "Section "}{index + 1}</text>
          </svg>
        )
      )}
    </g>
  );
}

function Mark({ happening: { kind, stop } }: { happening: Happening }): JSX.Element {
  if (kind === "fire") return <circle r={2.5} fill="currentColor" />;
  if (!stop) return <path class="dry-hit" d="M-3.5-3.5l7 7m0-7l-7 7" />;
  const compound = compoundWithId(compounds.value, stop.compound);
  const colour = stop.kind === "tyres" ? compoundColour(compound) : "var(--fuel)";
  const letter = { tyres: compound.shortName[0], fuel: "F", kart: "K" }[stop.kind];
  // Tyres and fuel are often taken in one visit.
  return (
    <g class="dry-stop" transform={stop.kind === "tyres" ? undefined : "translate(12)"}>
      <circle r={8} stroke={colour} />
      <text y={3.5}>{letter}</text>
    </g>
  );
}

interface KartLineProps extends LapChartProps {
  result: DryRunResult;
  scale: Scale;
  followed: boolean;
}

function KartLine({ result, story, measure, scale, followed }: KartLineProps): JSX.Element {
  const [trace, times] = [chart.traceOf(result, measure), chart.lapTimes(result)];
  const place = (laps: number): { x: string; y: string } => ({
    x: `${scale.x(laps)}%`,
    y: `${scale.y(chart.valueAt(trace, laps))}%`,
  });
  const marks = story.filter(({ kart, kind }) => kart === result.index && kind !== "rules")
    .sort((a, b) => Number(!!a.stop) - Number(!!b.stop));
  return (
    <g class="dry-kart" data-followed={followed} style={{ color: lineColour(result.index) }}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <polyline
          points={trace.map((value, lap) => `${scale.x(lap)},${scale.y(value)}`).join(" ")}
        />
      </svg>
      {marks.map((happening, at) => (
        <svg key={at} {...place(chart.lapsAt(times, happening.time))}>
          <title>{happening.text}</title>
          <Mark happening={happening} />
        </svg>
      ))}
      {(measure === "position" || followed) && (
        <text class="dry-name" {...place(result.laps.length)} dx={10} dy={4}>{result.name}</text>
      )}
    </g>
  );
}

function Cursor({ run, moment, scale }: LapChartProps & { scale: Scale }): JSX.Element {
  const followed = run.results.find(({ index }) => index === moment.value.kart)!;
  const x = `${scale.x(chart.lapsAt(chart.lapTimes(followed), moment.value.time))}%`;
  return <line class="dry-cursor" x1={x} x2={x} y2="100%" />;
}

function Key(): JSX.Element {
  const sample = (kind: Happening["kind"]): JSX.Element => (
    <svg viewBox="-5 -5 10 10" width={10} aria-hidden>
      <Mark happening={{ kind, time: 0, lap: 0, text: "" }} />
    </svg>
  );
  return (
    <figcaption class="row dry-key">
      <span>{sample("fire")} item used</span>
      <span>{sample("hit")} hit or rescued</span>
      <span>Ring: a stop, with its compound or F for fuel</span>
      <span>
        <i /> pace car gathers
      </span>
      <span>
        <i data-phase="release" /> pace car releases
      </span>
    </figcaption>
  );
}

export function LapChart(props: LapChartProps): JSX.Element {
  const { run, measure, moment } = props;
  const { results } = run;
  const scale = scaleOf(run, measure);
  const followed = useComputed(() => moment.value.kart).value;
  const pick = ({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): void => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const laps = (clientX - left) / width * run.laps;
    const away = (result: DryRunResult): number =>
      Math.abs(
        top + scale.y(chart.valueAt(chart.traceOf(result, measure), laps)) * height / 100 - clientY,
      );
    const nearest = results.reduce((best, other) => away(other) < away(best) ? other : best);
    moment.value = { kart: nearest.index, time: chart.valueAt(chart.lapTimes(nearest), laps) };
  };
  const size = {
    minWidth: `${run.laps * PIXELS_PER_LAP}px`,
    height: `${Math.max(LEAST_HEIGHT, results.length * PIXELS_PER_KART)}px`,
  };
  return (
    <figure class="stack">
      <div class="dry-scroll" role="group" aria-label="Chart" tabindex={0}>
        <div class="dry-plot number" style={size} onClick={pick}>
          <svg
            role="img"
            aria-label={`Each kart's ${measure} lap by lap. The tables below tell the same.`}
          >
            <Backdrop {...props} scale={scale} />
            {results.toSorted((a, b) => Number(a.index === followed) - Number(b.index === followed))
              .map((result) => (
                <KartLine
                  key={result.index}
                  {...props}
                  {...{ result, scale }}
                  followed={result.index === followed}
                />
              ))}
            <Cursor {...props} scale={scale} />
          </svg>
        </div>
      </div>
      <Key />
    </figure>
  );
}
