import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkSceneAlone } from "../../checks/track/check-texts.ts";
import { writeChecks } from "../../formats/track/check-edits.ts";
import { readRaceLayout } from "../../formats/track/race-layout.ts";
import { applyChanges } from "../../lib/text.ts";
import { relinked, ringOf } from "../../sim/track/check-ring.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { assertFinds, check } from "./assert-finds.ts";
import { spm } from "./meshes.ts";
import { changer, CHECKS, floor, loadYard, quadsXml, scene, wall } from "./yard.ts";

const ONE_WAY = { "track.xml": '<track version="7"/>' };
const rulesOf = (findings) => findings.map(({ rule }) => rule);
const edited = (from, to) => CHECKS.replace(from, to);

/** The findings of a scene, and what is left after the fix of the first. */
async function findAndFix(checks, files) {
  const text = scene([], checks);
  const track = await loadYard({ "scene.xml": text, ...files }, {}, {});
  const findings = check(track, text);
  const fixed = applyChanges(text, findings[0].fix?.changes ?? []);
  return { findings, fixed, left: rulesOf(check(track, fixed)) };
}

/** Quads 80 and 81 leave the road at z = 80 and rejoin it at z = 120, 30 m to the left of line 1. */
function withBranch(flags = "") {
  const branch = `<quad p0="-6 0 80" p1="6 0 80" p2="-24 0 100" p3="-36 0 100" ${flags}/>
    <quad p0="-36 0 100" p1="-24 0 100" p2="6 0 120" p3="-6 0 120"/>`;
  return {
    "quads.xml": quadsXml().replace("</quads>", `${branch}</quads>`),
    "graph.xml": `<graph><edge-loop from="0" to="79"/>
      <edge from="7" to="80"/><edge-line from="80" to="81"/><edge from="81" to="12"/></graph>`,
  };
}

Deno.test("a ring that breaks is an error, drawn, and its fix changes only the wrong link", async () => {
  for (
    const [from, to, message] of [
      ['other-ids="1"', 'other-ids=""', /after the lap check.*needs other-ids="1"/],
      ['other-ids="2"', 'other-ids="1"', /after check line 1.*needs other-ids="2"/],
      ['same-group="1"', 'same-group="1 2"', /needs same-group="1"/],
      ['kind="lap"', 'kind="lap" active="false"', /on at the start/],
    ]
  ) {
    const checks = edited(from, to);
    const found = await assertFinds("lap-ring-broken", message, { checks, fixes: true });
    assert.equal(found.fixed, scene());
    assert.ok(found.outlines.length >= 2 && found.position);
  }
});

Deno.test("the ring is drawn along the road, with a gap where it breaks", async () => {
  const checks = edited('other-ids="2"', 'other-ids="1"');
  const { outlines } = await assertFinds("lap-ring-broken", /line 1/, { checks });
  const passes = (x, z) => outlines.flat().some((at) => Math.hypot(at[0] - x, at[2] - z) < 6);
  assert.deepEqual([passes(0, 50), passes(50, 200), passes(50, -100)], [true, false, true]);
});

Deno.test("a ring that breaks only in reverse says so", async () => {
  const checks = edited('same-group="2"', 'same-group="1 2"');
  await assertFinds("lap-ring-broken", /karts in reverse never finish/, { checks, fixes: true });
  assert.deepEqual(check(await loadYard(ONE_WAY), scene([], checks)), []);
});

Deno.test("checks linked against the order of the road count a lap every other time round", async () => {
  const checks = CHECKS.replace(/other-ids="(\d)"/g, (_, id) => `other-ids="${(+id + 1) % 3}"`);
  await assertFinds("lap-miscounted", /only every 2 times round/, { checks, fixes: true });
});

Deno.test("a line that the ring leaves out is a warning, since it misplaces rescues", async () => {
  const checks = edited('other-ids="1"', 'other-ids="2"');
  await assertFinds("check-never-on", /switches check line 1 on/, { checks, fixes: true });
});

