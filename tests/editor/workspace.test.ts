import assert from "node:assert/strict";
import { builtInDocument, bytesOf } from "../../editor/documents.ts";
import { contentsOf, DEMO } from "../../editor/draft.ts";
import { eventOf } from "../../editor/event.ts";
import { SaveConflict } from "../../editor/game-files.ts";
import { KINDS } from "../../editor/kinds.ts";
import { openFile, openFiles } from "../../editor/opening.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { savingOf } from "../../editor/saving.ts";
import { studyOf } from "../../editor/study.ts";
import { itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemFilesOf } from "../../editor/track/item-files.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { encodeText } from "../../lib/encoding.ts";
import {
  close,
  MemoryBrowser,
  MemoryGame,
  openTab,
  picked,
  reloaded,
  retype,
  showTrack,
} from "../support/workspace.ts";

const SCENE = '<scene>\n  <banana x="1" y="1" z="1"/>\n</scene>\n';
const OVERLAY = "data/track_overlay_database.xml";
const SOFT = { kind: "tyre-change", compound: 2, position: [5, 0, 5] };
const entry = (ident) =>
  `  <${ident}>\n    <tyre-change compound="2" x="1" y="0" z="1"/>\n  </${ident}>\n`;

function game(more = {}) {
  const track = (ident) => ({
    [`track:${ident}/track.xml`]: "<track/>",
    [`track:${ident}/scene.xml`]: SCENE,
  });
  return new MemoryGame({ ...track("a"), ...track("b"), ...more });
}

async function onTrack(more) {
  const [browser, files] = [new MemoryBrowser(), game(more)];
  const workspace = await openTab({ browser, files });
  await showTrack(workspace, "a");
  const text = (kind) => workspace.documents[kind].value.text;
  return { browser, files, workspace, text, saving: savingOf(workspace) };
}

function placeInOverlay(workspace) {
  itemFilesOf(workspace).chooseDestination("overlay");
  itemActionsOf(workspace).placeItems([SOFT]);
}

Deno.test("reading a workspace writes nothing, and two share nothing", async () => {
  const browser = new MemoryBrowser();
  const files = game({ "data/kart_characteristics.xml": builtInTuningText() });
  const [workspace, other] = [await openTab({ browser, files }), await openTab()];
  const before = workspace.draft.value;
  await showTrack(workspace);
  assert.ok(itemsOf(workspace).items.value.length > 0);
  assert.equal(tuningOf(workspace).tuning.value.text, builtInTuningText());
  assert.equal(policyOf(workspace).policy.value.sections.length, 1);
  eventOf(other).changeSettings("Laps", { laps: 3 });
  await workspace.drafts.stored();
  assert.deepEqual([workspace.draft.value === before, browser.writes], [true, 0]);
  assert.equal(eventOf(workspace).raceSettings.value.laps, 10);
});

Deno.test("a drag is one step", async () => {
  const { workspace, text } = await onTrack();
  for (const x of [2, 3, 40]) retype(workspace, "scene", /x="\d+"/, `x="${x}"`, "drag");
  workspace.step("undo");
  assert.deepEqual([text("scene"), workspace.draft.value.undo.length], [SCENE, 0]);
});

Deno.test("rules that new ones replaced stay unsaved, and come back with undo", async () => {
  const { workspace, text } = await onTrack();
  retype(workspace, "policy", /itempolicy="[^"]*"/, 'itempolicy="first"');
  workspace.dispatch({
    label: "New",
    open: { policy: builtInDocument("policy", KINDS.policy.blank) },
  });
  retype(workspace, "policy", /itempolicy="[^"]*"/, 'itempolicy="second"');
  assert.equal(workspace.unsaved.value.length, 2);
  workspace.step("undo");
  workspace.step("undo");
  assert.match(text("policy"), /first/);
});

