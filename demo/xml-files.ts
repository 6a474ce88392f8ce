import { channelsOf, HAZE } from "../lib/colour.ts";
import type { Vec3 } from "../lib/vec3.ts";
import { BARRIER_OFFSET, CORNERS, HALF_WIDTH, LAP_LENGTH, pointAt, stations } from "./circuit.ts";
import { DEMO_NAME } from "./name.ts";
import { GRID } from "./road.ts";
import { TEXTURE } from "./texture-names.ts";
import { plantTrees } from "./trees.ts";
import { PIT_BOXES, PIT_LANE } from "./verges.ts";

export const MAIN_MODEL = "pitwall_demo_track.spm";

const QUAD_STATIONS = stations(0, LAP_LENGTH, 6);
const ITEM_LIFT = 0.3;
const UNPLACED = 'xyz="0 0 0" hpr="0 0 0" scale="1 1 1"';

/** Rows across the road, as offsets from the centre line. */
const ITEM_ROWS = [
  { kind: "item", distance: CORNERS[0].to + 14, offsets: [-3.6, -1.2, 1.2, 3.6] },
  { kind: "item", distance: CORNERS[3].to + 30, offsets: [-3.6, -1.2, 1.2, 3.6] },
  { kind: "item", distance: CORNERS[5].to + 20, offsets: [-3, 0, 3] },
  { kind: "banana", distance: CORNERS[1].to + 6, offsets: [-4.5] },
  { kind: "banana", distance: CORNERS[4].from - 8, offsets: [-4.2] },
  { kind: "banana", distance: CORNERS[6].to + 10, offsets: [-4.4] },
  { kind: "small-nitro", distance: CORNERS[1].from + 22, offsets: [3.5] },
  { kind: "small-nitro", distance: CORNERS[4].from + 30, offsets: [3] },
  { kind: "small-nitro", distance: CORNERS[4].from + 42, offsets: [3] },
  { kind: "big-nitro", distance: CORNERS[3].from + 20, offsets: [-3.5] },
];

function decimals(values: readonly number[]): string {
  return values.map((value) => value.toFixed(2)).join(" ");
}

function coordinates(position: Vec3): string {
  return position.map((value, axis) => `${"xyz"[axis]}="${decimals([value])}"`).join(" ");
}

function xmlFile(root: string, lines: readonly string[]): string {
  const children = lines.map((line) => `  ${line}\n`).join("");
  return `<?xml version="1.0"?>\n<${root}>\n${children}</${root}>\n`;
}

export function trackXml(): string {
  return `<?xml version="1.0"?>
<track name="${DEMO_NAME}"
       version="7"
       groups="TME"
       designer="Pitwall"
       screenshot="${TEXTURE.screenshot}"
       default-number-of-laps="5"
       reverse="Y"
       smooth-normals="false"
       is-during-day="Y"
       shadows="Y">
</track>
`;
}

export function quadsXml(): string {
  const corner = (distance: number, side: number): string =>
    decimals(pointAt(distance, side * HALF_WIDTH));
  const quads = QUAD_STATIONS.slice(1).map((exit, at) => {
    const entry = at === 0 ? [corner(0, -1), corner(0, 1)] : [`${at - 1}:3`, `${at - 1}:2`];
    const corners = [...entry, corner(exit, 1), corner(exit, -1)];
    return `<quad ${corners.map((value, number) => `p${number}="${value}"`).join(" ")}/>`;
  });
  return xmlFile("quads", ['<height-testing min="-1" max="5"/>', ...quads]);
}

export function graphXml(): string {
  const last = QUAD_STATIONS.length - 2;
  return xmlFile("graph", [
    `<node-list from-quad="0" to-quad="${last}"/>`,
    `<edge-loop from="0" to="${last}"/>`,
  ]);
}

