import assert from "node:assert/strict";
import * as fc from "fast-check";
import { bytesOf, documentOf } from "../../editor/documents.ts";
import {
  emptyDraft,
  stepped,
  withDocument,
  withIdent,
  withStep,
  withTrack,
} from "../../editor/draft.ts";
import { encodeText } from "../../lib/encoding.ts";

const file = (text) => documentOf({ name: "a.xml", bytes: encodeText(text) });
const withScene = (text, draft = emptyDraft("Test")) =>
  withDocument(draft, `scene:${draft.tracks[0].key}`, file(text));
const scene = (draft) => draft.documents[`scene:${draft.tracks[0].key}`];
const typed = (draft, text, gesture) =>
  withStep(draft, "Type", { scene: { ...scene(draft), text } }, gesture);

Deno.test("any run of edits undoes back to the file's bytes, and redoes to its end", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\r\n", "\n", "🏁", "🏎") });
  const edits = fc.array(fc.tuple(text, fc.constantFrom(undefined, "drag 1", "drag 2")));
  await fc.assert(
    fc.property(text, edits, (first, steps) => {
      const start = withScene(`\uFEFF${first}`);
      const end = steps.reduce((draft, [next, gesture]) => typed(draft, next, gesture), start);
      let draft = structuredClone(end);
      while (draft.undo.length > 0) draft = stepped(draft, "undo");
      assert.deepEqual(bytesOf(scene(draft)), encodeText(`\uFEFF${first}`));
      while (draft.redo.length > 0) draft = stepped(draft, "redo");
      assert.equal(scene(draft).text, scene(end).text);
    }),
    { seed: 3 },
  );
});

Deno.test("a drag is one step", () => {
  const dragged = ["x=2", "x=3", "x=40"].reduce(
    (draft, text) => typed(draft, text, "drag"),
    withScene("x=1"),
  );
  assert.equal(dragged.undo.length, 1);
  assert.equal(scene(stepped(dragged, "undo")).text, "x=1");
});

Deno.test("opening another file over unsaved edits can be undone", () => {
  const opened = withStep(typed(withScene("old"), "edited"), "Open", { scene: file("other") });
  assert.equal(scene(stepped(opened, "undo")).text, "edited");
  assert.equal(scene(stepped(stepped(opened, "undo"), "undo")).text, "old");
});

Deno.test("unsaved edits to a track are kept while another is open", () => {
  const elsewhere = withScene(
    "b",
    withTrack(typed(withScene("a"), "a edited"), { key: "installed:b", name: "B" }),
  );
  const back = withTrack(elsewhere, { key: "demo", name: "Demo" });
  assert.equal(scene(back).text, "a edited");
  assert.deepEqual(Object.keys(back.documents), ["scene:demo"]);
});

Deno.test("saving keeps the history, and a file changed from outside ends it", () => {
  const edited = typed(withScene("a"), "b");
  assert.equal(scene(stepped(withScene("b", edited), "undo")).text, "a");
  assert.deepEqual(withScene("from outside", edited).undo, []);
});

Deno.test("a corrected ident is undone together with the edit that follows from it", () => {
  const corrected = withIdent(typed(withScene("a"), "b", "fix"), "Ident", "addon_right", "fix");
  const undone = stepped(structuredClone(corrected), "undo");
  assert.deepEqual([undone.tracks[0].ident, scene(undone).text], [undefined, "a"]);
  assert.equal(stepped(undone, "redo").tracks[0].ident, "addon_right");
});

Deno.test("edits to the rules can still be undone after another track is opened", () => {
  const start = withDocument(
    withDocument(withScene("a"), "policy", file("p")),
    "overlay",
    file("o"),
  );
  const retyped = (draft, texts) =>
    withStep(
      draft,
      "Type",
      Object.fromEntries(
        Object.entries(texts).map((
          [kind, text],
        ) => [kind, { ...(draft.documents[kind] ?? scene(draft)), text }]),
      ),
    );
  const edits = [{ policy: "p2" }, { overlay: "o2" }, { scene: "a2", overlay: "moved o2" }];
  const elsewhere = withTrack(edits.reduce(retyped, start), { key: "installed:b", name: "B" });
  const { documents, undo } = stepped(elsewhere, "undo");
  assert.deepEqual([documents.policy.text, documents.overlay.text, undo], ["p", "moved o2", []]);
});
