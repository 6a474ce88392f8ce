import assert from "node:assert/strict";
import {
  appendChildren,
  removeAttribute,
  removeElement,
  setAttributes,
} from "../../formats/xml/edit.ts";
import { readXmlRoot } from "../../formats/xml/scan.ts";
import { applyChanges } from "../../lib/text.ts";

const edited = (text, edit) => applyChanges(text, [edit(readXmlRoot(text, "a.xml"))].flat());
const appended = (text) => edited(text, (root) => appendChildren(text, root, ["<n/>"]));

Deno.test("setting attributes changes the copy that the game reads, and appends new ones", () => {
  assert.equal(
    edited(`<a x='1'  x ='2' />`, (root) => setAttributes(root, { x: "it's", y: "<3" })),
    `<a x='1'  x ='it&apos;s' y="&lt;3" />`,
  );
});

Deno.test("a new child follows the file's indentation and line ends", () => {
  assert.equal(appended("<a>\r\n\t<b/>\r\n</a>\r\n"), "<a>\r\n\t<b/>\r\n\t<n/>\r\n</a>\r\n");
  assert.equal(appended("<a><b/></a>"), "<a><b/>\n  <n/>\n</a>");
  assert.equal(appended(`<a x="/"/>`), `<a x="/">\n  <n/>\n</a>`);
});

Deno.test("a new child is not swallowed by a tag that was left open", () => {
  assert.equal(appended("<a>\n <b>\n</a>"), "<a>\n <n/>\n <b>\n</a>");
});

Deno.test("removing takes a line with it only when nothing else is on that line", () => {
  const without = (text) => edited(text, (root) => removeElement(text, root.children[0]));
  assert.equal(without("<a>\r\n  <b/> \r\n</a>"), "<a>\r\n</a>");
  assert.equal(without("<a>\n  <b/><!-- kept -->\n</a>"), "<a>\n  <!-- kept -->\n</a>");
});

Deno.test("removing an attribute leaves the next one apart from the name", () => {
  const without = (text) => edited(text, (root) => removeAttribute(text, root.attributes[0]));
  assert.equal(without(`<a x="1" y="2"/>`), `<a y="2"/>`);
  assert.equal(without(`<a x="1"y="2"/>`), `<a y="2"/>`);
});