Deno.test("a check that does not exist, or is no check, is an error even in a scene alone", async () => {
  for (
    const [from, to, rule] of [
      ['other-ids="2"', 'other-ids="2 17"', "check-no-such"],
      ['same-group="1"', 'same-group="1 -1"', "check-no-such"],
      ["<check-line", "<checkline", "check-unknown"],
    ]
  ) {
    const { findings, fixed } = await findAndFix(edited(from, to));
    assert.deepEqual([findings[0].rule, fixed], [rule, scene()]);
    const alone = checkSceneAlone({ file: "scene.xml", text: scene([], edited(from, to)) });
    assert.ok(rulesOf(alone.findings).includes(rule));
  }
});

Deno.test("a missing check is only a warning where the game follows it off the road alone", async () => {
  const beside = (lists) =>
    edited("</checks>", `<check-line kind="lap" p1="8 0 0" p2="11 0 0" ${lists}/></checks>`);
  for (
    const [lists, files, rule] of [
      ['same-group="0 9"', {}, "check-no-such-aside"],
      ['other-ids="1 9"', ONE_WAY, "check-no-such-aside"],
      ['other-ids="1 9"', {}, "check-no-such"],
    ]
  ) {
    await assertFinds(rule, /names check 9/, { checks: beside(lists), files, fixes: true });
  }
});

Deno.test("an unknown element after the last check is an error only if a link needs it", async () => {
  const last = (element, checks = CHECKS) => checks.replace("</checks>", `${element}</checks>`);
  await assertFinds("check-ignored", /leaves it out/, { checks: last("<note/>"), fixes: true });
  const lapLine = '<note/><check-line kind="lap" p1="8 0 0" p2="11 0 0"/>';
  await assertFinds("check-ignored", /leaves it out/, { checks: last(lapLine), fixes: true });
  const namesIt = edited('same-group="0"', 'same-group="0 3"');
  for (const checks of [last('<note other-ids="1"/>'), last("<note/>", namesIt)]) {
    await assertFinds("check-unknown", /out of step/, { checks });
  }
});

Deno.test("what the game misreads in a check is named, and is an error if laps fail by it", async () => {
  for (
    const [from, to, error] of [
      ['other-ids="2"', 'other-ids="2,"', "lap-ring-broken"],
      ['kind="activate"', 'kind="Activate"', undefined],
      ['p1="-7 0 100" p2="7 0 100"', 'p1="-7 100" p2="7 100"', "check-misses-road"],
      ['p1="-7 0 100" p2="7 0 100"', 'p1="-7,5 100" p2="7 100" min-height="0"', undefined],
    ]
  ) {
    const { findings } = await findAndFix(edited(from, to));
    assert.ok(rulesOf(findings).includes("check-misread"), to);
    assert.equal(findings.find(({ severity }) => severity === "error")?.rule, error, to);
  }
});

Deno.test("a line beside, over or under the road is made to span it", async () => {
  for (
    const ends of [
      'p1="8 0 100" p2="20 0 100"',
      'p1="-0.3 0 100" p2="7 0 100"',
      'p1="-7 3 100" p2="7 3 100"',
      'p1="-7 100" p2="7 100" min-height="-9"',
      'p1="20 0 90" p2="20 0 110"',
    ]
  ) {
    const checks = edited('p1="-7 0 100" p2="7 0 100"', ends);
    const found = await assertFinds("check-misses-road", /check line 1/, { checks, fixes: true });
    assert.equal(found.check, 1);
  }
});

Deno.test("a gap at a side of the road that the computer avoids is a warning", async () => {
  const checks = edited('p2="7 0 100"', 'p2="3 0 100"');
  await assertFinds("lap-lost", /on the right of the road/, { checks, fixes: true });
});

