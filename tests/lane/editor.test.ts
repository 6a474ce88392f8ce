import assert from "node:assert/strict";
import { droppedPitsOf } from "../../editor/lane/dropped-pits.ts";
import { laneEditorOf } from "../../editor/lane/lane-editor.ts";
import { laneTextsOf } from "../../editor/lane/texts.ts";
import { openFiles } from "../../editor/opening.ts";
import { savingOf } from "../../editor/saving.ts";
import { itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { bananasFor } from "../../lane/bananas.ts";
import { GENERATED_FILES } from "../../lane/names.ts";
import { isOfLane } from "../../lane/track.ts";
import { MemoryGame, openTab, picked, retype, showTrack, when } from "../support/workspace.ts";
import { changer, yardEntries } from "../track/yard.ts";
import { AT_CHECK, handlesFrom, siteOf } from "./site.ts";

const ONE_WAY = { "track.xml": '<track name="Yard" version="7"/>' };

async function installedYard() {
  const entries = [...await yardEntries(ONE_WAY)].filter(([, bytes]) => bytes.length > 0);
  return new MemoryGame(
    Object.fromEntries(entries.map(([path, is]) => [`track:yard/${path}`, is])),
  );
}

async function open(files) {
  const workspace = await openTab({ files });
  await showTrack(workspace, "yard");
  const editor = laneEditorOf(workspace);
  return {
    workspace,
    editor,
    async change(changed) {
      editor.change("Change the lane", changed);
      await when(() => editor.trial.value);
    },
    save: () => savingOf(workspace).save(workspace.unsaved.value),
  };
}

Deno.test("a lane is one step, is driven on at once, and is saved with its meshes, all or none", async () => {
  const files = await installedYard();
  const original = new Map(files.disk);
  const { workspace, change, save } = await open(files);
  await change({ handles: AT_CHECK });
  assert.equal(workspace.draft.value.undo.length, 1);
  assert.match(workspace.documents.info.value.text, /time-pit-refuel/);
  assert.ok(
    itemsOf(workspace).items.value.every(({ landing }) => isOfLane(landing.ground.instance)),
  );
  assert.ok(trackOf(workspace).course.value.driveline.nodes.at(-1).aiIgnore);

  files.failing = true;
  await assert.rejects(save());
  assert.deepEqual(files.disk, original);
  files.failing = false;
  await save();
  assert.ok(GENERATED_FILES.every((name) => files.disk.has(`track:yard/${name}`)));

  workspace.step("undo");
  assert.ok(!trackOf(workspace).scenery.value.instances.some(isOfLane));
  await save();
  assert.deepEqual(files.disk, original);
  await workspace.drafts.stored();
});

Deno.test("a saved lane can be moved and removed after reopening, with edits to its items kept", async () => {
  const files = await installedYard();
  const original = new Map(files.disk);
  const first = await open(files);
  await first.change({ handles: AT_CHECK });
  await first.save();

  const { workspace, editor, change, save } = await open(files);
  retype(workspace, "scene", 'stop-time="8"', 'stop-time="13"');
  assert.ok(editor.isOutOfStep.value);
  await change({ handles: handlesFrom(30) });
  assert.ok(!editor.isOutOfStep.value);
  const { items } = itemsOf(workspace);
  assert.deepEqual(items.value.map(({ stopTime }) => stopTime), [13, 8, 8, 5]);
  assert.equal(trackOf(workspace).scenery.value.instances.filter(isOfLane).length, 2);
  itemActionsOf(workspace).keepPitsIn("overlay");
  assert.ok(items.value.every(({ origin }) => origin === "scene"));

  editor.remove();
  await save();
  assert.deepEqual(files.disk, original);
  await Promise.all([first.workspace, workspace].map(({ drafts }) => drafts.stored()));
});

Deno.test("a track that is dropped again after an export is offered the pits of its earlier drop", async () => {
  const workspace = await openTab();
  const drop = async (more) => {
    const entries = [...await yardEntries({ ...ONE_WAY, ...more })];
    await openFiles(
      workspace,
      picked(Object.fromEntries(entries.map(([path, is]) => [`yard/${path}`, is]))),
    );
    await showTrack(workspace);
  };
  await drop();
  retype(workspace, "scene", "</scene>", `${changer([-10, 0.3, 30])}</scene>`);
  await drop({ "notes.txt": "A new export" });
  const { question, carrying, accept } = droppedPitsOf(workspace);
  await when(() => question.value);
  await carrying.start();
  accept(carrying.current.value);
  assert.match(laneTextsOf(workspace).texts.value.scene, /x="-10"/);
  assert.equal(question.value, null);
  await workspace.drafts.stored();
});

Deno.test("bananas go between the road and a row, once, and only where there is room", async () => {
  const { course } = await siteOf();
  const rowAt = (x) => [30, 37, 44].map((z) => [x, 0, z]);
  const places = bananasFor(course, rowAt(-12), []).map(({ position }) => position);
  assert.ok(places.length >= 5 && places.every(([x]) => x === -8.5));
  assert.deepEqual(bananasFor(course, rowAt(-12), places.map(([x, , z]) => [x, 0, z])), []);
  const tight = bananasFor(course, rowAt(-8), []).map(({ position }) => position);
  assert.ok(
    tight.every(([x, , z]) => x <= -7.3 && [30, 37, 44].every((pit) => Math.abs(z - pit) > 2)),
  );
});
