import assert from "node:assert/strict";
import * as fc from "fast-check";
import { loadTrack } from "../../formats/track/load-track.ts";
import { addLane, removeLane } from "../../lane/texts.ts";
import { lapChange, withLane } from "../../lane/track.ts";
import { buildCourse, racedCourses } from "../../sim/track/course.ts";
import { quadAt } from "../../sim/track/place.ts";
import { CHECKS, scene, yardFiles } from "../track/yard.ts";
import { AT_CHECK, AT_FINISH, fitOn, handlesFrom, savedAs, siteOf, textsWith } from "./site.ts";

const TIMES = { times: { driveThrough: 1.5, tyreChange: 8, refuel: 5 } };

async function trackWith(files, ...args) {
  const site = await siteOf(yardFiles(files));
  return loadTrack(savedAs(site, textsWith(site, ...args)));
}

Deno.test("the lane is a branch that computer karts ignore, in both directions, wherever it lies", async () => {
  const site = await siteOf();
  for (let from = -94; from <= 10; from += 4) {
    const { lane } = fitOn(site, handlesFrom(from));
    const track = withLane(site.track, addLane(site.texts, lane, site.course), lane);
    for (const { driveline, reverse } of racedCourses(track)) {
      const where = `from ${from}${reverse ? " in reverse" : ""}`;
      assert.equal(driveline?.mainLoop.length, 80, where);
      assert.ok(
        driveline.nodes.slice(80).every((node) =>
          node.aiIgnore && !node.invisible && node.normal[1] > 0.9
        ),
        where,
      );
      assert.ok(driveline.nodes.every(({ predecessors }) => predecessors.length > 0), where);
      const [inLane, onRoad] = [-12, 0].map((x) => quadAt(driveline, [x, 0.3, from + 45.5]));
      assert.ok(inLane.aiIgnore && Math.abs(inLane.distance - onRoad.distance) < 25, where);
    }
    assert.ok(lapChange(site.track, track) > 0 && lapChange(site.track, track) < 30);
  }
});

Deno.test("only the check line beside the lane is widened, and only at that end", async () => {
  const { checks } = await trackWith({});
  assert.deepEqual(checks.slice(1).map(({ p1, p2 }) => [p1[0], p2[0]]), [[-20.95, 7], [50, 150]]);
  const old = CHECKS.replace('p1="-7 0 100" p2="7 0 100"', 'p1="7 100" p2="-7 100" min-height="0"');
  const { p1, p2, upright } = (await trackWith({ "scene.xml": scene([], old) })).checks[1];
  assert.deepEqual([p1[0], p2[0], upright], [7, -20.95, true]);
});

Deno.test("past the finish the nearest lap line is widened, or one is added to the ring", async () => {
  const { checks } = await trackWith({}, AT_FINISH);
  assert.deepEqual(checks.map(({ otherIds }) => otherIds), [[1], [2], [0, 3], [1]]);
  assert.deepEqual([checks[3].kind, checks[3].p1[0], checks[0].sameGroup], ["lap", -21, [0, 3]]);
  const stub = (a, b) =>
    `<check-line kind="lap" other-ids="1" p1="${a} 0 0" p2="${b} 0 0" same-group="0 3 4"/>`;
  const stubs = CHECKS.replace("</checks>", `${stub(6, 8)}${stub(-8, -6)}</checks>`);
  const widened = await trackWith({ "scene.xml": scene([], stubs) }, AT_FINISH);
  assert.deepEqual(widened.checks.slice(3).map(({ p1, p2 }) => [p1[0], p2[0]]), [[6, 8], [
    -21,
    -3,
  ]]);
});

Deno.test("a track without graph.xml or materials.xml gets them, and loses them again", async () => {
  const site = await siteOf(yardFiles({ "graph.xml": null, "materials.xml": null }));
  const texts = textsWith(site);
  const { driveline } = buildCourse(await loadTrack(savedAs(site, texts)), { reverse: true });
  assert.equal(driveline.mainLoop.length, 80);
  assert.deepEqual(removeLane(texts), site.texts);
});