Deno.test("a line that misses the middle of the road is a warning if the computer crosses it", async () => {
  const inCorner = (ends) => edited('p1="-7 0 100" p2="7 0 100"', ends);
  const inside = inCorner('p1="0.5 0 199.5" p2="12 0 188"');
  await assertFinds("lap-lost", /check line 1/, { checks: inside });
  const outside = inCorner('p1="-1 0 201" p2="-12 0 212"');
  await assertFinds("check-misses-road", /check line 1/, { checks: outside });
});

Deno.test("a branch that passes by a line is an error, or a warning if only players take it", async () => {
  const message = /take the branch at quad 80/;
  await assertFinds("check-misses-road", message, { files: withBranch(), fixes: true });
  const files = { ...withBranch('ai-ignore="yes"'), ...ONE_WAY };
  await assertFinds("lap-lost", message, { files, fixes: true });
});

Deno.test("lines on parallel branches are one group of the ring", async () => {
  const checks = edited(
    "</checks>",
    '<check-line kind="activate" p1="-40 0 99" p2="-20 0 99"/></checks>',
  );
  const course = buildCourse(await loadYard({ ...withBranch(), "scene.xml": scene([], checks) }));
  assert.deepEqual(ringOf(course, course.driveline).map((ids) => ids.toSorted()), [[0], [1, 3], [
    2,
  ]]);
  await assertFinds("lap-ring-broken", /branch/, { checks, files: withBranch(), fixes: true });
});

Deno.test("a track without lines, or without any check, is offered a ring", async () => {
  const alone = await findAndFix('<checks><check-lap kind="lap"/></checks>');
  assert.deepEqual([rulesOf(alone.findings), alone.left], [
    ["lap-ring-broken", "lap-can-be-cut"],
    [],
  ]);
  assert.equal(alone.findings[1].fix.label, "Add 3 check lines");
  assert.equal(alone.findings[1].outlines.length, 3);
  const none = await findAndFix("", withBranch());
  assert.deepEqual([rulesOf(none.findings), none.left], [["track-no-lap-check"], []]);
});

Deno.test("however the checks are linked, linking them in order leaves nothing to find", async () => {
  const track = await loadYard();
  const ids = fc.uniqueArray(fc.nat(2));
  const link = fc.record({ otherIds: ids, sameGroup: ids, active: fc.boolean() });
  fc.assert(
    fc.property(fc.tuple(link, link, link), (links) => {
      const checks = track.checks.map((one, at) => ({ ...one, ...links[at] }));
      const broken = applyChanges(scene(), writeChecks(scene(), checks));
      assert.deepEqual(readRaceLayout(broken).checks, checks);
      const course = buildCourse({ ...track, checks });
      const mended = applyChanges(broken, writeChecks(broken, relinked(course, course.driveline)));
      assert.deepEqual(check(track, mended), []);
    }),
    { seed: 13, numRuns: 40 },
  );
});

Deno.test("the edges that the game adds to an open loop are drawn, and in reverse it crashes", async () => {
  const graph = { "graph.xml": '<graph>\n<edge-line from="0" to="79"/></graph>' };
  const files = { ...graph, ...ONE_WAY };
  const found = await assertFinds("graph-edges-added", /of its own: 79 to 0/, { files });
  assert.deepEqual([found.file, found.line], ["graph.xml", 2]);
  assert.deepEqual(found.outlines, [[[0, 1, -5], [0, 1, 5]]]);
  const both = check(await loadYard(graph), scene());
  assert.deepEqual(rulesOf(both), ["graph-no-way-in", "graph-edges-added"]);
  const missing = check(await loadYard({ "graph.xml": null }), scene());
  assert.deepEqual(rulesOf(missing), ["graph-no-way-in", "track-no-graph"]);
});

