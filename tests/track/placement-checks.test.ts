import assert from "node:assert/strict";
import { checkTrack } from "../../checks/track/check-track.ts";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { assertFinds, check } from "./assert-finds.ts";
import { spm } from "./meshes.ts";
import { changer, CHECKS, floor, loadYard, quadsXml, scene, wall } from "./yard.ts";

const BESIDE = [-15, 0.3, 50];

Deno.test("pits beside the road, and the demo's pit lane, have no fault", async () => {
  assert.deepEqual(
    check(await loadYard(), scene([changer(BESIDE), changer([-40, 0.3, 160], 3)])),
    [],
  );
  assert.deepEqual(checkTrack({ track: await loadTrack(demoTrackFiles()) }), {
    findings: [],
    leftOut: [],
  });
});

Deno.test("an item under the ground is lifted onto it", async () => {
  const lines = [changer([-15, -1, 50])];
  await assertFinds("item-no-ground", /1 m under the ground/, { lines, fixes: true });
  const below = [floor(-60, 0, 0, 100, -9)];
  await assertFinds("pit-other-level", /1 m under the ground, so it falls 8 m/, {
    lines,
    scenery: { "": below },
    fixes: true,
  });
  await assertFinds("pit-on-rescue", /out-of-bounds/, {
    lines,
    scenery: { "lava.png": below },
    fixes: true,
  });
});

Deno.test("a pit item that floats or falls far is put on the ground", async () => {
  await assertFinds("pit-floating", /4 m above/, {
    lines: [changer([-15, 4, 50], 2, ' drop="false"')],
    fixes: true,
  });
  await assertFinds("pit-other-level", /falls 100 m/, {
    lines: [changer([-15, 100, 50])],
    fixes: true,
  });
});

Deno.test("a pit item on a boost pad, a steep face or an invisible roof is reported", async () => {
  const lines = [changer([-15, 4.5, 50])];
  await assertFinds("pit-awkward-ground", /boost pad/, {
    lines,
    scenery: { "boost.png": [floor(-17, 48, -13, 52, 0.02)] },
  });
  await assertFinds("pit-awkward-ground", /too steep/, {
    lines,
    scenery: { "": [floor(-17, 48, -13, 52, 0, 4)] },
  });
  await assertFinds("pit-awkward-ground", /invisible roof/, {
    lines: [...lines, '<object model="roof.spm" interaction="physicsonly" shape="exact"/>'],
    files: { "roof.spm": spm({ "": [floor(-20, 40, -10, 60, 4)] }) },
    fixes: true,
  });
});

Deno.test("a pit item on the road or at its edge is reported, and one further out is not", async () => {
  await assertFinds("pit-on-road", /is on the main road/, { lines: [changer([2, 0.3, 50])] });
  await assertFinds("pit-on-road", /within 1\.1 m/, { lines: [changer([-7, 0.3, 50])] });
  assert.deepEqual(check(await loadYard(), scene([changer([-7.3, 0.3, 50])])), []);
});

Deno.test("an item on a rear grid slot, or on the grid only in reverse, names slot and direction", async () => {
  await assertFinds("item-on-grid", /banana is on grid slot 20 racing forwards/, {
    lines: ['<banana x="0.75" y="1" z="-30.75"/>'],
  });
  const lines = [changer([-0.75, 0.3, 2.25])];
  await assertFinds("item-on-grid", /grid slot 1 in reverse/, { lines });
  const oneWay = { "track.xml": '<track version="7"/>' };
  await assertFinds("pit-on-road", /main road/, { lines, files: oneWay });
});

Deno.test("a start position far above the ground is an error with a fix", async () => {
  const start = await assertFinds("start-no-ground", /slot 3 .* 40 m above/, {
    lines: ['<start position="2" x="0" y="40" z="-5"/>'],
    fixes: true,
  });
  assert.deepEqual([start.severity, start.line], ["error", 3]);
  await assertFinds("start-no-ground", /slots 1 to 20/, {
    lines: ['<default-start upwards-distance="30"/>'],
    fixes: true,
  });
});

