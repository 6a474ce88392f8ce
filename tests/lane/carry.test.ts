import assert from "node:assert/strict";
import { fingerprint } from "../../formats/installation.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { readRaceLayout } from "../../formats/track/race-layout.ts";
import { carry } from "../../lane/carry.ts";
import { wasDropped } from "../../lane/earlier.ts";
import { readLane } from "../../lane/description.ts";
import { laneItems } from "../../lane/plan.ts";
import { removeLane } from "../../lane/texts.ts";
import { encodeText } from "../../lib/encoding.ts";
import { readLastSave } from "../../server/last-save.ts";
import { saveFiles } from "../../server/safe-save.ts";
import { temporaryFolder } from "../support/cli.ts";
import { spm } from "../track/meshes.ts";
import { changer, CHECKS, floor, scene, wall, writeYard, yardFiles } from "../track/yard.ts";
import { savedAs, siteOf, textsWith } from "./site.ts";

const PITS = [changer([-10, 0.3, 30], 2, ' id="soft"'), changer([-10, 0.3, 45], 3)];
const yard = await siteOf();
const withScene = (text) => ({ ...yard.texts, scene: text });
const positionsIn = ({ texts }) => readSceneItems(texts.scene).map(({ position }) => position);

/** The yard exported again, `rise` metres higher and with its first quad cut in two. */
function exported(rise, files = {}, faces = []) {
  const quads = yard.texts.quads.replace(/(p\d="\S+) 0 /g, `$1 ${rise} `).replace(
    /<quad (p0="[^"]*" p1="[^"]*") (.*)/,
    `<quad $1 p2="6 ${rise} 5" p3="-6 ${rise} 5"/>\n<quad p0="0:3" p1="0:2" $2`,
  );
  return siteOf(yardFiles({
    "main.spm": spm({ "": [floor(-60, -150, 160, 250, rise), ...faces] }),
    "quads.xml": quads,
    "graph.xml": '<graph><edge-loop from="0" to="80"/></graph>',
    "scene.xml": scene([], CHECKS.replace(/(p\d="\S+) 0 /g, `$1 ${rise} `)),
    ...files,
  }));
}

Deno.test("a drop is noticed, but not the user's own deletions or moves", () => {
  const [pits, lane] = [withScene(scene(PITS)), textsWith(yard)];
  assert.ok(wasDropped(yard.texts, { saved: pits }));
  assert.ok(wasDropped(yard.texts, { saved: lane }));
  assert.ok(wasDropped({ ...lane, quads: yard.texts.quads }, { saved: yard.texts }));
  assert.ok(!wasDropped(lane, { saved: lane }));
  assert.ok(!wasDropped(withScene(scene([changer([-12, 0.3, 20])])), { saved: pits }));
  assert.ok(!wasDropped(yard.texts, { saved: yard.texts }));
});

Deno.test("pits come back as they were written, and only once", async () => {
  const saved = withScene(scene(PITS));
  const { texts, added, findings } = carry(yard, { saved });
  assert.deepEqual([added, findings], [[0, 1], []]);
  assert.ok(PITS.every((line) => texts.scene.includes(line)));
  const again = carry(await siteOf(savedAs(yard, texts)), { saved });
  assert.deepEqual([again.texts, again.added], [texts, []]);
});

Deno.test("pits are dropped again on ground that has risen or sunk", async () => {
  for (const rise of [2, -3]) {
    const site = await exported(rise);
    const carried = carry(site, { saved: withScene(scene(PITS)) });
    assert.deepEqual(positionsIn(carried).map(([, y]) => y), [rise + 0.3, rise + 0.3]);
    const again = carry(await siteOf(savedAs(site, carried.texts)), {
      saved: withScene(scene(PITS)),
    });
    assert.deepEqual(again.texts, carried.texts);
  }
});

Deno.test("a check line that a carried pit needs is widened again", () => {
  const { texts, findings } = carry(yard, { saved: withScene(scene([changer([-14, 0.3, 100])])) });
  assert.deepEqual(findings, []);
  assert.ok(readRaceLayout(texts.scene).checks[1].p1[0] < -14);
});

Deno.test("a lane is refitted and renumbered, with the stop times that its items had", async () => {
  const site = await exported(2);
  const lane = textsWith(yard);
  const saved = { ...lane, scene: lane.scene.replace('stop-time="8"', 'stop-time="14"') };
  const { texts, added, findings } = carry(site, { saved });
  assert.deepEqual([added.length, findings], [4, []]);
  assert.deepEqual(laneItems(texts.scene).map(({ stopTime }) => stopTime), [14, 8, 8, 5]);
  assert.ok(
    readLane(texts.lane).sections.every(({ heights }) =>
      heights.every((y) => Math.abs(y - 2.04) < 0.01)
    ),
  );
  assert.match(texts.graph, /<edge-line from="81"/);
  assert.match(texts.info, /time-pit-tyrechange/);
  assert.deepEqual(removeLane(texts), site.texts);
  const again = carry(await siteOf(savedAs(site, texts)), { saved: texts });
  assert.deepEqual([again.texts, again.added], [texts, []]);
});

Deno.test("what no longer fits is named, and not lost", async () => {
  const walled = await exported(0, {}, [wall(-20, 95, -6, 95)]);
  const lane = carry(walled, { saved: textsWith(yard) });
  assert.equal(lane.findings[0].rule, "lane-blocked");
  assert.notEqual(lane.texts.lane, null);
  const pit = carry(yard, { saved: withScene(scene([changer([-90, 0.3, 30])])) });
  assert.deepEqual([pit.added, pit.findings.map(({ severity }) => severity)], [[0], ["error"]]);
});

Deno.test("other edits to race data are repeated, and the export's own changes win", async () => {
  const item = (kind, id, x) => `<${kind} id="${id}" x="${x}" y="0.3" z="70"/>`;
  const base = withScene(
    scene([item("item", "a", 1), item("item", "b", 2), item("item", "c", 3), item("item", "d", 4)]),
  );
  const saved = withScene(
    scene([
      item("item", "a", -1),
      item("item", "c", -3),
      item("item", "d", 4),
      item("banana", "e", 5),
      PITS[0],
    ]),
  );
  const fresh = scene([item("item", "a", 1), item("item", "b", 2), item("item", "c", 3.5)]);
  const carried = carry(await siteOf(yardFiles({ "scene.xml": fresh })), { base, saved });
  assert.deepEqual(positionsIn(carried).map(([x]) => x), [-1, 3.5, 5, -10]);
  assert.deepEqual(carried.findings.map(({ rule, message }) => [rule, /“c”/.test(message)]), [[
    "not-carried",
    true,
  ]]);
});

Deno.test("without its description, a lane's items are carried as plain pits, and that is said", () => {
  const { texts, added, findings } = carry(yard, { saved: { ...textsWith(yard), lane: null } });
  assert.deepEqual([added.length, laneItems(texts.scene), findings[0].rule], [
    4,
    [],
    "not-carried",
  ]);
});

Deno.test("the last save keeps dropped pits through other saves, but not pits that were deleted", async () => {
  using home = temporaryFolder();
  const [backups, path] = [home.join("backups"), home.join("yard/scene.xml")];
  await writeYard(home.join("yard"));
  const save = async (text) => {
    const expected = await fingerprint(Deno.readFileSync(path));
    await saveFiles([{ path, bytes: encodeText(text), expected }], backups);
    return readLastSave(backups, path);
  };
  const kept = { saved: scene(PITS), base: scene() };
  assert.deepEqual(await save(scene(PITS)), kept);
  Deno.writeTextFileSync(path, scene(["<sun/>"]));
  assert.deepEqual(await save(scene(["<sun/>", "<banana/>"])), kept);
  await save(scene(PITS));
  assert.equal((await save(scene())).saved, scene());
});