Deno.test("closing a file goes back to the edited one before it", async () => {
  const { workspace, text } = await onTrack({
    "data/kart_characteristics.xml": "<characteristics/>",
  });
  retype(workspace, "tuning", /$/, "<!-- mine -->");
  await openFiles(workspace, picked({ "other.xml": "<characteristics></characteristics>" }));
  assert.doesNotMatch(text("tuning"), /mine/);
  workspace.dispatch({ label: "Close", open: { tuning: null } });
  assert.equal(text("tuning"), "<characteristics/><!-- mine -->");
});

Deno.test("opening the game's overlay takes along the pits of every track, as one step", async () => {
  const { workspace, text } = await onTrack();
  placeInOverlay(workspace);
  await showTrack(workspace, "b");
  placeInOverlay(workspace);
  const mine = text("overlay");
  openFile(workspace, "overlay", {
    name: "db.xml",
    bytes: encodeText(`<overlay>\n${entry("b")}${entry("c")}</overlay>\n`),
  });
  assert.deepEqual(
    [...text("overlay").matchAll(/<(\w)>|<(t)yre/g)].map(([, a, b]) => a ?? b).join(""),
    "bttctat",
  );
  assert.deepEqual(workspace.unsaved.value.map(({ name }) => name), ["db.xml"]);
  workspace.step("undo");
  assert.equal(text("overlay"), mine);
});

Deno.test("another track's edits stay listed, and undo shows the place that they belong to", async () => {
  const { workspace, text } = await onTrack();
  workspace.page.value = "track";
  retype(workspace, "scene", "banana", "item");
  await showTrack(workspace, "b");
  workspace.page.value = "tyres";
  assert.deepEqual(workspace.unsaved.value.map(({ track }) => track.name), ["a"]);
  workspace.step("undo");
  assert.deepEqual([workspace.track.value.name, workspace.page.value, text("scene")], [
    "a",
    "track",
    SCENE,
  ]);
});

Deno.test("pits that move between two files are saved as one set, all or none", async () => {
  const { workspace, files, saving } = await onTrack({
    [OVERLAY]: `<overlay>\n${entry("a")}</overlay>\n`,
  });
  retype(workspace, "policy", /$/, " ");
  itemActionsOf(workspace).moveToFile("scene", itemsOf(workspace).overlayItems.value);
  const [pair, rules] = saving.setsOf(workspace.unsaved.value);
  assert.deepEqual([pair.map(({ kind }) => kind).sort(), rules.length], [["overlay", "scene"], 1]);
  files.set("track:a/scene.xml", `${SCENE} `);
  await assert.rejects(saving.save(pair), SaveConflict);
  assert.match(files.text(OVERLAY), /tyre-change/);
});

Deno.test("a track that was only looked at is let go of, and read again when it is shown", async () => {
  const { workspace, text } = await onTrack();
  await showTrack(workspace, "b");
  retype(workspace, "scene", /$/, "<!-- mine -->");
  workspace.showTrack(DEMO);
  assert.equal(workspace.document("installed:a/scene"), null);
  await showTrack(workspace, "a");
  assert.equal(text("scene"), SCENE);
  await showTrack(workspace, "b");
  assert.match(text("scene"), /mine/);
});

Deno.test("tabs share edits and history, and each keeps its own track", async () => {
  const { workspace, browser, files, text } = await onTrack();
  await workspace.drafts.stored();
  const second = await openTab({ browser, files });
  await showTrack(second, "b");
  retype(second, "policy", /$/, "<!-- theirs -->");
  await second.drafts.stored();
  await workspace.drafts.stored();
  assert.match(text("policy"), /theirs/);
  assert.equal(workspace.track.value.name, "a");
  assert.equal((await reloaded(workspace, browser)).track.value.name, "a");
});

Deno.test("two tabs that edit at the same moment each keep their edit", async () => {
  const { workspace, browser, files } = await onTrack();
  await workspace.drafts.stored();
  const second = await openTab({ browser, files });
  retype(workspace, "policy", /$/, "one");
  retype(second, "policy", /$/, "two");
  await Promise.all([workspace.drafts.stored(), second.drafts.stored()]);
  const endings = (await second.drafts.list()).map(({ documents }) =>
    Object.values(documents)[0].text.slice(-3)
  );
  assert.deepEqual(endings.sort(), ["one", "two"]);
});

