import assert from "node:assert/strict";
import * as fc from "fast-check";
import { addItems, deleteItems, itemsAddedBy, updateItem } from "../../formats/track/item-edits.ts";
import { ITEM_KINDS, readSceneItems } from "../../formats/track/items.ts";
import { EMPTY_OVERLAY, identProblem, readOverlayItems } from "../../formats/track/overlay.ts";
import { readPastedItems, readTypedPosition } from "../../formats/track/pasted-items.ts";
import { readOr } from "../../lib/problem.ts";
import { applyChanges } from "../../lib/text.ts";

const SCENE = { origin: "scene" };
const SOFT = { kind: "tyre-change", compound: 2, stopTime: 10, position: [1, 2.667, -3] };
const SOFT_LINE = '<tyre-change compound="2" stop-time="10" x="1" y="2.667" z="-3"/>';
const RUNS = { seed: 7, numRuns: 400 };

const valuesOf = ({ kind, position, compound, stopTime }) =>
  kind === "tyre-change" ? { kind, position, compound, stopTime } : { kind, position };
const edited = (text, edit) => applyChanges(text, edit(text, readSceneItems(text)));

Deno.test("items have the values that the game reads, not those that were meant", () => {
  const items = readSceneItems(`<scene>
    <tyre-change compound="2.0" stop-time="2.5" x="2,5" z="1" z="7"/>
    <tyre-changer compound="2"/><object><banana/></object>
    <item xyz="1 2 3" drop="no" ctf="Y"/></scene>`);
  assert.deepEqual(items.map(valuesOf), [
    { kind: "tyre-change", position: [0, 1000, 7], compound: -1, stopTime: 0 },
    { kind: "item", position: [0, 1000, 0] },
  ]);
  assert.deepEqual([items[1].line, items[1].drop, items[1].ctf], [4, false, true]);
});

Deno.test("a new item takes the file's indentation and line ends, and whole numbers", () => {
  const text = "<scene>\r\n\t<sun/>\r\n</scene>\r\n";
  const added = applyChanges(text, addItems(text, SCENE, [{ ...SOFT, stopTime: 9.6 }]));
  assert.equal(added, `<scene>\r\n\t<sun/>\r\n\t${SOFT_LINE}\r\n</scene>\r\n`);
});

Deno.test("nothing is added to a file that the game would refuse", () => {
  for (const text of ["", "<scene", "<scenery/>", "<scene/><item/>"]) {
    assert.throws(() => addItems(text, SCENE, [SOFT]), { name: "InputError" });
  }
});

Deno.test("moving and retyping keep the spelling of all else", () => {
  const text =
    `<scene><tyre-change id='a' compound = "02" stop-time="5" x="1.50" y="2" z="3" h="0.5"></tyre-change></scene>`;
  const change = (values) => edited(text, (text, [item]) => updateItem(text, item, values));
  assert.equal(change({ position: [1.5, 2, 4], compound: 2 }), text.replace('z="3"', 'z="4"'));
  assert.equal(
    change({ kind: "banana" }),
    `<scene><banana id='a' x="1.50" y="2" z="3" h="0.5"></banana></scene>`,
  );
  const pump = edited(
    '<scene><item x="1"/></scene>',
    (text, [item]) => updateItem(text, item, { kind: "tyre-change", compound: 123 }),
  );
  assert.equal(pump, '<scene><tyre-change x="1" compound="123" stop-time="5"/></scene>');
});

Deno.test("deleting an item that was left open keeps what it had swallowed", () => {
  const text = '<scene>\n  <banana x="1">\n  <sun/>\n</scene>\n';
  assert.equal(edited(text, deleteItems), "<scene>\n  <sun/>\n</scene>\n");
});

const OVERLAY = `<overlay>
    <addon_a>
        <banana x="1"/>
        <dt time="9"/>
    </addon_a>
    <!-- More tracks go here -->
</overlay>
`;

Deno.test("a new overlay entry goes before the closing comment", () => {
  const added = applyChanges(
    OVERLAY,
    addItems(OVERLAY, { origin: "overlay", ident: "addon_1-é" }, [SOFT]),
  );
  assert.equal(
    added,
    OVERLAY.replace(
      "    <!--",
      `    <addon_1-é>\n        ${SOFT_LINE}\n    </addon_1-é>\n    <!--`,
    ),
  );
  const first = applyChanges(
    EMPTY_OVERLAY,
    addItems(EMPTY_OVERLAY, { origin: "overlay", ident: "b" }, [SOFT]),
  );
  assert.equal(first, `<overlay>\n    <b>\n        ${SOFT_LINE}\n    </b>\n</overlay>\n`);
});

Deno.test("replacing the items of an overlay entry keeps its dt", () => {
  const replaced = applyChanges(OVERLAY, [
    ...addItems(OVERLAY, { origin: "overlay", ident: "addon_a" }, [SOFT]),
    ...deleteItems(OVERLAY, readOverlayItems(OVERLAY, "addon_a")),
  ]);
  assert.equal(replaced, OVERLAY.replace('<banana x="1"/>', SOFT_LINE));
  assert.deepEqual(readOverlayItems(replaced, "addon_A"), []);
});

Deno.test("an ident that cannot name an entry is refused", () => {
  for (const ident of ["", "my track", "a>b", "a/", "!a", "?a"]) {
    assert.ok(identProblem(ident), ident);
    assert.throws(() => addItems(OVERLAY, { origin: "overlay", ident }, [SOFT]), {
      name: "InputError",
    });
  }
});

