import { Fuel } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import {
  compoundColour,
  type CompoundInfo,
  compoundLabel,
  compoundWithId,
} from "../../formats/tuning/compounds.ts";
import { sumOf } from "../../lib/maths.ts";
import type { Prediction } from "../../sim/strategy/predict.ts";
import { workspace } from "../workspace.ts";
import "./stint-bar.css";

const { compounds } = eventOf(workspace);

/** With more stops than this, the blocks of the bar stand closer. */
const MOST_SPACED_STOPS = 14;

export function compoundOf(id: number): CompoundInfo {
  return compoundWithId(compounds.value, id);
}

/** `3 × Soft, Medium`: the sets that a plan uses, in the order that it first fits them. */
export function describeStints(stints: Prediction["stints"]): string {
  return [...Map.groupBy(stints, ({ compound }) => compound)]
    .map(([id, { length }]) => (length > 1 ? `${length} × ` : "") + compoundLabel(compoundOf(id)))
    .join(", ");
}

export function percentOf(at: number, laps: number): string {
  return `${100 * at / laps}%`;
}

/** A label's box reaches at most half-way to each neighbour, and shows only what fits into it. */
function roomFor(stops: Prediction["stops"], index: number, laps: number): Record<string, string> {
  const { at } = stops[index];
  const [before, after] = [stops[index - 1]?.at ?? -laps, stops[index + 1]?.at ?? 2 * laps];
  const width = Math.min(at - before, after - at, laps / 4);
  // At the bar's ends the box is cut short, and not moved.
  const right = Math.min(at + width / 2, laps);
  return {
    left: percentOf(Math.max(at - width / 2, 0), laps),
    right: percentOf(laps - right, laps),
  };
}

interface StintBarProps {
  prediction: Pick<Prediction, "stints"> & Partial<Pick<Prediction, "stops">>;
  /** Laid over the bar, such as handles. */
  children?: ComponentChildren;
}

/** A race from left to right: a block for each set of tyres, and under it the stops. */
export function StintBar(
  { prediction: { stints, stops = [] }, children }: StintBarProps,
): JSX.Element {
  const laps = sumOf(stints, (stint) => stint.laps);
  const changes = stops.filter(({ compound }) => compound).map(({ at }) => at);
  const edges = changes.length > 0 ? [0, ...changes, laps] : null;
  return (
    <span class="stint-bar" data-crowded={stops.length > MOST_SPACED_STOPS}>
      <span class="stint-blocks" role="img" aria-label={describeStints(stints)}>
        {stints.map((stint, index) => (
          <span
            key={index}
            title={`${compoundLabel(compoundOf(stint.compound))}, ${stint.laps} laps`}
            style={{
              flexGrow: edges ? edges[index + 1] - edges[index] : stint.laps,
              "--compound": compoundColour(compoundOf(stint.compound)),
            }}
          >
            <b>{compoundOf(stint.compound).shortName}</b> <i>{stint.laps}</i>
          </span>
        ))}
      </span>
      {stops.length > 0 && (
        <span class="stint-stops number" aria-hidden>
          {stops.map(({ at, lap, litres }, index) => (
            <span key={at} data-fuel={litres > 0} style={roomFor(stops, index, laps)}>
              <span data-digits={String(lap).length}>{lap}</span>
              {litres > 0 && <Fuel size={11} />}
              {litres > 0 && <em>{Math.round(litres)} L</em>}
            </span>
          ))}
        </span>
      )}
      {children}
    </span>
  );
}
