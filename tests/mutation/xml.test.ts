import assert from "node:assert/strict";
import { scanXml } from "../../formats/xml/scan.ts";
import { descendants } from "../../formats/xml/tree.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { readZip, writeZip } from "../../lib/zip.ts";
import { mutationTest } from "../support/mutation.ts";

const SAMPLE = `<?xml version="1.0"?>
<!-- a <b/> comment -->
<scene>
  <track model='a &amp; b.spm'><static-object xyz = "1 2 3"/></track>
  <![CDATA[ text ]]>
  <tyre-change compound="2" stop-time="10" x="1" y="2" z="3" />
</scene>`;

mutationTest("the XML scanner", () => [SAMPLE], (bytes) => {
  const text = decodeText(bytes);
  const { root } = scanXml(text, "scene.xml");
  for (const { start, tagEnd, end } of root ? descendants(root) : []) {
    assert.ok(text[start] === "<" && start < tagEnd && tagEnd <= end && end <= text.length);
  }
});

mutationTest(
  "the zip reader",
  async () => [
    await writeZip(new Map([["a/track.xml", encodeText(SAMPLE)], ["a/b.txt", encodeText("b")]])),
  ],
  (bytes) => readZip(bytes, "track.zip"),
);
