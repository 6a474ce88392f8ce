// Random sequences of all that a user, a second tab and other programs can do. Each edit types a
// mark of its own, and no mark may get out of reach unless the user undid it.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { builtInDocument, bytesOf, isEdited } from "../../editor/documents.ts";
import { stepped } from "../../editor/draft.ts";
import { KINDS, kindsIn } from "../../editor/kinds.ts";
import { openFile, openFiles } from "../../editor/opening.ts";
import { savingOf } from "../../editor/saving.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { NO_BYTES } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";
import {
  MemoryBrowser,
  MemoryGame,
  openTab,
  picked,
  reloaded,
  showTrack,
} from "../support/workspace.ts";

const SEQUENCES = Number(Deno.env.get("SEQUENCES") ?? 300);
const KIND = fc.constantFrom(...kindsIn());
const DROPPABLE = kindsIn().filter((kind) => KINDS[kind].root);

/** With a byte-order mark, CRLF and a byte that is not UTF-8. */
function fileOf(kind, note) {
  const { root = kind === "info" ? "track" : kind } = KINDS[kind];
  const text = `\xef\xbb\xbf<${root}>\r\n<!-- caf\xe9 ${note} -->\r\n\r\n</${root}>\r\n`;
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

function installedGame() {
  const inPlace = (place, home) =>
    kindsIn(home).map((kind) => [`${place}/${KINDS[kind].file}`, fileOf(kind, place)]);
  const files = [["track:a", "track"], ["track:b", "track"], ["data", "data"], ["rules", "rules"]];
  return new MemoryGame(Object.fromEntries(files.flatMap(([place, home]) => inPlace(place, home))));
}

/** The draft, and each earlier state of it back to the start. */
function* statesOf(draft) {
  for (yield draft; draft.undo.length > 0;) yield draft = stepped(draft, "undo", {});
}

const marksIn = (text) => text.match(/mark\d+\b/g) ?? [];
const marksOf = (draft) =>
  new Set(
    [...statesOf(draft)].flatMap(({ documents }) =>
      Object.values(documents).flatMap(({ text }) => marksIn(text))
    ),
  );

class World {
  browser = new MemoryBrowser();
  game = installedGame();
  tabs = [];
  typed = new Set();
  count = 0;
  /** By mark, the document that it was typed into, and its bytes just before. */
  originals = new Map();

  get tab() {
    return this.tabs[0];
  }

  async settle() {
    this.browser.deliver();
    for (const tab of [...this.tabs, ...this.tabs]) await tab.drafts.stored();
    // A track whose files were typed into or deleted may no longer load, which loses nothing.
    await showTrack(this.tab).catch(() => {});
    for (const tab of [...this.tabs, ...this.tabs]) await tab.drafts.stored();
  }

  type(tab, kind, gesture) {
    const document = tab.documents[kind].value;
    if (!document) return;
    const mark = `mark${++this.count}`;
    const at = document.text.search(/<\/\w[^<]*$|$/);
    const changes = { [kind]: [{ from: at, to: at, insert: `<!-- ${mark} -->\r\n` }] };
    this.originals.set(mark, [document.id, bytesOf(document)]);
    tab.dispatch({ label: mark, changes, gesture });
    this.typed.add(mark);
  }

  check() {
    const stored = [...this.browser.drafts.values()];
    const drafts = this.browser.full
      ? stored.concat(this.tabs.map((tab) => tab.draft.value))
      : stored;
    const reachable = new Set(
      [...this.game.disk.values()].flatMap((bytes) => marksIn(decodeText(bytes))),
    );
    for (const draft of drafts) {
      for (const mark of marksOf(draft)) reachable.add(mark);
      for (const { documents, redo } of statesOf(draft)) {
        const [id, original] = this.originals.get(redo.at(-1)?.label) ?? [];
        if (id) assert.deepEqual(bytesOf(documents[id]), original, `${id} undone`);
      }
    }
    assert.deepEqual([...this.typed.difference(reachable)], []);
  }
}

const refused = (error) => assert.ok(error instanceof InputError, error);

/** Each is an arbitrary for its argument, and what it does. */
const ACTIONS = {
  type: [KIND, (world, kind) => world.type(world.tab, kind)],
  drag: [KIND, (world, kind) => world.type(world.tab, kind, "drag")],
  typeInBothTabs: [KIND, (world, kind) => {
    world.browser.held = [];
    for (const tab of world.tabs) world.type(tab, kind);
  }],
  switchTrack: [
    fc.constantFrom("a", "b"),
    (world, ident) => world.tab.showTrack({ key: `installed:${ident}`, name: ident }),
  ],
  dropFile: [
    fc.constantFrom(...DROPPABLE),
    (world, kind) =>
      openFiles(world.tab, picked({ "mine.xml": fileOf(kind, ++world.count) })).catch(refused),
  ],
  dropTrack: [
    fc.constant(),
    (world) =>
      openFiles(
        world.tab,
        picked({ "t/track.xml": fileOf("info", 0), "t/scene.xml": fileOf("scene", 0) }),
      ),
  ],
  openFromFolder: [fc.constantFrom(...kindsIn("rules")), async ({ tab, game }, kind) => {
    const address = { place: "rules", path: KINDS[kind].file };
    openFile(tab, kind, { name: address.path, address, bytes: await game.present(address) });
  }],
  startAfresh: [
    fc.constantFrom(...kindsIn("rules", "data")),
    ({ tab }, kind) =>
      tab.dispatch({
        label: "New",
        open: { [kind]: builtInDocument(kind, KINDS[kind].blank ?? "") },
      }),
  ],
  close: [
    fc.constantFrom(...kindsIn("rules", "data")),
    ({ tab }, kind) => tab.dispatch({ label: "Close", open: { [kind]: null } }),
  ],
  discard: [
    KIND,
    ({ tab }, kind) =>
      isEdited(tab.documents[kind].value) && savingOf(tab).discard([tab.documents[kind].value]),
  ],
  undo: [fc.constant(), (world) => {
    const before = marksOf(world.tab.draft.value);
    world.tab.step("undo");
    world.typed = world.typed.difference(before.difference(marksOf(world.tab.draft.value)));
  }],
  redo: [fc.constant(), (world) => {
    world.tab.step("redo");
    world.typed = world.typed.union(marksOf(world.tab.draft.value));
  }],
  reload: [fc.constant(), async (world) => {
    world.browser.full = false;
    world.tabs[0] = await reloaded(world.tab, world.browser);
  }],
  typeAndReloadAtOnce: [KIND, async (world, kind) => {
    world.browser.full = false;
    for (const tab of world.tabs) world.type(tab, kind);
    world.tabs[0] = await reloaded(world.tab, world.browser);
  }],
  otherTab: [fc.constant(), async (world) => {
    if (world.tabs.length < 2) {
      world.tabs.push(await openTab({ browser: world.browser, files: world.game }));
    }
    world.tabs.reverse();
  }],
  outsideEdit: [
    fc.tuple(fc.nat(), fc.constantFrom("append", "replace", "delete")),
    (world, [at, how]) => {
      const path = [...world.game.disk.keys()].at(at % world.game.disk.size);
      const kind = kindsIn().find((kind) => path.endsWith(`/${KINDS[kind].file}`)) ?? "policy";
      if (how === "delete") world.game.disk.delete(path);
      else if (how === "replace") world.game.set(path, fileOf(kind, ++world.count));
      else {world.game.set(
          path,
          Uint8Array.of(...world.game.disk.get(path), ...encodeText("<!-- outside -->\r\n")),
        );}
    },
  ],
  save: [
    fc.tuple(fc.boolean(), fc.constantFrom("merge", "keep mine", "take theirs")),
    async ({ tab, game }, [failing, resolution]) => {
      const { setsOf, save, resolve } = savingOf(tab);
      game.failing = failing;
      for (const set of setsOf(tab.unsaved.value.filter(({ address }) => address))) {
        await save(set).then(
          () =>
            set.forEach((one) =>
              assert.deepEqual(
                game.disk.get(`${one.address.place}/${one.address.path}`) ?? NO_BYTES,
                one.text ? bytesOf(one) : NO_BYTES,
              )
            ),
          (error) => (refused(error), failing || resolve(set[0].id, resolution).catch(refused)),
        );
      }
    },
  ],
  fillStorage: [fc.constant(), (world) => world.browser.full = true],
};

const STEP = fc.oneof(
  ...Object.entries(ACTIONS).map(([name, [argument]]) => ({
    arbitrary: fc.tuple(fc.constant(name), argument),
    weight: { type: 12, undo: 5, save: 5, outsideEdit: 4, fillStorage: 1 }[name] ?? 2,
  })),
);

Deno.test({
  name: `no work is lost in ${SEQUENCES} random sequences`,
  // The track loader's pause for typing outlasts a sequence.
  sanitizeOps: false,
  sanitizeResources: false,
  fn: () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(STEP, { minLength: 5, maxLength: 30, size: "max" }),
        async (steps) => {
          const world = new World();
          world.tabs.push(await openTab({ browser: world.browser, files: world.game }));
          for (const [name, argument] of [["switchTrack", "a"], ...steps]) {
            await ACTIONS[name][1](world, argument);
            await world.settle();
            world.check();
          }
        },
      ),
      { seed: Number(Deno.env.get("SEED") ?? 12), numRuns: SEQUENCES },
    ),
});
