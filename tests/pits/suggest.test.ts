import { checkTrack } from "../../checks/track/check-track.ts";
import { suggestPits } from "../../checks/track/suggest-pits.ts";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { addItems } from "../../formats/track/item-edits.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { applyChanges } from "../../lib/text.ts";
import { distance } from "../../lib/vec3.ts";
import { groundOf } from "../../sim/pits/ground.ts";
import { provePits } from "../../sim/pits/proof.ts";
import { passesProof } from "../../sim/pits/verdict.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { runCli, temporaryFolder } from "../support/cli.ts";
import { installedTrack } from "../support/courses.ts";
import { sharedCsv, testWith } from "../support/needs.ts";
import { spm } from "../track/meshes.ts";
import { floor, loadYard, scene, writeYard } from "../track/yard.ts";
import assert from "node:assert/strict";

/** Ground under the yard's road, and none beside it. */
const NO_VERGES = {
  "main.spm": spm({
    "": [
      floor(-6, -106, 6, 206),
      floor(94, -106, 106, 206),
      floor(6, 194, 94, 206),
      floor(6, -106, 94, -94),
    ],
  }),
};

/** Writes the row to the scene, and puts that text through the checks and the proof afresh. */
function assertSound(track, { items: row }) {
  assert.deepEqual(row.map(({ compound }) => compound), [2, 3, 4, 123]);
  assert.ok(row.slice(0, 3).every(({ stopTime }) => stopTime >= 8 && stopTime <= 20));
  const text = applyChanges(track.sceneText, addItems(track.sceneText, { origin: "scene" }, row));
  const complaints = checkTrack({ track, scene: { file: "scene.xml", text } }).findings
    .filter(({ item, severity }) => item?.kind === "tyre-change" && severity !== "note");
  assert.deepEqual(complaints.map(({ message }) => message), []);
  const items = readSceneItems(text);
  for (const { path: _, ...proof } of provePits(track, items, { tuning: builtInTuning() })) {
    assert.ok(passesProof(proof, items), `${track.ident}: ${JSON.stringify(proof)}`);
  }
}

Deno.test("three different rows are suggested, the same each time, that pass checks and proof", async () => {
  const track = await loadYard();
  const { rows, reason } = suggestPits({ track });
  assert.deepEqual([rows.length, reason], [3, null]);
  for (const row of rows) assertSound(track, row);
  const [first, ...others] = rows.map(({ items }) => items[0].position);
  assert.ok(others.every((position) => distance(position, first) > 40));
  assert.deepEqual(suggestPits({ track }, { most: 1 }).rows, rows.slice(0, 1));
});

Deno.test("a suggestion leaves the pits that a track already has working", async () => {
  const track = await loadTrack(demoTrackFiles());
  assertSound(track, suggestPits({ track }, { most: 1 }).rows[0]);
});

Deno.test("a track with no room beside the road, or no driveline, gets the reason", async () => {
  for (
    const [files, reason] of [[NO_VERGES, /No ground beside the road/], [
      { "main.spm": null },
      /main model/,
    ], [
      { "quads.xml": null },
      /no driveline/,
    ]]
  ) {
    const found = suggestPits({ track: await loadYard(files) });
    assert.deepEqual(found.rows, []);
    assert.match(found.reason, reason);
  }
});

testWith(["game", "shared"], "every one of Debian's race tracks gets a sound row", async () => {
  for (const row of sharedCsv("game/track-figures.csv")) {
    const track = await installedTrack(Object.values(row)[0]);
    const { rows: [best], reason } = suggestPits({ track }, { most: 1 });
    assert.ok(best, `${track.ident}: ${reason}`);
    assert.ok(
      best.proofs.length >= 4 && best.proofs.every(({ reached, lapKept }) => reached && lapKept),
    );
  }
});

Deno.test("place --auto writes the best row and nothing else, or says why it cannot", async () => {
  using folder = temporaryFolder();
  const [open, narrow, out] = [
    await writeYard(folder.join("open")),
    await writeYard(folder.join("narrow"), NO_VERGES),
    folder.join("new.xml"),
  ];
  const placed = await runCli("place", open, "--auto", "--out", out, "--json");
  assert.equal(placed.code, 0);
  assert.deepEqual(placed.json.added.map(({ compound }) => compound), [2, 3, 4, 123]);
  assert.equal(Deno.readTextFileSync(out).replace(/^ *<tyre-change.*\n/gm, ""), scene());
  assert.equal(Deno.readTextFileSync(folder.join("open", "scene.xml")), scene());

  await runCli("place", open, "--auto");
  const again = await runCli("place", open, "--auto", "--json");
  assert.deepEqual([again.code, again.json.added], [0, []]);
  assert.equal(Deno.readTextFileSync(`${open}/scene.xml`), Deno.readTextFileSync(out));

  const refused = await runCli("place", narrow, "--auto", "--json");
  assert.deepEqual([refused.code, refused.json.added], [1, []]);
  assert.match(refused.json.reason, /No ground beside the road/);
  assert.equal((await runCli("place", open, "--auto", "--compound", "2")).code, 2);
});

// The mod's kart slid into the pond from (10, 16), whose face leans by only 20 degrees.
testWith(
  ["game"],
  "suggested pits and the ways to them keep off a bank that the game smooths",
  async () => {
    const track = await installedTrack("zengarden");
    const ground = groundOf(buildCourse(track));
    assert.deepEqual([[10, -1, 16], [7, 0.2, 16]].map((at) => ground.cellAt(...at).slippery), [
      true,
      false,
    ]);
    const [{ proofs }] = suggestPits({ track }, { most: 1 }).rows;
    const slippery = proofs.flatMap(({ path }) => path).filter((at) =>
      ground.cellAt(...at)?.slippery
    );
    assert.deepEqual(slippery, []);
  },
);
