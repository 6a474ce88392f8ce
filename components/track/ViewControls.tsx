import { Layers, Maximize } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { itemsOf } from "../../editor/track/items.ts";
import type { CameraMode } from "../../view/track/camera-rig.ts";
import { useShortcuts } from "../shell/shortcuts.ts";
import { IconButton } from "../ui/Button.tsx";
import { type Choice, Segmented, Toggle } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { MotionControls } from "./MotionControls.tsx";
import { type Layer, LAYERS, lookAt, shownLayers, toggleLayer, wholeTrack } from "./view-state.ts";
import { cameraMode } from "./viewport/state.ts";

const { selection } = itemsOf(workspace);

const CAMERAS: Choice<CameraMode>[] = [
  { value: "orbit", label: "Orbit" },
  { value: "fly", label: "Fly" },
  { value: "top", label: "Top" },
];

function nextCamera(): void {
  const at = CAMERAS.findIndex(({ value }) => value === cameraMode.peek());
  cameraMode.value = CAMERAS[(at + 1) % CAMERAS.length].value;
}

function showTrack(): void {
  lookAt(wholeTrack());
}

export function showSelection(): void {
  lookAt(selection.peek().map(({ landing }) => landing.position));
}

export function ViewControls(): JSX.Element {
  useShortcuts("Camera", [
    { keys: "C", does: "Next camera", run: nextCamera },
    { keys: "F", does: "Show the selection", run: showSelection },
    { keys: "Shift+F", does: "Show the whole track", run: showTrack },
  ]);
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const closeFromOutside = ({ target }: Event): void => {
      if (!menu.current!.contains(target as Node)) menu.current!.open = false;
    };
    addEventListener("pointerdown", closeFromOutside);
    return () => removeEventListener("pointerdown", closeFromOutside);
  }, []);
  return (
    <div class="track-controls">
      <Segmented
        label="Camera"
        hideLabel
        value={cameraMode.value}
        options={CAMERAS}
        onChange={(mode) => cameraMode.value = mode}
      />
      <IconButton icon={Maximize} label="Show the whole track" onClick={showTrack} />
      <MotionControls />
      <details ref={menu} class="track-layers">
        <summary class="button" data-variant="quiet">
          <Layers size={16} aria-hidden />Layers
        </summary>
        <div class="stack">
          {(Object.keys(LAYERS) as Layer[]).map((layer) => (
            <Toggle
              key={layer}
              {...LAYERS[layer]}
              checked={shownLayers.value.includes(layer)}
              onChange={() => toggleLayer(layer)}
            />
          ))}
        </div>
      </details>
    </div>
  );
}