Deno.test("edges that the game only implies are written out where the branch would hide them", async () => {
  const track = await trackWith({ "graph.xml": '<graph><edge-line from="20" to="70"/></graph>' });
  assert.equal(buildCourse(track).driveline.mainLoop.length, 80);
});

Deno.test("removing a lane, however often it was moved, gives back every character", async () => {
  const site = await siteOf();
  const lanes = [AT_CHECK, AT_FINISH, handlesFrom(20, -15)].map((handles) =>
    fitOn(site, handles, TIMES).lane
  );
  const styles = [
    (text) => text,
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.replace(/>\s+</g, "><").trimEnd(),
    (text) => text.replaceAll('"', "'").replaceAll("/>", " />"),
    (text) => text.replace(/<\/\w+>\s*$/, "\t<!-- the end -->  $&"),
    (text) => text.replace(/<materials>[^]*/, "<materials />"),
    (text) => text.replace("<track name", '<track time-pit-refuel = "07" name'),
  ];
  const picks = (things) => fc.array(fc.constantFrom(...things), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(picks(styles), picks(lanes), (restyles, moves) => {
      const original = Object.fromEntries(
        Object.entries(site.texts).map((
          [role, text],
        ) => [role, text && restyles.reduce((done, style) => style(done), text)]),
      );
      const edited = moves.reduce((texts, lane) => addLane(texts, lane, site.course), original);
      assert.match(edited.info, /time-pit-drivethrough="1.5"/);
      assert.deepEqual(edited, addLane(original, moves.at(-1), site.course));
      assert.deepEqual(removeLane(edited), original);
    }),
    { seed: 14, numRuns: 60 },
  );
});

Deno.test("edits made while the lane was there stay when it goes", async () => {
  const site = await siteOf();
  const edit = (texts) => ({
    ...texts,
    info: texts.info.replace("Yard", "Garden"),
    scene: texts.scene.replace(/ p1="-(7|20.95) 0 100"/, ' p1="-30 0 100"')
      .replace("</scene>", '  <banana x="1" y="1" z="1"/>\n</scene>'),
  });
  assert.deepEqual(removeLane(edit(textsWith(site, AT_CHECK, TIMES))), edit(site.texts));
});

Deno.test("quads and checks that were added after the lane's are renumbered when it goes", async () => {
  const site = await siteOf();
  const extend = (texts) => {
    const [quad, check] = [
      texts.quads.split("<quad ").length - 1,
      texts.scene.split("<check-").length - 1,
    ];
    const corners = (n) => `<quad p0="${n}:3" p1="${n}:2" p2="30 0 40" p3="20 0 40"/>`;
    return {
      ...texts,
      quads: texts.quads.replace("</quads>", `${corners(2)}\n${corners(quad)}\n</quads>`),
      graph: texts.graph.replace(
        "</graph>",
        `<edge-line from="${quad}" to="${quad + 1}"/></graph>`,
      ),
      scene: texts.scene.replace(/other-ids="2"/, `other-ids="${check}"`)
        .replace(
          "</checks>",
          `  <check-sphere xyz="0 0 150" other-ids="2" same-group="${check}"/>\n  </checks>`,
        ),
    };
  };
  assert.deepEqual(removeLane(extend(textsWith(site, AT_FINISH))), extend(site.texts));
});

Deno.test("handles put down anywhere give a reason, or a track whose driveline the game can load", async () => {
  const site = await siteOf();
  const between = (min, max) => fc.integer({ min, max });
  const handle = fc.tuple(between(-40, 40), between(-3, 3), between(-130, 60));
  fc.assert(
    fc.property(fc.array(handle, { minLength: 3, maxLength: 6 }), (handles) => {
      const fit = fitOn(site, handles, { wall: "barriers" });
      if (typeof fit === "string") return;
      const texts = addLane(site.texts, fit.lane, site.course);
      for (const { driveline } of racedCourses(withLane(site.track, texts, fit.lane))) {
        assert.equal(driveline.mainLoop.length, 80);
        assert.ok(driveline.nodes.every(({ predecessors }) => predecessors.length > 0));
      }
      assert.deepEqual(removeLane(texts), site.texts);
    }),
    { seed: 14, numRuns: 60 },
  );
});
