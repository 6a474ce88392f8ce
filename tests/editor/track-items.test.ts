import assert from "node:assert/strict";
import { savedText } from "../../editor/documents.ts";
import { newDraft } from "../../editor/draft.ts";
import { openFile } from "../../editor/opening.ts";
import { groundInSight, rowPositions } from "../../editor/track/ground.ts";
import { itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemFilesOf } from "../../editor/track/item-files.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { isPitItem } from "../../formats/track/items.ts";
import { encodeText } from "../../lib/encoding.ts";
import { distance } from "../../lib/vec3.ts";
import { openTab, retype, showTrack } from "../support/workspace.ts";

const workspace = await openTab();
const { documents } = workspace;
const actions = itemActionsOf(workspace);
const { chooseDestination, confirmIdent } = itemFilesOf(workspace);
const { course, scenery } = trackOf(workspace);
const { items, overlayItems, sceneItems, select, selection } = itemsOf(workspace);

const SOFT = { kind: "tyre-change", compound: 2, position: [-14, 0.3, 40] };

function onDemoTrack(name, job) {
  Deno.test(name, async () => {
    await workspace.openDraft(newDraft("Test"));
    await showTrack(workspace);
    chooseDestination("scene");
    await job();
  });
}

function overlayFile(entries) {
  return { name: "overlay.xml", bytes: encodeText(`<overlay>\n${entries}</overlay>\n`) };
}

onDemoTrack("editing items reloads nothing, and undo restores the text", () => {
  const [before, count] = [course.value, items.value.length];
  actions.placeItems([SOFT]);
  actions.moveSelection([0, 0, 5]);
  actions.duplicateSelection();
  assert.equal(course.value, before);
  assert.deepEqual(items.value.slice(count).map(({ position }) => position[2]), [45, 48]);
  for (let step = 0; step < 3; step++) workspace.step("undo");
  assert.equal(documents.scene.value.text, savedText(documents.scene.value));
  assert.deepEqual(selection.value, []);
});

onDemoTrack("an edited grid shows at once, and edited scenery after a reload", async () => {
  const loaded = scenery.value;
  retype(workspace, "scene", /karts-per-row="\d+"/, 'karts-per-row="7"');
  assert.equal(course.value.track.startGrid.kartsPerRow, 7);
  assert.equal(scenery.value, loaded);

  retype(workspace, "scene", /<sun [^>]*>/, '<sun ambient="1 2 3"/>');
  await new Promise((resolve) => {
    const stop = scenery.subscribe((now) => now !== loaded && resolve(stop()));
  });
  assert.deepEqual(scenery.value.environment.ambient, [1, 2, 3]);
  assert.equal(course.value.track.startGrid.kartsPerRow, 7);
});

onDemoTrack("a moved item follows the ground over the hill", () => {
  const { mainLoop } = course.value.driveline;
  const [item] = actions.placeItems([{ ...SOFT, position: [0, 0.3, 0] }]);
  let at = item.landing.position;
  for (const { centre } of mainLoop.slice(0, -1)) {
    actions.moveSelection([centre[0] - at[0], 0, centre[2] - at[2]]);
    at = selection.value[0].landing.position;
    assert.ok(distance(at, centre) < 0.5, `${at} is not on the road at ${centre}`);
  }
});

onDemoTrack("a short drag still makes a row whose items are taken one at a time", () => {
  const row = rowPositions(course.value, [-14, 0, 40], [-14, 0, 42], 4);
  assert.deepEqual(row.map(([x, , z]) => [x, z]), [[-14, 40], [-14, 43], [-14, 46], [-14, 49]]);
});

onDemoTrack("the back of the ground, which is not drawn, cannot be picked", () => {
  assert.ok(groundInSight(course.value, [-14, 5, 40], [0, -1, 0]));
  assert.equal(groundInSight(course.value, [-14, -5, 40], [0, 1, 0]), null);
});

onDemoTrack("pits replace those of an overlay entry, whose other children stay", () => {
  const entry = '<addon_a>\n<tyre-change compound="9" x="1" z="1"/>\n<dt time="9"/>\n</addon_a>\n';
  openFile(workspace, "overlay", overlayFile(entry));
  confirmIdent("addon_a");
  actions.moveToFile("overlay", sceneItems.value.filter(isPitItem), overlayItems.value);
  assert.deepEqual(overlayItems.value.map(({ compound }) => compound), [2, 3, 4, 123]);
  assert.equal(sceneItems.value.filter(isPitItem).length, 0);
  assert.match(documents.overlay.value.text, /<dt time="9"\/>\n<\/addon_a>/);
});

onDemoTrack("a corrected ident takes new pits along, and restores the other track's entry", () => {
  const entry = '<addon_a>\n<banana x="1" y="1" z="1"/>\n</addon_a>\n';
  openFile(workspace, "overlay", overlayFile(entry));
  confirmIdent("addon_a");
  chooseDestination("overlay");
  actions.placeItems([SOFT]);
  confirmIdent("addon_b");
  assert.deepEqual(overlayItems.value.map(({ kind }) => kind), ["tyre-change"]);
  assert.ok(documents.overlay.value.text.startsWith(`<overlay>\n${entry}`));
});

onDemoTrack("pits placed before the game's overlay was opened are carried into it", () => {
  chooseDestination("overlay");
  actions.placeItems([SOFT]);
  openFile(workspace, "overlay", overlayFile("<addon_a/>\n"));
  assert.equal(overlayItems.value.length, 1);

  select(overlayItems.value);
  actions.deleteSelection();
  assert.equal(documents.overlay.value.text, "<overlay>\n<addon_a/>\n</overlay>\n");
});

onDemoTrack("a track's first pits follow the choice of file, and saved ones stay", () => {
  actions.keepPitsIn("overlay");
  assert.equal(overlayItems.value.length, 0);
  actions.placeItems([SOFT]);
  const pitsBefore = sceneItems.value.filter(isPitItem).length;
  actions.keepPitsIn("scene");
  assert.equal(overlayItems.value.length, 0);
  assert.equal(sceneItems.value.filter(isPitItem).length, pitsBefore + 1);
});
