import assert from "node:assert/strict";
import * as fc from "fast-check";
import { XMLParser } from "fast-xml-parser";
import { readXmlRoot, scanXml } from "../../formats/xml/scan.ts";
import { escapeXml, readBool, readFloat, readInt, readVec3 } from "../../formats/xml/values.ts";
import { decodeText } from "../../lib/encoding.ts";
import { LIMITS } from "../../lib/limits.ts";
import { folderSource } from "../../server/disk-source.ts";
import { GAME, testWith } from "../support/needs.ts";

const attributesOf = (element) =>
  Object.fromEntries(element.attributes.map((a) => [a.name, a.value]));

/** `a[x=1](b c)`: an element, its attributes and its children. */
function outline(element) {
  const attributes = Object.entries(attributesOf(element)).map(([name, is]) => `[${name}=${is}]`);
  const children = element.children.map(outline).join(" ");
  return element.name + attributes.join("") + (children && `(${children})`);
}

for (
  const [behaviour, text, tree, quirks = []] of [
    ["text outside tags is ignored", `ç<?xml v="1"?> e="u"?><a>x<b/></a>`, "a(b)"],
    ["spaces around = and none between attributes are fine", `<a x ="1"y= '2'/>`, "a[x=1][y=2]"],
    ["a value may hold brackets and a bare &", `<a x="<&>&amp;lt;&#233;"/>`, "a[x=<&>&lt;&#233;]"],
    ["the last of a repeated attribute wins", `<a x="1" x="2"/>`, "a[x=2]"],
    ["whole tags may be commented out", `<a><!-- <b/> -- --><c/></a>`, "a(c)"],
    ["a CDATA section is skipped", `<a><![CDATA[<b/>]]><c/></a>`, "a(c)"],
    ["a lone > ends a comment", `<a><!-- 1 > 0 <b/> --></a>`, "a(b)", ["comment-ends-early"]],
    ["a lone < swallows the rest", `<a><!-- 0 < 1 --><b/></a>`, "a", [
      "comment-runs-on",
      "unclosed-element",
    ]],
    ["an unquoted value takes the next quoted one", `<a x=5 y="6"/>`, "a[x=6]", [
      "unquoted-attribute",
    ]],
    ["a closing name is not checked", `<a><b></c><d/></a>`, "a(b d)", ["wrong-closing-tag"]],
    ["a forgotten / swallows the siblings", `<a><b><c/></a>`, "a(b(c))", [
      "wrong-closing-tag",
      "unclosed-element",
    ]],
    ["a second root is merged", `<a x="1"><b/></a><c y="2"><d/></c>`, "c[x=1][y=2](b d)", [
      "second-root",
    ]],
    ["a spare closing tag is ignored", `<a/></a>`, "a", ["stray-closing-tag"]],
    ["the file ends at a NUL", `<a><b/></a>\0<c/>`, "a(b)", ["nul"]],
    ["a file cut inside a tag keeps what was read", `<a><b x="1" y="2`, "a(b[x=1])", [
      "cut-short",
      "unclosed-element",
      "unclosed-element",
    ]],
  ]
) {
  Deno.test(`as in the game, ${behaviour}`, () => {
    const document = scanXml(text, "test.xml");
    assert.equal(outline(document.root), tree);
    assert.deepEqual(document.quirks.map((quirk) => quirk.kind), quirks);
  });
}

