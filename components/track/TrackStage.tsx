import type { JSX } from "preact";
import { nearestFromAbove } from "../../editor/track/ground.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { isPitItem } from "../../formats/track/items.ts";
import { mapPoint } from "../../sim/track/map-outline.ts";
import { INVISIBLE_WALL_COLOUR, SURFACE_KINDS } from "../../view/surface-kinds.ts";
import { CarryOffer } from "../lane/CarryOffer.tsx";
import { Button } from "../ui/Button.tsx";
import { Callout, Progress } from "../ui/Feedback.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { workspace } from "../workspace.ts";
import { describeGround } from "./ground-words.ts";
import { lookOf } from "./ItemChip.tsx";
import { Minimap } from "./Minimap.tsx";
import { lookRequest, shownLayers, tool } from "./view-state.ts";
import { ViewControls } from "./ViewControls.tsx";
import { cameraMode, groundUnderPointer, pictureProgress, viewpoint } from "./viewport/state.ts";

const { course, reloadTrack, trackStatus } = trackOf(workspace);
const { items, selection } = itemsOf(workspace);

const Viewport = onDemand(() => import("./viewport/Viewport.tsx"));

const TOOL_HINTS = {
  "race-data": "Click a handle to select it, and drag it along the ground.",
  row: "Drag along the ground beside the road to lay the row.",
  lane: "Drag beside the road from entry to exit. Then drag its handles, or press + for another.",
  drive: "Click where the kart should start.",
  place: "Click the ground to place it. Drag to look around.",
};

const CAMERA_HINTS = {
  orbit: "Drag to turn, right-drag to slide, scroll to zoom.",
  fly: "Drag to look around, and fly with W A S D, Q and E.",
  top: "Drag to slide, scroll to zoom.",
};

function hint(): string {
  const { does } = tool.value;
  if (does !== "select") return TOOL_HINTS[does];
  if (selection.value.length > 0) return "Drag an item to move the selection along the ground.";
  return matchMedia("(pointer: coarse)").matches
    ? "Drag to look around, pinch to zoom. Tap the map to go there."
    : CAMERA_HINTS[cameraMode.value];
}

function StatusLine(): JSX.Element {
  const ground = groundUnderPointer.value;
  return (
    <div class="track-status">
      <span>{hint()}</span>
      {ground && (
        <span class="track-readout number wide-only">
          {describeGround(ground)} ·{" "}
          {ground.position.map((part, axis) => `${"xyz"[axis]} ${part.toFixed(1)}`).join("  ")}
        </span>
      )}
    </div>
  );
}

function Loading(): JSX.Element | null {
  const [status, pictures] = [trackStatus.value, pictureProgress.value];
  if (status.state === "failed") {
    return (
      <div class="track-message" role="alert">
        <Callout tone="error" actions={<Button small onClick={reloadTrack}>Try again</Button>}>
          {status.message} <a href="./">Choose another track</a>
        </Callout>
      </div>
    );
  }
  if (status.state === "ready" && !pictures) return null;
  return (
    <div class="track-loading">
      {status.state === "loading"
        ? <Progress label="Loading the track" fraction={status.fraction} />
        : <Progress label="Loading textures" fraction={pictures!.done / pictures!.total} />}
    </div>
  );
}

function Legend(): JSX.Element | null {
  const entries = [
    ...shownLayers.value.includes("surfaces") ? Object.values(SURFACE_KINDS) : [],
    ...shownLayers.value.includes("walls")
      ? [{ label: "Invisible wall", colour: INVISIBLE_WALL_COLOUR }]
      : [],
  ];
  if (entries.length === 0) return null;
  return (
    <ul class="track-legend" aria-label="Legend">
      {entries.map(({ label, colour }) => (
        <li key={label}>
          <span class="track-dot" style={{ background: colour }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

function CameraMark({ unit }: { unit: number }): JSX.Element | null {
  if (!viewpoint.value) return null;
  const { target, heading } = viewpoint.value;
  const place = `translate(${mapPoint(target)}) rotate(${heading * 180 / Math.PI}) scale(${unit})`;
  return <path class="track-map-camera" d="M0-6 4.5 5 0 2.5-4.5 5Z" transform={place} />;
}

function TrackMap(): JSX.Element | null {
  const driveline = course.value?.driveline;
  if (!driveline) return null;
  const goTo = (x: number, z: number): void => {
    const height = nearestFromAbove(driveline, [x, 0, z]).centre[1];
    lookRequest.value = { points: [[x, height, z]], keepZoom: true };
  };
  const markers = items.value.filter(isPitItem).map((item) => ({
    ...lookOf(item),
    position: item.landing.position,
  }));
  return (
    <div class="track-map">
      <Minimap driveline={driveline} label="Map of the track" markers={markers} onPick={goTo}>
        {(unit) => <CameraMark unit={unit} />}
      </Minimap>
    </div>
  );
}

/** The 3D view with all that floats over it. */
export function TrackStage(): JSX.Element {
  return (
    <div class="track-stage">
      <div class="track-picture">
        <Viewport />
        <ViewControls />
        <TrackMap />
        <Legend />
        <Loading />
        <CarryOffer />
      </div>
      <StatusLine />
    </div>
  );
}