Deno.test("the ground is looked for from half-way up the lowest and the tallest kart", async () => {
  const grid = (height) => [`<default-start upwards-distance="${height}"/>`];
  for (const height of [-0.35, 4.6]) {
    await assertFinds("start-no-ground", /slots 1 to 20/, { lines: grid(height) });
  }
  for (const height of [-0.28, 4.45]) {
    assert.deepEqual(check(await loadYard(), scene(grid(height))), []);
  }
});

Deno.test("the grid is lifted upwards even from a quad that is upside down", async () => {
  const quads = quadsXml().replace('p2="6 0 0" p3="-6 0 0"', 'p2="-6 0 0" p3="6 0 0"')
    .replace('p0="-6 0 -10" p1="6 0 -10"', 'p0="6 0 -10" p1="-6 0 -10"');
  const text = scene(['<default-start upwards-distance="1.1"/>']);
  const track = await loadYard({ "quads.xml": quads }, {}, {});
  assert.ok(buildCourse(track).gridPose(0).up[1] < 0);
  assert.deepEqual(check(track, text).filter(({ rule }) => rule === "start-no-ground"), []);
});

Deno.test("an arena or a soccer field has its written starts checked, and no grid from its quads", async () => {
  for (const kind of ["arena", "soccer"]) {
    await assertFinds("start-no-ground", /for slot 2 is 40 m above/, {
      lines: [
        '<start x="0" y="0.1" z="0"/>',
        '<start x="9" y="40" z="0"/>',
        '<default-start upwards-distance="30"/>',
      ],
      files: { "track.xml": `<track version="7" ${kind}="Y" reverse="Y"/>` },
      fixes: true,
    });
  }
});

Deno.test("a pit lane outside a check line names and draws the line, and the fix widens it", async () => {
  const lines = [changer([-15, 0.3, 98]), changer([-20, 0.3, 104], 3)];
  const oldForm = CHECKS.replace(
    'p1="-7 0 100" p2="7 0 100"',
    'p1="7 100" p2="-7 100" min-height="0"',
  );
  for (const checks of [CHECKS, oldForm]) {
    const finding = await assertFinds(
      "pit-misses-check",
      /soft changer and the medium changer passes outside check line 1, so that lap does not count/,
      { lines, checks, fixes: true },
    );
    assert.deepEqual([finding.check, finding.line, finding.outlines[0].length], [1, 7, 5]);
    assert.match(
      finding.fixed,
      checks === CHECKS ? /p1="-2\d[.\d]* 0 100" p2="7 0 100"/ : /p1="7 100" p2="-2\d[.\d]* 100"/,
    );
  }
});

Deno.test("a lane behind a barrier misses a check line that lies far from its changer", async () => {
  const scenery = { "": [wall(-9, 20, -9, 120)] };
  await assertFinds("pit-misses-check", /check line 1/, {
    lines: [changer([-13, 0.3, 70])],
    scenery,
    fixes: true,
  });
});

Deno.test("a pit lane outside the finish gets a lap line, or a wider one", async () => {
  const lines = [changer([-20, 0.3, 0])];
  const { fixed } = await assertFinds("pit-misses-finish", /lap line \(check 0\).*counts late/, {
    lines,
    fixes: true,
  });
  assert.match(
    fixed,
    /other-ids="0 3".*\n.*<check-line kind="lap" other-ids="1" .* same-group="0 3"\/>/,
  );
  const checks = /<checks>[^]*<\/checks>/.exec(fixed)[0].replace(/p1="-2[^"]*"/, 'p1="-9 0 0"');
  await assertFinds("pit-misses-finish", /lap line \(check 3\)/, { lines, checks, fixes: true });
});