Deno.test("an edit outlives a tab that closes at any moment of storing it", async () => {
  for (let turns = 0; turns < 30; turns++) {
    const browser = new MemoryBrowser();
    const workspace = await openTab({ browser });
    for (const word of ["one", "two"]) {
      retype(workspace, "policy", /$/, word);
      for (let turn = 0; turn < turns; turn++) await Promise.resolve();
    }
    assert.ok(close(workspace, browser));
    const next = await openTab({ browser });
    assert.match(next.documents.policy.value.text, /onetwo$/);
    assert.deepEqual([next.draft.value.undo.length, browser.drafts.size], [2, 1]);
    assert.equal(browser.leftovers.size, 0);
  }
});

Deno.test("a closed tab's last edit and another tab's are both kept", async () => {
  const { workspace, browser, files } = await onTrack();
  await workspace.drafts.stored();
  const second = await openTab({ browser, files });
  retype(workspace, "policy", /$/, "one");
  close(workspace, browser);
  retype(second, "policy", /$/, "two");
  await second.drafts.stored();
  const again = await reloaded(workspace, browser);
  assert.match(again.documents.policy.value.text, /one$/);
  assert.match(second.documents.policy.value.text, /two$/);
  assert.equal(browser.drafts.size, 2);
});

Deno.test("overlay entries added here and on disk merge, and a true clash has a way on", async () => {
  const { workspace, files, saving, text } = await onTrack({ [OVERLAY]: "<overlay></overlay>" });
  placeInOverlay(workspace);
  const [{ id }] = workspace.unsaved.value;
  files.set(OVERLAY, `<overlay>\n${entry("b")}</overlay>`);
  await assert.rejects(saving.save([{ id }]), SaveConflict);
  await saving.resolve(id, "merge");
  await saving.save([{ id }]);
  assert.match(files.text(OVERLAY), /<b>.*<\/b>.*<a>.*x="5".*<\/a>/s);

  retype(workspace, "overlay", 'x="5"', 'x="6"');
  files.set(OVERLAY, files.text(OVERLAY).replace('x="5"', 'x="7"'));
  await assert.rejects(saving.resolve(id, "merge"), /same lines/);
  await saving.resolve(id, "keep mine");
  await saving.save([{ id }]);
  assert.equal(files.text(OVERLAY), text("overlay"));
});

Deno.test("a save asked for twice happens once", async () => {
  const { workspace, files, saving, text } = await onTrack();
  retype(workspace, "scene", "banana", "item");
  const targets = workspace.unsaved.value;
  await Promise.all([saving.save(targets), saving.save(targets)]);
  assert.deepEqual([files.text("track:a/scene.xml"), workspace.unsaved.value], [text("scene"), []]);
});

Deno.test("undo after a save or a restore gives back bytes that are not UTF-8", async () => {
  const original = Uint8Array.from('<scene><banana id="caf\xe9"/></scene>', (c) => c.charCodeAt(0));
  const { workspace, saving, files } = await onTrack({ "track:a/scene.xml": original });
  retype(workspace, "scene", /<banana.*?>/, "");
  const { id } = workspace.documents.scene.value;
  await saving.save([{ id }]);
  const edited = files.disk.get("track:a/scene.xml");
  await saving.restore(id, original);
  workspace.step("undo");
  assert.deepEqual(bytesOf(workspace.document(id)), edited);
  await saving.save([{ id }]);
  workspace.step("undo");
  assert.deepEqual(bytesOf(workspace.document(id)), original);
});

