import assert from "node:assert/strict";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { readLane, writeLane } from "../../lane/description.ts";
import { laneItems } from "../../lane/plan.ts";
import { suggestLanes } from "../../lane/suggest.ts";
import { pointOn } from "../../lane/surface.ts";
import { addLane } from "../../lane/texts.ts";
import { tintFrom } from "../../lane/tint.ts";
import { isOfLane } from "../../lane/track.ts";
import { laidOut, tryLane } from "../../lane/trial.ts";
import { channelsOf } from "../../lib/colour.ts";
import { Picture } from "../../lib/picture.ts";
import { InputError } from "../../lib/problem.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { driveIn } from "../../sim/pits/proof.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { assertNear } from "../support/assert-near.ts";
import { spm } from "../track/meshes.ts";
import { floor, wall, yardFiles } from "../track/yard.ts";
import { AT_CHECK, AT_FINISH, fitOn, handlesFrom, savedAs, siteOf, textsWith } from "./site.ts";

const DOWN = [0, -1, 0];
const FIXTURE = Deno.readTextFileSync(new URL("../fixtures/lane-v1.txt", import.meta.url));
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

/** The yard with other ground left of x = -7. */
function yardBeside(faces, files = {}) {
  const road = floor(-7, -150, 160, 250);
  return yardFiles({ "main.spm": spm({ "": [road], ...faces }), ...files });
}

async function savedCourse(site, ...args) {
  return buildCourse(await loadTrack(savedAs(site, textsWith(site, ...args))));
}

Deno.test("a lane over slow, rolling ground is fast all over, and joins the road with no step", async () => {
  const height = (z) => 0.15 * Math.sin(z / 4) - 0.15;
  const mud = Array.from({ length: 60 }, (_, n) => 40 + 2 * n).map((z) => [
    [-9, height(z), z],
    [-7, 0, z],
    [-7, 0, z + 2],
    [-9, height(z + 2), z + 2],
  ]).flatMap((bank) => [bank, floor(-30, bank[0][2], -9, bank[3][2], bank[0][1], bank[3][1])]);
  const site = await siteOf(yardBeside({ "mud.png": mud }, {
    "mud.png": "",
    "materials.xml": '<materials><material name="mud.png" max-speed="0.4"/></materials>',
  }));
  const { lane, findings } = fitOn(site);
  assert.deepEqual(findings, []);
  const course = await savedCourse(site);
  for (const section of lane.sections.slice(1, -1)) {
    for (const share of [0.05, 0.3, 0.55, 0.95]) {
      const [x, y, z] = pointOn(section, share);
      const { surface, instance, position } = course.castRay([x, 2, z], DOWN);
      assert.ok(surface.maxSpeed === 1 && isOfLane(instance), `at ${x}, ${z}`);
      assert.ok(Math.abs(position[1] - y) < 0.02 && y < 0.1);
    }
  }
  const heights = Array.from({ length: 40 }, (_, n) => course.castRay([-5 - n / 20, 2, 60], DOWN))
    .map(({ position }) => position[1]);
  assert.ok(heights.every((y, n) => Math.abs(y - (heights[n - 1] ?? 0)) < 0.01));
});

Deno.test("over a drop the lane is a deck, with a wall that keeps karts on it", async () => {
  const site = await siteOf(yardBeside({ "lava.png": [floor(-60, 0, -7, 200, -6)] }));
  assert.deepEqual(fitOn(site, handlesFrom(50, -9)).findings, []);
  const course = await savedCourse(site, handlesFrom(50, -9));
  assert.ok(course.castRay([-11, 2, 95], DOWN).position[1] > -0.6);
  assert.ok(course.castRay([-10, 0, 95], [-1, 0, 0], { reach: 3 }));
});

Deno.test("a wall towards the road is there only when asked for, and leaves the ends open", async () => {
  const site = await siteOf();
  const blocked = (course, z) => course.castRay([-5, 0.4, z], [-1, 0, 0], { reach: 9 }) !== null;
  const along = (course) => Array.from({ length: 90 }, (_, n) => blocked(course, 50.5 + n));
  assert.ok(!along(await savedCourse(site)).includes(true));
  const walled = along(await savedCourse(site, AT_CHECK, { wall: "wall" }));
  assert.ok(walled.slice(30, 60).every(Boolean));
  assert.ok(![...walled.slice(0, 18), ...walled.slice(72)].includes(true));
  const barriers = along(await savedCourse(site, AT_CHECK, { wall: "barriers" })).slice(30, 60);
  assert.ok(barriers.includes(true) && barriers.includes(false));
});

