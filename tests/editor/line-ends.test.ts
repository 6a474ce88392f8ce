import assert from "node:assert/strict";
import * as fc from "fast-check";
import { PlainLines } from "../../components/ui/line-ends.ts";
import { applyChanges } from "../../lib/text.ts";

Deno.test("a new line takes the file's line end, and the others stay as they are", () => {
  const original = "a\r\nb\nc\r\n";
  const change = new PlainLines(original).toOriginal({ from: 5, to: 5, insert: "\nd" });
  assert.equal(applyChanges(original, [change]), "a\r\nb\nc\r\nd\r\n");
});

Deno.test("an edit of the plain text is the same edit of the file", async () => {
  const texts = fc.array(fc.constantFrom("a", "é", "\n", "\r\n")).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(
      texts,
      fc.nat(),
      fc.nat(),
      fc.constantFrom("", "x", "x\ny"),
      (original, a, b, insert) => {
        const lines = new PlainLines(original);
        const [from, to] = [a, b].map((at) => at % (lines.text.length + 1)).sort((x, y) => x - y);
        const change = lines.toOriginal({ from, to, insert });
        const edited = new PlainLines(applyChanges(original, [change]));
        assert.equal(edited.text, applyChanges(lines.text, [{ from, to, insert }]));
        assert.deepEqual([lines.toPlain(change.from), lines.toPlain(change.to)], [from, to]);
      },
    ),
    { seed: 1 },
  );
});