Deno.test("values are accepted and rejected as in the game", () => {
  assert.deepEqual(["5", " 5", "+5", "05"].map(readInt), [5, 5, 5, 5]);
  for (const text of ["5.0", "1e2", "0x10", "5 ", "", "2147483648"]) {
    assert.equal(readInt(text), undefined);
  }
  assert.deepEqual([".5", "5.", "1e2"].map(readFloat), [0.5, 5, 100]);
  for (const text of ["2,5", "5f", "5 ", "nan", "1e99", ""]) {
    assert.equal(readFloat(text), undefined);
  }
  assert.deepEqual(["Yes", "t", "1", "#T", "on", "10", ""].map(readBool), [
    true,
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
  assert.deepEqual(["1 2 3 ", "1  2 3", "1 2"].map(readVec3), [[1, 2, 3], undefined, undefined]);
});

Deno.test("a wrong root is refused with its file, line and cause", () => {
  assert.throws(() => readXmlRoot("\n<scene/>", "a.xml", "track"), /a\.xml:2: .*<scene>.*<track>/);
  assert.throws(() => readXmlRoot("<a>\n</a>\r\n<b/>", "a.xml", "a"), /a\.xml:3: <b> stands after/);
  assert.throws(
    () => readXmlRoot("<\0a\0/\0>\0", "a.xml", "a"),
    /UTF-16 without a byte-order mark/,
  );
  assert.throws(() => readXmlRoot("", "a.xml", "a"), /no XML elements/);
});

Deno.test("input past the limits of size, count and nesting is refused", () => {
  assert.throws(() => scanXml(" ".repeat(LIMITS.xmlCharacters + 1), "a.xml"), /larger than 32 MB/);
  assert.throws(() => scanXml("<a>".repeat(LIMITS.xmlDepth + 1), "a.xml"), /nest more than/);
  assert.throws(
    () => scanXml(`<a>${"<b/>".repeat(LIMITS.xmlElements)}`, "a.xml"),
    /more than 500000/,
  );
});

const reference = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  trimValues: false,
  ignoreDeclaration: true,
});

function assertAgreesWithReference(text, file) {
  const ours = (element) => [element.name, attributesOf(element), element.children.map(ours)];
  const theirs = (nodes) =>
    nodes.filter((node) => !("#text" in node)).map(({ ":@": attributes, ...element }) => {
      const [[name, children]] = Object.entries(element);
      return [name, { ...attributes }, theirs(children)];
    });
  assert.deepEqual([ours(scanXml(text, file).root)], theirs(reference.parse(text)), file);
}

Deno.test("well-formed XML reads as it does with fast-xml-parser", async () => {
  const name = fc.stringMatching(/^[a-f][a-f0-9-]{0,5}$/);
  const space = fc.constantFrom(" ", "\n\t", "  ");
  const { element } = fc.letrec((tie) => ({
    element: fc.tuple(
      name,
      fc.dictionary(name, fc.string()),
      space,
      fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie("element"), { maxLength: 3 })),
    )
      .map(([tag, attributes, gap, children]) => {
        const written = Object.entries(attributes).map(([key, is]) =>
          `${gap}${key}="${escapeXml(is)}"`
        );
        const rest = children.length ? `>${children.join(`${gap}<!-- note -->`)}</${tag}>` : "/>";
        return `<${tag}${written.join("")}${rest}`;
      }),
  }));
  await fc.assert(fc.property(element, (text) => assertAgreesWithReference(text, "made.xml")), {
    seed: 1,
  });
});

testWith(["game"], "every real scene reads as it does with fast-xml-parser", async () => {
  const tracks = folderSource(`${GAME}/tracks`);
  const scenes = tracks.paths.filter((path) => path.endsWith("/scene.xml"));
  assert.ok(scenes.length >= 21);
  for (const path of scenes) {
    assertAgreesWithReference(decodeText(await tracks.read(path)).replaceAll("\r", ""), path);
  }
});

Deno.test("a comment that runs on to the end of a later one is noted, and nested ones are not", () => {
  const kinds = (text) => scanXml(`<a>${text}</a>`, "a.xml").quirks.map(({ kind }) => kind);
  assert.deepEqual(kinds("<!-- 1 < 2 --><b/><!-- 2 > 1 -->"), ["comment-runs-on"]);
  assert.deepEqual(kinds("<!-- <b/> <!-- why --> <c/> -->"), []);
});
