import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { writeCsv } from "../../lib/csv.ts";
import { decodeText, encodeLike } from "../../lib/encoding.ts";
import { formatDecimal, readTypedNumber } from "../../lib/numbers.ts";

const ENCODERS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16 LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};

for (const [name, encode] of Object.entries(ENCODERS)) {
  Deno.test(`a file in ${name} reads as its text, and is saved in ${name}`, () => {
    const text = `<a id="软胎 é">\r\n</a>`;
    const original = new Uint8Array(encode(text));
    assert.equal(decodeText(original), text);
    assert.deepEqual(Buffer.from(encodeLike(original, `${text}🏁`)), encode(`${text}🏁`));
  });
}

Deno.test("bytes that are not UTF-8 survive edits beside them and to their own line", () => {
  const bytes = (text) => new Uint8Array(Buffer.from(text, "latin1"));
  const original = bytes(`<a id="caf\xe9" x="1"/>\n<a id="caf\xe8" x="2"/>\n<!-- \xfc -->\n`);
  const text = decodeText(original).replace(/.*\n/, "").replace('"2"', '"3"');
  const moved = decodeText(original).replace('"2"', '"3"');
  assert.deepEqual(
    encodeLike(original, moved),
    bytes(`<a id="caf\xe9" x="1"/>\n<a id="caf\xe8" x="3"/>\n<!-- \xfc -->\n`),
  );
  assert.deepEqual(
    encodeLike(original, text.replace('"3"', '"2"')),
    bytes(`<a id="caf\xe8" x="2"/>\n<!-- \xfc -->\n`),
  );
});

Deno.test("adding a line to any 8-bit file leaves all of its bytes as they were", async () => {
  await fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), (tail) => {
      const original = Uint8Array.from([60, ...tail]);
      const saved = encodeLike(original, `${decodeText(original)}\n<new/>`);
      assert.deepEqual(saved, Uint8Array.from([...original, ...Buffer.from("\n<new/>")]));
    }),
    { seed: 2, numRuns: 500 },
  );
});

Deno.test("numbers are written without exponents and read as people type them", () => {
  assert.deepEqual([1e-7, -0.0000001, 1e21, 2.5].map((n) => formatDecimal(n)), [
    "0",
    "0",
    "1000000000000000000000",
    "2.5",
  ]);
  assert.deepEqual([" 2,667 ", "−3", ".5", "1,2,3", "", "5 s"].map(readTypedNumber), [
    2.667,
    -3,
    0.5,
    undefined,
    undefined,
    undefined,
  ]);
});

Deno.test("users' text stays text in CSV", () => {
  assert.equal(writeCsv([["=1+1", 'a "b", c', -1.5, null]]), `\uFEFF'=1+1,"a ""b"", c",-1.5,\r\n`);
});