Deno.test("a changer under the arc of a jump is missed, and one where karts have landed is not", async () => {
  const scenery = { "": [floor(-6, 130, 6, 140, 0, 3), wall(-6, 140, 6, 140)] };
  // In reverse the ramp is a wall.
  const files = { "track.xml": '<track version="7"/>' };
  const { outlines } = await assertFinds(
    "pit-under-jump",
    /racing forwards, karts at full speed fly over/,
    { lines: [changer([0, 0.3, 150])], scenery, files },
  );
  assert.ok(outlines[0].at(-1)[1] > 3);
  await assertFinds("pit-on-road", /main road/, {
    lines: [changer([0, 0.3, 175])],
    scenery,
    files,
  });
});

Deno.test("a changer under a bridge is not under a jump", async () => {
  const scenery = { "": [floor(-12, 110, -6, 130, 0, 3), floor(-12, 130, -6, 170, 3)] };
  assert.deepEqual(check(await loadYard({}, scenery), scene([changer([-9, 0.3, 150])])), []);
});

Deno.test("a changer on the road between a cannon and its target is missed", async () => {
  const cannon = `<cannon p1="-6 0 120" p2="6 0 120" target-p1="-6 0 180" target-p2="6 0 180">
    <curve speed="30"><point c="0 0 120" h2="0 9 130"/><point c="0 0 180" h1="0 9 170"/></curve></cannon>`;
  const checks = CHECKS.replace("</checks>", `${cannon}</checks>`);
  await assertFinds("pit-under-jump", /fly over it/, { lines: [changer([0, 0.3, 150])], checks });
});

Deno.test("a changer behind a wall or a moat is out of reach, unless there is a way round", async () => {
  const lines = [changer(BESIDE)];
  await assertFinds("pit-out-of-reach", /out of reach/, {
    lines,
    scenery: { "": [wall(-10, -150, -10, 250)] },
  });
  await assertFinds("pit-out-of-reach", /out of reach/, {
    lines,
    scenery: { "lava.png": [floor(-12, -150, -9, 250, 0.02)] },
  });
  assert.deepEqual(check(await loadYard({}, { "": [wall(-10, 30, -10, 70)] }), scene(lines)), []);
});

Deno.test("a changer on a ledge that karts cannot climb is out of reach, but not one on a low wall", async () => {
  const block = (x0, z0, x1, z1) => [
    floor(x0, z0, x1, z1, 0.6),
    ...[[x0, z0, x1, z0], [x1, z0, x1, z1], [x1, z1, x0, z1], [x0, z1, x0, z0]]
      .map((ends) => wall(...ends, 0.6)),
  ];
  const lines = [changer([-15, 0.9, 50])];
  const ledge = block(-20.5, 44.5, -9.5, 55.5);
  await assertFinds("pit-out-of-reach", /out of reach/, { lines, scenery: { "": ledge } });
  const ramp = floor(-20.5, 34.5, -9.5, 44.5, 0, 0.6);
  for (const faces of [[...ledge, ramp], block(-15.3, 44.5, -14.7, 55.5)]) {
    assert.deepEqual(check(await loadYard({}, { "": faces }), scene(lines)), []);
  }
});

Deno.test("a race longer than the tank needs a pump, and a pump just after a changer is noted", async () => {
  const track = await loadYard();
  const race = (laps) => ({ settings: { ...DEFAULT_RACE_SETTINGS, fuelMode: "on", laps } });
  assert.deepEqual(check(track, scene([changer(BESIDE)]), race(8)), []);
  assert.match(
    check(track, scene([changer(BESIDE)]), race(9))[0].message,
    /runs dry on lap 9 of 9/,
  );
  const [note] = check(track, scene([changer(BESIDE), changer([-15, 0.3, 60], 123)]), race(9));
  assert.match(note.message, /fuel pump is 10 m after the soft changer/);
});

