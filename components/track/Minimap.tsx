import type { ComponentChildren, JSX, TargetedPointerEvent } from "preact";
import { useMemo } from "preact/hooks";
import type { Vec3 } from "../../lib/vec3.ts";
import type { Driveline } from "../../sim/track/driveline.ts";
import { mapOutline, mapPoint } from "../../sim/track/map-outline.ts";
import "./minimap.css";

const MARKER_RADIUS = 4.2;

export interface MapMarker {
  position: Vec3;
  colour: string;
  letter: string;
}

interface MinimapProps {
  driveline: Driveline;
  label: string;
  markers?: readonly MapMarker[];
  /** Called while the map is pressed, with the place in metres. */
  onPick?: (x: number, z: number) => void;
  /** More SVG, in metres, placed with `mapPoint`. `unit` is a hundredth of the map's width. */
  children?: (unit: number) => ComponentChildren;
}

/** The road from above, as a square that fills its parent's width. */
export function Minimap(
  { driveline, label, markers = [], onPick, children }: MinimapProps,
): JSX.Element {
  const { box, unit, road, line } = useMemo(() => mapOutline(driveline), [driveline]);
  const pick = (event: TargetedPointerEvent<SVGSVGElement>): void => {
    if (event.buttons !== 1) return;
    const toMap = event.currentTarget.getScreenCTM()!.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
    onPick?.(x, -y);
  };
  return (
    <svg
      class="minimap"
      viewBox={box}
      role="img"
      aria-label={label}
      onPointerDown={pick}
      onPointerMove={pick}
    >
      <path class="minimap-edge" d={road} stroke-width={2.6 * unit} />
      <path class="minimap-road" d={road} stroke-width={unit} />
      <path class="minimap-start" d={line} stroke-width={1.6 * unit} />
      {markers.map(({ position, colour, letter }, index) => (
        <g
          key={index}
          class="minimap-marker"
          transform={`translate(${mapPoint(position)}) scale(${unit})`}
        >
          <circle r={MARKER_RADIUS} fill={colour} />
          <text>{letter}</text>
        </g>
      ))}
      {children?.(unit)}
    </svg>
  );
}
