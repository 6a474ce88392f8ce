import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { NamedLap } from "../../../drive/rivals.ts";
import type { Vec3 } from "../../../lib/vec3.ts";
import { type Life, lifeLost, wearAlong } from "../../../sim/telemetry/lap-recorder.ts";
import type { Driveline } from "../../../sim/track/driveline.ts";
import { mapPoint } from "../../../sim/track/map-outline.ts";
import { Minimap } from "../../track/Minimap.tsx";
import { Segmented } from "../../ui/Field.tsx";

const LIVES = [
  { value: "turningPercent", label: "Turning" },
  { value: "tractionPercent", label: "Traction" },
] as const;

/** The scale ends below the worst stretches, so that one crash does not make all the rest look alike. */
const SCALE_QUANTILE = 0.95;

interface WearMapsProps {
  driveline: Driveline;
  laps: readonly NamedLap[];
  /** The place under the plots' cursor. */
  at?: Vec3;
}

/** A map for each lap, all on one scale. */
export function WearMaps({ driveline, laps, at }: WearMapsProps): JSX.Element {
  const life = useSignal<Life>("turningPercent");
  const wear = laps.map(({ trace }) => wearAlong(trace, life.value));
  const rates = wear.flat().map(({ rate }) => rate).sort((a, b) => a - b);
  const most = rates[Math.floor(SCALE_QUANTILE * rates.length)] ?? 0;
  const colourOf = (rate: number): string =>
    `color-mix(in oklab, var(--worn) ${
      Math.round(100 * Math.min(1, rate / most || 0))
    }%, var(--unworn))`;
  const paint = (lap: number, unit: number): JSX.Element => (
    <>
      {wear[lap].map(({ points, rate }, index) => (
        <path
          key={index}
          class="debrief-stretch"
          d={`M${points.map(mapPoint)}`}
          stroke-width={3 * unit}
          style={{ stroke: colourOf(rate) }}
        />
      ))}
      {at && (
        <circle
          class="drive-dot"
          r={2.5 * unit}
          stroke-width={unit}
          fill="white"
          transform={`translate(${mapPoint(at)})`}
        />
      )}
    </>
  );
  return (
    <div class="stack debrief-wear">
      <Segmented<Life>
        label="Where the tyres wear"
        value={life.value}
        options={LIVES}
        onChange={(chosen) => life.value = chosen}
      />
      <div class="debrief-scale number">
        <span>0</span>
        <span>{most.toFixed(2)}% a second</span>
      </div>
      {laps.map(({ name, trace }, lap) => (
        <figure key={name}>
          <Minimap
            driveline={driveline}
            label={`Wear along ${name.toLowerCase()}, painted on the track map`}
          >
            {(unit) => paint(lap, unit)}
          </Minimap>
          <figcaption>{name}: {lifeLost(trace.samples, life.value).toFixed(1)}% spent</figcaption>
        </figure>
      ))}
    </div>
  );
}
