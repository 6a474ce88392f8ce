// One kart and one moving object on the demo's start straight, which runs along z at x = 0. The mod
// ran the same scenes, and tests/fixtures/mod/objects.csv has what it did.
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { withFiles } from "../../lib/files.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { createRace } from "../../sim/race/race.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { levelPose } from "../../sim/track/pose.ts";
import { CHEAT } from "../support/race.ts";
import { spm } from "../track/meshes.ts";
import { curve, floor } from "../track/yard.ts";

const START = [0, 0, -95];
const SECONDS = 3;

function block([x0, y0, z0], [x1, y1, z1]) {
  const [bottom, top] = [y0, y1].map((y) => floor(x0, z0, x1, z1, y));
  const sides = [0, 1, 2, 3].map((
    at,
  ) => [bottom[at], bottom[(at + 1) % 4], top[(at + 1) % 4], top[at]]);
  return spm({ "": [bottom.toReversed(), top, ...sides] });
}

const MODELS = {
  "cube.spm": block([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]),
  "slab.spm": block([-4, -0.2, -4], [4, 0.2, 4]),
  "deep-slab.spm": block([-4, -1, -4], [4, 0, 4]),
};

const once = (channel, ...keys) => curve(channel, keys, { extend: "const" });
const object = (more, curves = "", model = "cube.spm") =>
  `<object id="it" model="${model}" ${more}>${curves}</object>`;
/** Crosses the road at 10 m/s, and is in its middle after 2 s. */
const crossing = (more, z = -43) =>
  object(
    `type="animation" xyz="0 1 ${z}" scale="4 2 2" shape="box" ${more}`,
    once("LocX", [0, -20], [4, 20]),
  );
const platform = (more, curves, model = "slab.spm") =>
  object(`type="animation" xyz="0 -0.3 -95" shape="exact" driveable="true" ${more}`, curves, model);
const lifting = (seconds) => once("LocY", [0.5, -1], [0.5 + seconds, 3]);
const loose = (shape, mass, x = 0) =>
  object(`type="movable" xyz="${x} 0.5 -70" shape="${shape}" mass="${mass}"`);
const parked = { speed: 0, throttle: 0 };

/** The kart holds its throttle and does not steer. */
export const OBJECT_SCENES = {
  "missed": { line: crossing('explode="y"', -60) },
  "explode": { line: crossing('explode="y"') },
  "flatten": { line: crossing('flatten="y"') },
  "reset": { line: crossing('reset="y"') },
  "wall": { line: crossing("") },
  "ghost": { line: crossing('interaction="ghost"') },
  "swept aside": { line: crossing("", -95), ...parked },
  "run over": { line: crossing('explode="y"', -95), ...parked },
  "overtaken": {
    line: object(
      'type="animation" xyz="0 1 0" scale="4 2 2" shape="box"',
      once("LocZ", [0, -80], [10, 70]),
    ),
  },
  "slow lift": { line: platform("", lifting(4)), ...parked },
  "fast lift": { line: platform("", lifting(1)), ...parked },
  "off-centre lift": { line: platform("", lifting(4), "deep-slab.spm"), ...parked },
  "scaled lift": { line: platform('scale="1 3 1"', lifting(4)), ...parked },
  "conveyor": {
    line: platform("", once("LocY", [0, -1], [1, 0.5]) + once("LocX", [2, 0], [5, 3])),
    ...parked,
  },
  "light crate": { line: loose("box", 25) },
  "heavy crate": { line: loose("box", 100) },
  "very heavy crate": { line: loose("box", 400) },
  "clipped crate": { line: loose("box", 100, 0.75) },
  "ball": { line: loose("sphere", 15) },
  "clipped ball": { line: loose("sphere", 15, 0.5) },
  "clipped barrel": { line: loose("cylinderY", 100, 0.5) },
};

const nitro = (attached) => `<small-nitro x="3" y="1" z="20" drop="false" attached="${attached}"/>`;

/** Every kind of curve at once, on things that carry items. */
export const CARRIERS = [
  `<object id="turning" model="cube.spm" type="animation" shape="box" xyz="1 9 18" hpr="10 20 30">${
    curve("RotX", [[0, 0], [3, 70]]) +
    curve("RotY", [[0, 0], [4, 360]], { interpolation: "bezier" }) +
    curve("RotZ", [[1, 10], [2, 40], [3, 0]], { interpolation: "const" }) +
    curve("ScaleY", [[0, 1], [2, 3]])
  }</object>`,
  `<object id="sliding" model="cube.spm" type="animation" shape="box" xyz="2 9 19">${
    curve("LocX", [[1, 2], [3.4, 6]], { interpolation: "bezier" })
  }</object>`,
  `<object id="flying" model="cube.spm" type="animation" shape="box" xyz="0 9 0">
    <curve channel="LocXYZ" speed="8" interpolation="bezier" extend="cyclic">
      <p c="0 9 0" h1="0 9 -9" h2="0 9 9"/><p c="20 15 10" h1="10 15 10" h2="30 15 10"/>
    </curve></object>`,
  ...["turning", "sliding", "flying"].map(nitro),
];

/** The demo without its items, and with `lines` added to its scene. */
export async function demoWith(lines) {
  const files = demoTrackFiles();
  const scene = decodeText(await files.folder.read("scene.xml"))
    .replace(/<(?:item|banana|small-nitro|big-nitro|tyre-change) [^>]*>/g, "")
    .replace("</scene>", `${lines.join("\n")}\n</scene>`);
  const added = new Map([...Object.entries(MODELS), ["scene.xml", encodeText(scene)]]);
  return { ...files, folder: withFiles(files.folder, added) };
}

/** Where the kart and a loose object are after three seconds, and the first thing done to the kart. */
export async function playObjectScene({ line, speed = 26, throttle = 1 }, tuning, options = {}) {
  const course = buildCourse(await loadTrack(await demoWith([line])));
  const entrants = [{ compound: CHEAT, pose: levelPose(START, 0) }];
  const race = createRace({
    course,
    tuning,
    entrants,
    countdown: false,
    endless: true,
    ...options,
  });
  const [kart] = race.karts;
  kart.body.speed = speed;
  kart.controls.throttle = throttle;
  const played = { effect: "none", effectTick: -1 };
  race.listen(({ type }) => {
    if (played.effect !== "none" || !["hit", "rescue"].includes(type)) return;
    played.effect = type === "rescue" ? "reset" : kart.body.touched;
    played.effectTick = race.tick;
  });
  race.runUntil(SECONDS);
  const object = race.objects?.loose[0]?.frame.origin.toVec3();
  return { ...played, kart: kart.body.position.toVec3(), object };
}
