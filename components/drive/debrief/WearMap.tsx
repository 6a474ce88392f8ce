import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Vec3 } from "../../../lib/vec3.ts";
import { type LapTrace, type Life, wearAlong } from "../../../sim/telemetry/lap-recorder.ts";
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

interface WearMapProps {
  driveline: Driveline;
  trace: LapTrace;
  /** The place under the plots' cursor. */
  at?: Vec3;
}

export function WearMap({ driveline, trace, at }: WearMapProps): JSX.Element {
  const life = useSignal<Life>("turningPercent");
  const stretches = wearAlong(trace, life.value);
  const rates = stretches.map(({ rate }) => rate).sort((a, b) => a - b);
  const most = rates[Math.floor(SCALE_QUANTILE * rates.length)] ?? 0;
  const colourOf = (rate: number): string =>
    `color-mix(in oklab, var(--worn) ${
      Math.round(100 * Math.min(1, rate / most || 0))
    }%, var(--unworn))`;
  return (
    <div class="stack debrief-wear">
      <Segmented<Life>
        label="Where the tyres wear"
        value={life.value}
        options={LIVES}
        onChange={(chosen) => life.value = chosen}
      />
      <Minimap
        driveline={driveline}
        label={`Wear along lap ${trace.lap}, painted on the track map`}
      >
        {(unit) => (
          <>
            {stretches.map(({ points, rate }, index) => (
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
        )}
      </Minimap>
      <div class="debrief-scale number">
        <span>0</span>
        <span>{most.toFixed(2)}% a second</span>
      </div>
    </div>
  );
}