const coordinate = fc.integer({ min: -1e6, max: 1e6 }).map((thousandths) => thousandths / 1000);
const newItem = fc.record({
  kind: fc.constantFrom(...Object.keys(ITEM_KINDS)),
  position: fc.tuple(coordinate, coordinate, coordinate),
  compound: fc.integer({ min: 1, max: 255 }),
  stopTime: fc.nat(255),
  id: fc.string(),
}, { noNullPrototype: true });
const TIDY = [
  ...[
    SOFT_LINE,
    "<item x='1'y='2' z = '3' x='4' />",
    '<banana x="1"></banana>',
    "<big-nitro/>",
    "<sun/>",
  ],
  ...[
    "<!-- <item/> -->",
    '<object id="a>b"><curve/></billboard>',
    '<dt time="1"/>',
    "木",
    "\n",
    "\r\n\t",
    " ",
  ],
];
const ROUGH = [
  ...TIDY,
  '<banana x="1">',
  "<object>",
  "<!-- a < b -->",
  "<!-- a > <item/> -->",
  "<item x=5/>",
  "</e>",
  "<?x",
];
const bodyOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((chosen) => chosen.join(""));

Deno.test("in any file that the game opens, added items are created and no other is lost", async () => {
  const places = [
    [(body, end) => `<scene>${body}${end ? "</scene>" : ""}`, SCENE, readSceneItems],
    ...["e", "other"].map((name) => [
      (body, end) => `<overlay><${name}>${body}</${name}>${end ? "\n<!-- c -->\n</overlay>" : ""}`,
      { origin: "overlay", ident: "e" },
      (text) => readOverlayItems(text, "e"),
    ]),
  ];
  const inputs = [
    bodyOf(ROUGH),
    fc.boolean(),
    fc.constantFrom(...places),
    fc.array(newItem, { minLength: 1, maxLength: 3 }),
  ];
  await fc.assert(
    fc.property(...inputs, (body, end, [wrap, target, read], items) => {
      const text = wrap(body, end);
      const changes = readOr(() => addItems(text, target, items), null);
      fc.pre(changes !== null);
      assert.ok(changes.every(({ from, to }) => from === to));
      const after = read(applyChanges(text, changes));
      const added = itemsAddedBy(changes, after);
      assert.deepEqual(added.map(valuesOf), items.map(valuesOf));
      assert.deepEqual(added.map(({ id }) => id), items.map(({ id }) => id));
      assert.deepEqual(
        after.filter((item) => !added.includes(item)).map(valuesOf),
        read(text).map(valuesOf),
      );
    }),
    { ...RUNS, numRuns: 1500 },
  );
});

Deno.test("changing or deleting an item touches nothing outside it", async () => {
  await fc.assert(
    fc.property(bodyOf(TIDY), fc.nat(), fc.option(newItem), (body, choice, values) => {
      const text = `<scene>${body}${SOFT_LINE}</scene>`;
      const items = readSceneItems(text);
      const item = items[choice % items.length];
      const after = applyChanges(
        text,
        values ? updateItem(text, item, values) : deleteItems(text, [item]),
      );
      assert.ok(after.startsWith(text.slice(0, item.element.start).trimEnd()));
      assert.ok(after.endsWith(text.slice(item.element.end).trimStart()));
      const expected = items.flatMap((each) => each === item ? values ?? [] : each);
      assert.deepEqual(readSceneItems(after).map(valuesOf), expected.map(valuesOf));
    }),
    RUNS,
  );
});

Deno.test("a pasted item is understood in any of the forms that people have it in", () => {
  const forms = [
    SOFT_LINE,
    '<tyre-changer compound="2" stop-time="10" id="a" x="1" y="2.667" z="-3" h="0.5">',
    '[info   ] RacePausedDialog: <tyre-change compound="X" stop-time="Y" x="1.000000" y="2.667000" z="-3.000000"/>',
    '\x1b[0;37m[info   ] Position: x="1.0" y="2.667" z="-3"\x1b[0;;m',
    "<Tire_Change compound=“SOFT” stop_time='10.0'\r\n X=“1” y=“2,667” z=“−3” />",
    "x: 1, y: 2.667, z: -3",
    "x=1,y=2.667,z=-3",
    '<tyre-change xyz="1 2.667 -3"/>',
    "[info] Kart position: (1, 2.667, -3)",
    " 1 2,667 -3 ",
  ];
  for (const form of forms) {
    assert.deepEqual(readPastedItems(form).items.map(valuesOf), [SOFT], form);
  }
});

Deno.test("a paste takes each item, skips what is none, and says what it refused", () => {
  const { items, refusals } = readPastedItems(
    `<scene><!-- <item x="0" y="0" z="0"/> --><start x="1" y="1" z="1"/>
    <banana x="1" y="2" z="3"/><tyre-change compound="fuel" x="4" y="5" z="6"/>
    <item x="east" y="1" z="1"/><tyre-change compound="-1" x="1" y="1" z="1"/></scene> thanks!`,
  );
  assert.deepEqual(items.map(valuesOf), [
    { kind: "banana", position: [1, 2, 3] },
    { kind: "tyre-change", position: [4, 5, 6], compound: 123, stopTime: 5 },
  ]);
  assert.match(refusals.join("\n"), /x="east".* no readable x, y and z\.\nThe compound -1 is not/);
});

Deno.test("a typed position with too many commas to tell apart is refused", () => {
  assert.deepEqual(readTypedPosition("1,5; 2; -3,25"), [1.5, 2, -3.25]);
  for (const text of ["1,5,2,3", "1,5 2", "1,2", "1,,2", "1e99,0,0", ""]) {
    assert.equal(readTypedPosition(text), undefined, text);
  }
});
