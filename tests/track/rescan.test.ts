import assert from "node:assert/strict";
import * as fc from "fast-check";
import { rescanXml, scanXml } from "../../formats/xml/scan.ts";
import { applyChanges } from "../../lib/text.ts";
import { changer, scene } from "./yard.ts";

Deno.test("reading only the edited part of a file gives what a whole scan gives", async () => {
  const before = scene([changer([1, 2, 3]), "<!-- <item/> -->", '<a b="&lt;"><c/></a>']);
  const document = scanXml(before, "a.xml");
  const inserts = [
    "",
    "7",
    " ",
    "<b/>",
    "<b>",
    "</a>",
    "</part>",
    "<part>",
    "<",
    ">",
    '"',
    "/",
    "<!--",
    "<?",
    "<![",
    "\0",
  ];
  let shortcuts = 0;
  await fc.assert(
    fc.property(
      fc.nat(before.length),
      fc.nat(6),
      fc.array(fc.constantFrom(...inserts), { maxLength: 2 }),
      (from, length, pieces) => {
        const after = applyChanges(before, [{ from, to: from + length, insert: pieces.join("") }]);
        const quick = rescanXml(before, document, after);
        if (!quick) return;
        shortcuts++;
        assert.deepEqual(quick, scanXml(after, "a.xml"));
      },
    ),
    { seed: 3, numRuns: 3000 },
  );
  assert.ok(shortcuts > 500, `only ${shortcuts} edits took the short way`);
});