export function materialsXml(): string {
  return xmlFile("materials", [
    `<material name="${TEXTURE.grass}" max-speed="0.6" slowdown-time="1"/>`,
    `<material name="${TEXTURE.meadow}" max-speed="0.6" slowdown-time="1"/>`,
    `<material name="${TEXTURE.gravel}" max-speed="0.35" slowdown-time="0.5"/>`,
    `<material name="${TEXTURE.paint}" ignore="Y"/>`,
    `<material name="${TEXTURE.floorSigns}" shader="alphatest" ignore="Y"/>`,
    `<material name="${TEXTURE.crowd}" shader="alphatest" ignore="Y"/>`,
    `<material name="${TEXTURE.fence}" shader="alphablend"/>`,
    `<material name="${TEXTURE.shadow}" shader="alphablend" ignore="Y"/>`,
    `<material name="${TEXTURE.shade}" shader="alphablend" ignore="Y"/>`,
    `<material name="${TEXTURE.boost}" shader="unlit">`,
    '  <zipper duration="1.5" max-speed-increase="8" speed-gain="4.5" fade-out-time="1.5"/>',
    "</material>",
  ]);
}

export function libraryXml(name: string): string {
  return xmlFile("scene", [
    `<object id="${name}" type="animation" ${UNPLACED} interaction="ghost" model="${name}.spm" ` +
    'skeletal-animation="false"/>',
  ]);
}

/** Lines run from barrier to barrier, so that a pit anywhere on the grass keeps the lap. */
function checkLines(): string[] {
  const ends = (distance: number): string => {
    const [left, right] = [-1, 1].map((side) => pointAt(distance, side * (BARRIER_OFFSET + 1)));
    return `p1="${decimals([left[0], left[2]])}" p2="${decimals([right[0], right[2]])}" ` +
      `min-height="${decimals([Math.min(left[1], right[1])])}"`;
  };
  const sectors = [CORNERS[1].from - 6, CORNERS[3].to + 44, CORNERS[6].from - 10];
  const lapChecks = `0 ${sectors.length + 1}`;
  return [
    `<check-lap kind="lap" same-group="${lapChecks}" other-ids="1"/>`,
    ...sectors.map((distance, at) => {
      const next = at === sectors.length - 1 ? lapChecks : at + 2;
      return `<check-line kind="activate" same-group="${at + 1}" other-ids="${next}" ` +
        `${ends(distance)}/>`;
    }),
    `<check-line kind="lap" same-group="${lapChecks}" other-ids="1" ${ends(0)}/>`,
  ];
}

function itemLines(): string[] {
  return [
    ...ITEM_ROWS.flatMap(({ kind, distance, offsets }) =>
      offsets.map((offset) => `<${kind} ${coordinates(pointAt(distance, offset, ITEM_LIFT))}/>`)
    ),
    ...PIT_BOXES.map(({ name, compound, stopTime, z }) =>
      `<tyre-change compound="${compound}" stop-time="${stopTime}" id="${name}" ` +
      `${coordinates([PIT_LANE.boxesX, ITEM_LIFT, z])}/>`
    ),
  ];
}

export function sceneXml(): string {
  const { skyTop, skyBottom, skyEastWest, skyNorthSouth } = TEXTURE;
  const sky = [skyTop, skyBottom, skyEastWest, skyEastWest, skyNorthSouth, skyNorthSouth];
  return xmlFile("scene", [
    `<track model="${MAIN_MODEL}" x="0" y="0" z="0"/>`,
    '<sun xyz="-260 420 -220" sun-diffuse="128 119 102" ambient="82 87 97" fog="true" ' +
    `fog-color="${channelsOf(HAZE).join(" ")}" fog-start="180" fog-end="1300" fog-max="0.8"/>`,
    `<sky-box texture="${sky.join(" ")}"/>`,
    '<camera far="1800"/>',
    `<default-start karts-per-row="${GRID.perRow}" forwards-distance="${GRID.forwards}" ` +
    `sidewards-distance="${GRID.sidewards}" upwards-distance="0.1"/>`,
    "<checks>",
    ...checkLines().map((line) => `  ${line}`),
    "</checks>",
    ...plantTrees().map(({ library, position, degrees, size }, at) =>
      `<library name="${library}" id="tree${at}" xyz="${decimals(position)}" ` +
      `hpr="0 ${Math.round(degrees)} 0" scale="${decimals([size, size, size])}"/>`
    ),
    ...itemLines(),
  ]);
}