Deno.test("the track's overlay entry is checked with its scene, and other entries are not", async () => {
  const track = await loadYard();
  const found = (entries, lines = []) =>
    check(track, scene(lines), {
      overlay: { file: "overlay.xml", text: `<overlay>${entries}</overlay>` },
    })
      .map(({ rule, origin }) => `${rule} ${origin}`);
  const entry = (name, line) => `<${name}>${line}</${name}>`;
  assert.deepEqual(
    found(entry("addon_yard", changer([0, 0.3, 50])) + entry("other", changer(BESIDE, 0))),
    ["pit-on-road overlay"],
  );
  assert.deepEqual(found(entry("addon_yard", changer(BESIDE)), [changer([-15, 0.3, 60])]), [
    "pits-in-both overlay",
  ]);
  assert.deepEqual(found(entry("addon_Yard", changer(BESIDE))), ["overlay-key overlay"]);
});

Deno.test("faults of the track's files are findings", async () => {
  await assertFinds("track-no-driveline", /laps are unavailable/, { files: { "quads.xml": null } });
  await assertFinds("track-file-broken", /Quad 0/, {
    files: { "quads.xml": "<quads><quad/></quads>" },
  });
  await assertFinds("track-no-driveline", /avoids the start line/, {
    files: { "graph.xml": '<graph><edge-loop from="0" to="79"/><edge from="9" to="5"/></graph>' },
  });
  await assertFinds("decimal-comma", /It needs "0\.5"/, {
    files: { "materials.xml": '<materials><material name="a" max-speed="0,5"/></materials>' },
  });
  await assertFinds("track-no-lap-check", /exits/, { checks: "" });
  await assertFinds("track-version", /is 5/, { files: { "track.xml": '<track version="5"/>' } });
  await assertFinds("track-no-main-model", /main\.spm/, {
    lines: [changer(BESIDE)],
    files: { "main.spm": null },
  });
  await assertFinds("object-left-out", /empty model name/, {
    lines: ['<object model=""/>'],
    fixes: true,
  });
  await assertFinds("item-attached", /“lift”/, { lines: [changer(BESIDE, 2, ' attached="lift"')] });
  await assertFinds("item-misplaced", /inside a library/, {
    lines: ['<library name="a"/>'],
    files: { "library/a/node.xml": "<scene><banana/></scene>" },
  });
});

Deno.test("syntax that the game misreads is found in every file of the track", async () => {
  const lines = ['<library name="a"/>'];
  const node = "library/a/node.xml";
  const cases = [
    [node, '<scene>\n<object type="sfx-emitter"></billboard></scene>', "xml-wrong-closing-tag"],
    [node, '<scene>\n<tyre-changer compound="2"/></scene>', "item-misplaced"],
    ["track.xml", '<track version="7"\nreverse=Y name="Yard"/>', "xml-unquoted"],
    ["materials.xml", '<materials>\n<material name="a"><material/></materials>', "xml-left-open"],
  ];
  for (const [file, text, rule] of cases) {
    const found = await assertFinds(rule, /game/, {
      lines,
      files: { [node]: "<scene/>", [file]: text },
    });
    assert.deepEqual([found.file, found.line, Boolean(found.fix)], [file, 2, file !== node]);
  }
});

Deno.test("a problem found on loading follows its line through later edits", async () => {
  const missing = '<library name="gone"/>';
  const track = await loadYard({ "scene.xml": scene([missing]) }, {}, {});
  assert.equal(check(track, scene([changer(BESIDE), missing]))[0].line, 4);
});

Deno.test("where ground may be missing, no item is blamed for it, and the report says so", async () => {
  const track = await loadYard({
    "scene.xml": scene(['<library name="bridge"/>', changer([-99, 0, 0])]),
  });
  const { findings, leftOut } = checkTrack({ track });
  assert.deepEqual(findings.map(({ rule }) => rule), ["pits-incomplete"]);
  assert.match(leftOut[0], /game's data are missing/);
});
