import type { JSX } from "preact";
import type { DriveState } from "../../drive/drive-state.ts";
import { driveOf } from "../../drive/open-session.ts";
import { eventOf } from "../../editor/event.ts";
import { LIMITS } from "../../lib/limits.ts";
import { length2 } from "../../lib/maths.ts";
import { along } from "../../lib/vec3.ts";
import type { Course } from "../../sim/track/course.ts";
import type { DriveNode } from "../../sim/track/drive-node.ts";
import type { Driveline } from "../../sim/track/driveline.ts";
import { mapPoint } from "../../sim/track/map-outline.ts";
import { locate } from "../../sim/track/place.ts";
import { type Pose, poseAlongRoad } from "../../sim/track/pose.ts";
import { Minimap } from "../track/Minimap.tsx";
import { Button } from "../ui/Button.tsx";
import { NumberField, Toggle } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { raceCourse } = driveOf(workspace);
const { raceSettings } = eventOf(workspace);

/** A quad may lie a little under its road. */
const SEARCH_HEIGHT = 1;

function poseOn(ground: Course, node: DriveNode): Pose {
  const above = poseAlongRoad(node, along(node.centre, node.normal, SEARCH_HEIGHT));
  return poseAlongRoad(node, ground.groundUnder(above)?.position);
}

function StartPoint(
  { state, ground, driveline }: { state: DriveState; ground: Course; driveline: Driveline },
): JSX.Element {
  const { from } = state.setup.value;
  const here = from && locate(driveline, from.position);
  const pickNearest = (gap: (node: DriveNode) => number): void => {
    const node = driveline.mainLoop.reduce((best, next) => gap(next) < gap(best) ? next : best);
    if (node !== here?.node) state.change({ from: poseOn(ground, node) });
  };
  return (
    <div class="drive-start-point">
      <Minimap
        driveline={driveline}
        label="Track map. Press it to start there."
        onPick={(x, z) => pickNearest(({ centre }) => length2(centre[0] - x, centre[2] - z))}
      >
        {(unit) => (
          <circle
            class="drive-dot"
            r={4 * unit}
            stroke-width={unit}
            fill="var(--accent)"
            transform={`translate(${mapPoint((from ?? ground.gridPose(0)).position)})`}
          />
        )}
      </Minimap>
      <div class="stack">
        <NumberField
          label="From the line"
          unit="m"
          placeholder="Grid"
          help="Or press the map."
          min={0}
          max={Math.ceil(driveline.lapLength)}
          step={50}
          decimals={0}
          value={here && here.distance}
          onChange={(metres) => pickNearest(({ distance }) => Math.abs(distance - metres))}
        />
        <Button disabled={!from} onClick={() => state.change({ from: null })}>On the grid</Button>
      </div>
    </div>
  );
}

/** Lets a late lap be felt without driving the ones before it. */
export function StartFields({ state }: { state: DriveState }): JSX.Element {
  const { lap, traction, turning, fuel, countdown } = state.setup.value;
  const { fuelMode } = raceSettings.value;
  const ground = raceCourse.value;
  const capacity = state.session.value?.seats[0].kart.tank.capacity;
  const life = { unit: "%", min: 0, max: 100, step: 5, decimals: 1, placeholder: "100" };
  return (
    <>
      <h3>Start with</h3>
      <div class="fields">
        <NumberField
          {...life}
          label="Traction life"
          value={traction}
          onChange={(traction) => state.change({ traction })}
        />
        <NumberField
          {...life}
          label="Turning life"
          value={turning}
          onChange={(turning) => state.change({ turning })}
        />
        <NumberField
          label="Lap"
          whole
          min={1}
          max={LIMITS.laps}
          value={lap}
          onChange={(lap) => state.change({ lap })}
        />
        <NumberField
          label="Fuel in the tank"
          unit="L"
          placeholder={fuelMode === "off" ? "Fuel is off" : "Full"}
          disabled={fuelMode === "off"}
          min={0}
          max={capacity}
          step={5}
          decimals={1}
          value={fuelMode === "off" ? null : fuel}
          onChange={(fuel) => state.change({ fuel })}
        />
      </div>
      {ground?.driveline && (
        <StartPoint state={state} ground={ground} driveline={ground.driveline} />
      )}
      <Toggle
        label="Countdown"
        help="Accelerate just as “Set” appears for a start boost."
        checked={countdown}
        onChange={(countdown) => state.change({ countdown })}
      />
    </>
  );
}
