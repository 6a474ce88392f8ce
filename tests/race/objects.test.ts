// The tests against the mod print their errors, which are the figures in docs/accuracy.md.
import assert from "node:assert/strict";
import { matrixAt } from "../../formats/track/animation.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { transformPoint } from "../../lib/matrix.ts";
import { distance } from "../../lib/vec3.ts";
import { createRace } from "../../sim/race/race.ts";
import { TICK } from "../../sim/tick.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { moversOf } from "../../sim/track/movers.ts";
import { levelPose } from "../../sim/track/pose.ts";
import { Vector } from "../../sim/vector.ts";
import { assertNear } from "../support/assert-near.ts";
import { januaryTuning, modRuns } from "../support/mod-runs.ts";
import { testWith } from "../support/needs.ts";
import { curve } from "../track/yard.ts";
import { CARRIERS, demoWith, OBJECT_SCENES, playObjectScene } from "./object-scenes.ts";

/** In metres. The game's kart is a box, which a glancing blow turns otherwise. Today's errors. */
const KNOWN_MISSES = {
  "flatten": 4.5,
  "wall": 4.5,
  "clipped crate": 3,
  "clipped ball": 2,
  "clipped barrel": 9,
};

async function raceWith(lines, options = {}) {
  const track = await loadTrack(await demoWith(lines));
  return createRace({
    course: buildCourse(track),
    tuning: builtInTuning(),
    items: readSceneItems(track.sceneText),
    entrants: [{ pose: levelPose([0, 0, -95], 0) }],
    countdown: false,
    ...options,
  });
}

Deno.test("objects and their items are where the mod has them", async () => {
  const race = await raceWith(CARRIERS);
  const { animations } = race.course.track;
  const worst = new Map();
  for (const { id, tick, x, y, z, item_x, item_y, item_z } of modRuns("curves")) {
    while (race.tick < tick) race.step();
    const point = transformPoint(matrixAt(animations.get(id), tick * TICK), [1, 2, 3]);
    const item = race.pickups.placed[[...animations.keys()].indexOf(id)].position.toVec3();
    const errors = [distance(point, [x, y, z]), distance(item, [item_x, item_y, item_z])];
    worst.set(id, Math.max(worst.get(id) ?? 0, ...errors));
  }
  console.log(worst);
  assert.equal(worst.size, 3);
  for (const [id, error] of worst) assert.ok(error < (id === "flying" ? 0.02 : 0.002), id);
});

testWith(["shared"], "objects do to a kart what they do in the mod", async () => {
  const recorded = modRuns("objects");
  assert.deepEqual(recorded.map(({ scene }) => scene), Object.keys(OBJECT_SCENES));
  for (const { scene, effect, tick, x, y, z, object_x, object_z } of recorded) {
    const played = await playObjectScene(OBJECT_SCENES[scene], januaryTuning());
    const { kart, object } = played;
    // An exploded kart is in the air, which only its picture shows.
    const error = distance(kart, [x, effect === "explode" ? kart[1] : y, z]);
    const objectError = object ? Math.hypot(object[0] - object_x, object[2] - object_z) : 0;
    console.log(`${scene}: kart ${error.toFixed(2)} m, object ${objectError.toFixed(2)} m`);
    assert.equal(played.effect, effect, scene);
    assertNear(played.effectTick, tick, 2);
    assert.ok(error < (KNOWN_MISSES[scene] ?? 0.5), `${scene}: ${error} m`);
    assert.ok(scene in KNOWN_MISSES || objectError < 0.5, `${scene}: ${objectError} m`);
  }
});

Deno.test("a race that keeps the track still is as if nothing were in the way", async () => {
  const play = (scene, options) => playObjectScene(OBJECT_SCENES[scene], builtInTuning(), options);
  const clear = await play("ghost");
  for (const scene of ["explode", "wall", "heavy crate"]) {
    assert.deepEqual(await play(scene, { movingObjects: false }), clear);
    assert.ok((await play(scene)).kart[2] < clear.kart[2] - 3, scene);
  }
});

const crate = (place, more = "") =>
  `<object type="movable" model="cube.spm" shape="box" mass="30" xyz="${place}" ${more}/>`;

Deno.test("a stack is set down, falls when it is hit, and comes to rest the same way each time", async () => {
  const ends = [];
  while (ends.length < 2) {
    const race = await raceWith([crate("0.7 2.6 -80"), crate("0.7 1.2 -80")]);
    const heights = () => race.objects.loose.map(({ frame }) => +frame.origin.y.toFixed(1));
    assert.deepEqual(heights(), [0.5, 1.5]);
    race.karts[0].body.speed = 20;
    race.runUntil(20);
    assert.deepEqual([heights(), race.objects.awake.size], [[0.5, 0.5], 0]);
    assert.ok(race.objects.loose[0].frame.origin.z > -79.5);
    ends.push(race.objects.loose.map(({ matrix }) => matrix));
  }
  assert.deepEqual(ends[0], ends[1]);
});

Deno.test("an item is collected where its carrier has taken it", async () => {
  const race = await raceWith([
    `<object id="arm" model="cube.spm" xyz="0 9 -55">${
      curve("RotY", [[0, 0], [20, 360]])
    }</object>`,
    '<small-nitro x="0" y="0.3" z="-15" drop="false" attached="arm"/>',
  ]);
  const times = [];
  race.listen(({ type }) => type === "pickup" && times.push(race.clock));
  race.runUntil(15);
  assert.equal(times.length, 1);
  assertNear(times[0], 10, 0.1);
});

Deno.test("a driver can ask what will be in the way", async () => {
  const { objects } = await raceWith([OBJECT_SCENES.explode.line, crate("0 0.5 0", 'id="box"')]);
  const blocker = (z, seconds) => objects.blocks(new Vector(0, 0.5, z), 1, seconds)?.id;
  assert.deepEqual([blocker(-43, 0), blocker(-43, 2), blocker(1, 0), blocker(2, 0)], [
    undefined,
    "it",
    "box",
    undefined,
  ]);
});

Deno.test("no object leaves the range that is worked out for it", async () => {
  const { course } = await raceWith(CARRIERS);
  assert.equal(moversOf(course.track).length, 3);
  for (const mover of moversOf(course.track)) {
    for (let seconds = 0; seconds < 30; seconds += 0.07) {
      const corner = mover.frameAt(seconds).toWorld(new Vector(0.5, -0.5, 0.5));
      assert.ok(mover.canReach(corner, 1e-9), `${mover.instance.id} at ${seconds}`);
    }
  }
});