Deno.test("quads far from the road's height are named as the cause, and not the grid", async () => {
  for (const [y, message] of [[-12, /12 m below the road/], [3, /3 m above the road/]]) {
    const files = { "quads.xml": quadsXml().replace(/="(\S+) 0 /g, `="$1 ${y} `) };
    assert.equal((await assertFinds("quads-off-road", message, { files })).file, "quads.xml");
  }
});

Deno.test("a barrier across the whole road is an error, and one with a gap or that moves is not", async () => {
  const files = (faces, more = "") => ({
    "library/fence/node.xml": `<scene><object model="fence.spm" shape="exact" ${more}/></scene>`,
    "library/fence/fence.spm": spm({ "": faces }),
  });
  const lines = ['<library name="fence" id="gate"/>'];
  const across = [wall(-7, 40, 7, 40, 1)];
  for (
    const faces of [across, [wall(-7, 35, 7, 47)], [wall(-7, 40, -0.1, 40), wall(0.1, 40, 7, 40)]]
  ) {
    const found = await assertFinds("road-blocked", /“gate” stands/, {
      lines,
      files: files(faces),
    });
    assert.deepEqual([found.file, found.line], ["scene.xml", 3]);
  }
  // Players can weave through a chicane, but the computer keeps to the middle.
  const chicane = files([wall(-7, 40, 3, 40), wall(-3, 46, 7, 46)]);
  await assertFinds("driver-stuck", /runs into a wall/, { lines, files: chicane });
  for (
    const open of [
      files([wall(-7, 40, -2, 40)]),
      files(across, 'type="movable" mass="1"'),
      files([floor(-7, 40, 7, 50, 0, 1), floor(-7, 50, 7, 60, 1, 0)]),
    ]
  ) {
    const text = scene(lines);
    assert.deepEqual(check(await loadYard({ ...open, "scene.xml": text }, {}, {}), text), []);
  }
});

Deno.test("a grid without spacing is spaced out", async () => {
  for (
    const [spacing, rule] of [
      ['forwards-distance="0.1"', "start-crowded"],
      ['forwards-distance="0"', "start-stacked"],
      ['forwards-distance="0" sidewards-distance="0"', "start-stacked"],
    ]
  ) {
    const lines = [`<default-start ${spacing}/>`];
    await assertFinds(rule, /inside each other/, { lines, fixes: true });
  }
});

Deno.test("missing music and screenshot, and a misspelt material attribute, are located", async () => {
  const files = {
    "track.xml": '<track version="7"\nmusic="here.music gone.music"\nscreenshot="gone.png"/>',
    "materials.xml":
      '<materials>\n<material name="a" backface-culling="N"\nmax_sped="1"/></materials>',
  };
  const findings = check(await loadYard(files, {}, { "music/here.music": "" }), scene());
  assert.deepEqual(findings.map(({ file, line, message }) => `${file}:${line} ${message}`), [
    "materials.xml:3 The game ignores “max_sped” on a material. The name is max-speed.",
    "track.xml:2 The music “gone.music” was not found.",
    "track.xml:3 The screenshot “gone.png” was not found.",
  ]);
});

Deno.test("a library that the game lacks too leaves the checks of the ground running", async () => {
  const text = scene(['<library name="gone"/>', changer([-99, 0, 0])]);
  const findings = check(await loadYard({ "scene.xml": text }, {}, {}), text);
  assert.deepEqual(rulesOf(findings), ["item-no-ground", "object-left-out"]);
});

Deno.test("a driveline into the main model is an error only where a driver does not get by", async () => {
  const findingsWith = async (face) => check(await loadYard(ONE_WAY, { "": [face] }, {}), scene());
  const walled = await findingsWith(wall(-60, 40, 60, 40));
  assert.deepEqual(rulesOf(walled), ["driver-stuck", "way-blocked"]);
  assert.deepEqual([walled[0].file, walled[0].line], ["quads.xml", 6]);
  assert.deepEqual(await findingsWith(wall(-1, 40, 0.5, 50)), []);
});