Deno.test("saved work that another program overwrites is within reach of undo", async () => {
  const { workspace, saving, files, browser } = await onTrack();
  retype(workspace, "scene", "banana", "item");
  await saving.save(workspace.unsaved.value);
  files.set("track:a/scene.xml", "<scene/>");
  const later = await reloaded(workspace, browser);
  await showTrack(later);
  assert.equal(later.documents.scene.value.text, "<scene/>");
  later.step("undo");
  assert.match(later.documents.scene.value.text, /<item/);
});

Deno.test("the strategy's inputs last through a reload", async () => {
  const { workspace, browser } = await onTrack();
  const wanted = { ownPlan: { startCompound: 2, stops: [{ lap: 4, compound: 3 }] }, gap: 9 };
  studyOf(workspace).changeStudy("Plan", wanted);
  const { ownPlan, gap } = studyOf(await reloaded(workspace, browser)).study.value;
  assert.deepEqual({ ownPlan, gap }, wanted);
});

Deno.test("the selection stays on its item when others come and go, and returns with undo", async () => {
  const { workspace } = await onTrack();
  const { selection } = itemsOf(workspace);
  itemActionsOf(workspace).placeItems([SOFT]);
  retype(workspace, "scene", "<scene>", '<scene>\n<item x="0"/>');
  assert.deepEqual(selection.value.map(({ kind }) => kind), ["tyre-change"]);
  itemActionsOf(workspace).deleteSelection();
  assert.deepEqual(selection.value, []);
  workspace.step("undo");
  assert.deepEqual(selection.value.map(({ kind }) => kind), ["tyre-change"]);
});

Deno.test("a draft of version 1 opens whole, and its history still undoes and redoes", async () => {
  const stored = JSON.parse(
    Deno.readTextFileSync(new URL("../fixtures/draft-v1.json", import.meta.url)),
    (key, value) => key === "saved" ? encodeText(value) : value,
  );
  const earlier = {
    name: "old.xml",
    address: null,
    saved: encodeText("old"),
    text: "old!",
    builtIn: false,
  };
  stored.undo.unshift(
    { label: "Type", restores: [{ key: "policy", changes: [{ from: 3, to: 4, insert: "" }] }] },
    { label: "Open winter.xml", restores: [{ key: "policy", document: earlier }] },
  );
  stored.redo.push({ label: "Ident", restores: [{ key: "scene:demo", ident: "addon_park" }] });
  const browser = new MemoryBrowser();
  browser.drafts.set(stored.id, stored);
  const workspace = await openTab({ browser });
  assert.equal(contentsOf(workspace.draft.value).name, "Winter cup");
  assert.equal(eventOf(workspace).raceSettings.value.laps, 17);
  assert.equal(
    workspace.document("installed:hacienda/scene").text,
    stored.documents["scene:installed:hacienda"].text,
  );
  workspace.step("redo");
  assert.deepEqual(workspace.contents.value.idents, {
    "installed:hacienda": "addon_ranch",
    demo: "addon_park",
  });
  retype(workspace, "study", "", "{}");
  const texts = Array.from(
    { length: 5 },
    () => (workspace.step("undo"), workspace.documents.policy.value.text),
  );
  assert.match(texts[2], /"normal"/);
  assert.deepEqual(texts.slice(3), ["old!", "old"]);
});

Deno.test("a draft of version 2 opens whole", async () => {
  const stored = JSON.parse(
    Deno.readTextFileSync(new URL("../fixtures/draft-v2.json", import.meta.url)),
    (key, value) => key === "saved" ? encodeText(value) : value,
  );
  const browser = new MemoryBrowser();
  browser.drafts.set(stored.id, stored);
  const workspace = await openTab({ browser, files: game() });
  await showTrack(workspace);
  assert.equal(studyOf(workspace).study.value.gap, 9);
  assert.deepEqual(workspace.unsaved.value.map(({ name }) => name), ["scene.xml", "cup.xml"]);
  while (workspace.draft.value.undo.length > 0) workspace.step("undo");
  assert.deepEqual([workspace.unsaved.value, workspace.documents.scene.value.text], [[], SCENE]);
});
