import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX, TargetedPointerEvent } from "preact";
import type { DriveState } from "../../drive/drive-state.ts";
import type { KartAction } from "../../drive/input/actions.ts";
import { clamp } from "../../lib/maths.ts";

const BUTTONS: [action: KartAction, label: string][] = [
  ["rescue", "Rescue"],
  ["lookBack", "Back"],
  ["fire", "Item"],
  ["brake", "Brake"],
  ["nitro", "Nitro"],
  ["skid", "Skid"],
];

/** Full lock comes before the edge, which a thumb finds hard to reach. */
const STEERING_GAIN = 1.6;

/** Shown only on touch screens. Everything here has a key as well, so it is not read out. */
export function TouchControls({ state: { input } }: { state: DriveState }): JSX.Element {
  const steer = ({ currentTarget, clientX, buttons }: TargetedPointerEvent<HTMLElement>): void => {
    if (buttons === 0) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    input.touchSteer = clamp(STEERING_GAIN * (2 * (clientX - left) / width - 1), -1, 1);
  };
  const centre = (): void => {
    input.touchSteer = 0;
  };
  return (
    <div
      class="drive-touch"
      aria-hidden
      onPointerDown={() => input.touched = true}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div
        class="drive-touch-steer"
        onPointerDown={steer}
        onPointerMove={steer}
        onPointerUp={centre}
        onPointerCancel={centre}
      >
        <ChevronLeft size={32} />
        <ChevronRight size={32} />
      </div>
      <div class="drive-touch-buttons">
        {BUTTONS.map(([action, label]) => (
          <div
            key={action}
            onPointerDown={() => input.held[0].press(action)}
            onPointerUp={() => input.held[0].release(action)}
            onPointerCancel={() => input.held[0].release(action)}
          >
            {label}
          </div>
        ))}
      </div>
    </div>
  );
}
