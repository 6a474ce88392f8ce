import type { ComponentChildren, JSX, TargetedPointerEvent } from "preact";
import { useMemo } from "preact/hooks";
import { boundsAround } from "../../formats/mesh/mesh.ts";
import { along, type Vec3 } from "../../lib/vec3.ts";
import type { Driveline } from "../../sim/track/driveline.ts";
import "./minimap.css";

const MARGIN = 0.09;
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

interface Outline {
  box: string;
  unit: number;
  road: string;
  line: string;
}

/** The map's right is +X and its top is +Z. */
export function mapPoint([x, , z]: Vec3): string {
  return `${x.toFixed(1)},${(-z).toFixed(1)}`;
}

function outline({ nodes, start }: Driveline): Outline {
  const { min, max } = boundsAround(nodes.flatMap((node) => node.corners));
  const size = Math.max(max[0] - min[0], max[2] - min[2], 1) * (1 + 2 * MARGIN);
  const reach = Math.max(start.width / 2, size / 30);
  return {
    box: [(min[0] + max[0] - size) / 2, (-min[2] - max[2] - size) / 2, size, size].join(" "),
    unit: size / 100,
    road: nodes.map((node) => node.invisible ? "" : `M${node.corners.map(mapPoint)}Z`).join(""),
    line: `M${[-reach, reach].map((side) => mapPoint(along(start.entry, start.right, side)))}`,
  };
}

/** The road from above, as a square that fills its parent's width. */
export function Minimap(
  { driveline, label, markers = [], onPick, children }: MinimapProps,
): JSX.Element {
  const { box, unit, road, line } = useMemo(() => outline(driveline), [driveline]);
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
