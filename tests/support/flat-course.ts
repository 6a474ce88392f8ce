// Small tracks made in memory, for tests that need no game.
import { PLAIN_SETTINGS } from "../../formats/track/materials.ts";
import { IDENTITY } from "../../lib/matrix.ts";
import { buildCourse } from "../../sim/track/course.ts";

/** A solid instance of four-cornered faces, all with one surface. */
export function solid(faces, surface = {}, instance = {}) {
  const corners = faces.flat();
  const extreme = (pick) => [0, 1, 2].map((axis) => pick(...corners.map((at) => at[axis])));
  const buffer = {
    positions: Float32Array.from(corners.flat()),
    indices: Uint32Array.from(faces.flatMap((_, at) => [0, 2, 1, 0, 3, 2].map((k) => 4 * at + k))),
    material: { name: "", surface: { ...PLAIN_SETTINGS.surface, ...surface } },
  };
  const model = { buffers: [buffer], bounds: { min: extreme(Math.min), max: extreme(Math.max) } };
  return {
    levels: [{ model, distance: Infinity }],
    matrix: IDENTITY,
    visible: true,
    onlyIn: null,
    collision: { shape: "exact", catchesItems: true, driveable: false, effect: "none" },
    ...instance,
  };
}

/** A face across the x axis, from one z and height to another. */
export function strip(fromZ, toZ, { fromY = 0, toY = fromY, halfWidth = 2000 } = {}) {
  return [
    [-halfWidth, fromY, fromZ],
    [halfWidth, fromY, fromZ],
    [halfWidth, toY, toZ],
    [-halfWidth, toY, toZ],
  ];
}

/** A straight road along +z, whose start line is at z = 0 and whose last quad lies behind it. */
export function straightRoad({ length = 2000, step = 20, halfWidth = 10 } = {}) {
  const starts = Array.from({ length: length / step }, (_, at) => at * step).concat(-step);
  return {
    quads: starts.map((z) => ({ corners: strip(z, z + step, { halfWidth }), onlyIn: null })),
    heightTesting: { min: -1, max: 5 },
    edges: [],
  };
}

/** A track with the straight road and a lap check. `parts` replaces any of its fields. */
export function testTrack(instances, parts = {}) {
  return {
    ident: "test",
    info: { gravity: 9.80665, autoRescue: true, defaultLaps: 3, sceneFile: "scene.xml" },
    instances,
    animations: new Map(),
    startGrid: {
      kartsPerRow: 2,
      forwardsDistance: 1.5,
      sidewardsDistance: 3,
      upwardsDistance: 0.1,
      overrides: [],
    },
    checks: [{ type: "lap", kind: "lap", active: true, otherIds: [], sameGroup: [] }],
    quadGraph: straightRoad(),
    problems: [],
    ...parts,
  };
}

/** A level plane at y = 0. Each of `strips` is `{fromZ, toZ, surface}`, laid on top of it. */
export function flatCourse(strips = [], parts = {}) {
  const patches = strips.map(({ fromZ, toZ, surface }) =>
    solid([strip(fromZ, toZ, { fromY: 1e-4 })], surface)
  );
  return buildCourse(testTrack([solid([strip(-2000, 2000)]), ...patches], parts));
}