Deno.test("what is in the way is named, with its place", async () => {
  const post = fitOn(await siteOf(yardFiles({}, { "": [wall(-13, 90.3, -11, 90.3)] })));
  assert.deepEqual(rulesOf(post), ["lane-blocked"]);
  assert.ok(Math.abs(post.findings[0].position[2] - 90) < 1.5);
  const site = await siteOf();
  const short = [[-6, 0, 50], [-11, 0, 58], [-6, 0, 66]];
  assert.ok(rulesOf(fitOn(site, short)).includes("lane-no-room"));
  const back = AT_CHECK.toSpliced(2, 0, [0, 0, 85], [0, 0, 105]);
  assert.ok(
    rulesOf(fitOn(site, [...back.slice(0, 2), [-30, 0, 72], ...back.slice(2)])).includes(
      "lane-on-road",
    ),
  );
  assert.match(fitOn(site, [[-6, 0, 50], [0, 0, 70], [-6, 0, 90]]), /leave the road/);
  assert.match(fitOn(site, [[-6, 0, 0], [-200, 0, 70], [-6, 0, 90]]), /at most 300 m/);
});

Deno.test("handles may be given backwards, and the ends anywhere near the road", async () => {
  const site = await siteOf();
  const rough = [[-1, 0, 140], ...AT_CHECK.slice(1, 3).reverse(), [-9, 0, 50]];
  assert.deepEqual(fitOn(site, rough), fitOn(site));
});

Deno.test("each box is driven to in both directions with the lap kept, past a check and the finish", async () => {
  const site = await siteOf();
  for (const handles of [AT_CHECK, AT_FINISH]) {
    const { proofs, failure, lane, stopCost } = tryLane(site, fitOn(site, handles).lane);
    assert.equal(failure, null);
    assert.equal(proofs.filter(({ lapKept }) => lapKept).length, 8);
    const { driveThrough, tyreChange, refuel } = lane.plan.times;
    assert.ok(Math.abs(tyreChange - 8) < 1 && Math.abs(refuel - 5) < 1);
    // The game's computer karts stop on the road, here for the nearest whole second.
    const seconds = Math.round(driveThrough + tyreChange);
    const onRoad = { kind: "tyre-change", compound: 3, stopTime: seconds, position: [0, 0.3, -80] };
    const planner = new PitPlanner(site.course, [onRoad]);
    const { timeLost } = driveIn(planner, 0, { tuning: builtInTuning() }, {});
    assertNear(timeLost + driveThrough + tyreChange - seconds, stopCost, 0.3);
  }
});

Deno.test("the track that is simulated is the one that the saved files load as", async () => {
  const site = await siteOf();
  const { lane } = fitOn(site);
  const loaded = await loadTrack(savedAs(site, addLane(site.texts, lane, site.course)));
  const made = laidOut(site, lane);
  const shapeOf = ({ instances, checks, quadGraph }) => [
    checks,
    quadGraph,
    instances.map(({ id, collision, levels }) => [id, collision, levels]),
  ];
  assert.deepEqual(loaded.problems, []);
  assert.deepEqual(shapeOf(made), shapeOf(loaded));
  const course = buildCourse(loaded);
  assert.ok(
    laneItems(loaded.sceneText).every((item) => isOfLane(course.dropItem(item).ground.instance)),
  );
});

Deno.test("there is a sign before the entry for each direction that is raced", async () => {
  const signs = async (reverse) => {
    const site = await siteOf(
      yardFiles({ "track.xml": `<track version="7" reverse="${reverse}"/>` }),
    );
    return fitOn(site).lane.signs.map(({ foot: [x, , z] }) => [x < -6, z < 50, z > 140]);
  };
  assert.deepEqual(await signs("N"), [[true, true, false]]);
  assert.deepEqual(await signs("Y"), [[true, true, false], [true, false, true]]);
});

Deno.test("the suggester says why a walled-in road gets no lane", async () => {
  const ring = (out) => {
    const [x0, z0, x1, z1] = [-out, -100 - out, 100 + out, 200 + out];
    return [wall(x0, z0, x0, z1), wall(x0, z1, x1, z1), wall(x1, z1, x1, z0), wall(x1, z0, x0, z0)];
  };
  const { lanes, reason } = suggestLanes(
    await siteOf(yardFiles({}, { "": [...ring(7), ...ring(-7)] })),
  );
  assert.deepEqual(lanes, []);
  assert.match(reason, /walls/);
});

Deno.test("the surface takes on the road's tone, or stays asphalt if that cannot be read", () => {
  const sand = new Picture(8, 8, () => 0xc08030).toPng();
  const [[red, , blue], [grey, , alike]] = [sand, sand.slice(0, 30)].map(tintFrom).map(channelsOf);
  assert.ok(red > blue + 60 && Math.abs(grey - alike) < 15);
});

Deno.test("a description of version 1 opens whole, and a damaged one is refused by name", () => {
  const lane = readLane(FIXTURE);
  assert.deepEqual(lane.plan.boxes.map(({ letter }) => letter), ["S", "M", "H", "F"]);
  assert.deepEqual(JSON.parse(writeLane(lane)), JSON.parse(FIXTURE));
  for (const damaged of [{ version: 2 }, { sections: [] }, { boxSections: [1, 2, 3, 500] }]) {
    const text = JSON.stringify({ ...lane, ...damaged });
    assert.throws(
      () => readLane(text),
      (error) => error instanceof InputError && /^pitwall-lane.json/.test(error.message),
    );
  }
});
