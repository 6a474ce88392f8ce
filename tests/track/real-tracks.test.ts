import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkOverlay, checkSceneAlone } from "../../checks/track/check-texts.ts";
import { checkTrack } from "../../checks/track/check-track.ts";
import { triangleCount } from "../../formats/mesh/geometry.ts";
import { addItems, deleteItems, itemsAddedBy } from "../../formats/track/item-edits.ts";
import { existsInRaces, readSceneItems } from "../../formats/track/items.ts";
import { listKarts, loadKart } from "../../formats/track/karts.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { readXmlRoot } from "../../formats/xml/scan.ts";
import { decodeText, encodeLike } from "../../lib/encoding.ts";
import { applyChanges } from "../../lib/text.ts";
import { installedTrackFiles } from "../support/game.ts";
import { GAME, SHARED, sharedCsv, sharedText, testWith } from "../support/needs.ts";

const faults = ({ findings }) =>
  findings.filter(({ severity }) => severity !== "note").map(({ message }) => message);

const [WORN, NEW] = ["once their tyres are down to 50%", "even with new tyres and a long run-up"];
const FAILED_JUMPS = {
  cocoa_temple: [
    `Hypercar and monoposto karts do not make the jump at quad 183 racing forwards, ${WORN}.`,
    `Hypercar and monoposto karts do not make the jump at quad 183 in reverse, ${NEW}.`,
  ],
  stk_enterprise: [
    `Hypercar and monoposto karts do not make the jump at quad 147 racing forwards, ${WORN}.`,
    `Hypercar karts do not make the jump at quad 147 in reverse, ${NEW}.`,
    `Monoposto karts do not make the jump at quad 147 in reverse, ${WORN}.`,
  ],
};

function figuresOf(track) {
  const { model } = track.instances[0].levels[0];
  const items = readSceneItems(track.sceneText);
  const count = (kind) => items.filter((item) => item.kind === kind && existsInRaces(item)).length;
  const drawn = track.instances.filter(({ visible, onlyIn }) => visible && onlyIn !== "reverse");
  const { children } = readXmlRoot(track.sceneText, "scene.xml");
  return {
    quads: track.quadGraph.quads.length,
    reverse: Number(track.info.allowsReverse),
    default_laps: track.info.defaultLaps,
    checks: track.checks.length,
    item: count("item"),
    banana: count("banana"),
    small_nitro: count("small-nitro"),
    big_nitro: count("big-nitro"),
    tyre_change: count("tyre-change"),
    ctf_only_items: items.filter(({ ctf }) => ctf).length,
    static_objects: track.instances.filter(({ kind }) => kind === "static-object").length,
    objects: children.filter(({ name }) => name === "object").length,
    library_instances: children.filter(({ name }) => name === "library").length,
    main_model: model.location.path,
    main_buffers: model.buffers.length,
    main_vertices: model.buffers.reduce((sum, { positions }) => sum + positions.length / 3, 0),
    main_triangles: triangleCount(model),
    approx_drawn_meshes: drawn.length,
    approx_drawn_triangles: drawn.reduce(
      (sum, { levels }) => sum + triangleCount(levels[0].model),
      0,
    ),
  };
}

testWith(
  ["game", "shared"],
  "all 21 race tracks match their figures, and the checks find no fault",
  async () => {
    const rows = sharedCsv("game/track-figures.csv");
    assert.equal(rows.length, 21);
    for (const row of rows) {
      const track = await loadTrack(installedTrackFiles(row.track));
      assert.deepEqual({ ...row, ...figuresOf(track) }, row);
      const { bounds } = track.models[0];
      for (const end of ["min", "max"]) {
        [..."xyz"].forEach((axis, at) =>
          assert.ok(Math.abs(bounds[end][at] - row[`${end}_${axis}`]) <= 0.01, row.track)
        );
      }
      assert.deepEqual([track.problems, track.groundIsComplete], [[], true], row.track);
      const report = checkTrack({ track });
      const found = faults(report).map((message) => message.replace(/ [\d.]+ m jump/, " jump"));
      assert.deepEqual([found, report.leftOut], [FAILED_JUMPS[row.track] ?? [], []], row.track);
    }
  },
);

testWith(["game", "shared"], "the mod's own scenes and overlay have no fault either", async () => {
  for (const ident of ["hacienda", "olivermath"]) {
    const scene = { file: "scene.xml", text: sharedText(`samples/tracks/${ident}/scene.xml`) };
    assert.deepEqual(faults(checkSceneAlone(scene)), []);
    assert.deepEqual(
      faults(checkTrack({ track: await loadTrack(installedTrackFiles(ident)), scene })),
      [],
    );
  }
  const text = sharedText("samples/tracks/track_overlay_database.xml");
  assert.deepEqual(
    faults(checkOverlay({ file: "overlay.xml", text }, { installed: ["hacienda"] })),
    [],
  );
});

testWith(["game"], "a changer far below the quads that span a jump is missed", async () => {
  const track = await loadTrack(installedTrackFiles("ravenbridge_mansion"));
  const pit = { kind: "tyre-change", position: [158.8, -14.9, -317.7] };
  const text = applyChanges(track.sceneText, addItems(track.sceneText, { origin: "scene" }, [pit]));
  assert.match(
    faults(checkTrack({ track, scene: { file: "scene.xml", text } }))[0],
    /under a jump/,
  );
});

testWith(
  ["game", "shared"],
  "every real scene saves as it was opened, also after adding and deleting an item",
  () => {
    const scenes = [join(GAME, "tracks"), join(SHARED, "samples/tracks")].flatMap((folder) =>
      readdirSync(folder, { recursive: true }).filter((path) => path.endsWith("scene.xml")).map((
        path,
      ) => join(folder, path))
    );
    assert.equal(scenes.length, 43);
    for (const path of scenes) {
      const bytes = Deno.readFileSync(path);
      const text = decodeText(bytes);
      assert.deepEqual(encodeLike(bytes, text), bytes);
      const changes = addItems(text, { origin: "scene" }, [{
        kind: "banana",
        position: [1, 2, 3],
      }]);
      const saved = encodeLike(bytes, applyChanges(text, changes));
      const reopened = decodeText(saved);
      const added = itemsAddedBy(changes, readSceneItems(reopened));
      assert.equal(added.length, 1, path);
      assert.deepEqual(
        encodeLike(saved, applyChanges(reopened, deleteItems(reopened, added))),
        bytes,
        path,
      );
    }
  },
);

testWith(["game"], "every kart loads, and Tux has his size, class and wheels", async () => {
  const { game } = installedTrackFiles("hacienda");
  const karts = await Promise.all(
    (await listKarts(game)).map(({ ident }) => loadKart(game, ident)),
  );
  const tux = karts.find(({ ident }) => ident === "tux");
  assert.deepEqual(
    [tux.width.toFixed(2), tux.length.toFixed(2), tux.kartClass, tux.wheels.length],
    ["0.82", "1.44", "medium", 4],
  );
  assert.equal(Math.max(...karts.map(({ width }) => width)).toFixed(2), "1.12");
  await assert.rejects(loadKart(game, "nobody"), /karts\/nobody\/kart\.xml: The file is missing/);
});
