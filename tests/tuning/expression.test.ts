import assert from "node:assert/strict";
import * as fc from "fast-check";
import { attributeOf } from "../../formats/tuning/attributes.ts";
import { curveAt } from "../../formats/tuning/curve.ts";
import { applyArray, applyCurve, applyNumber } from "../../formats/tuning/expression.ts";
import { spellCurve, spellNumber, spellReplacement } from "../../formats/tuning/spelling.ts";
import { typedLayerText, typedResponseCurve } from "../../formats/tuning/typed-text.ts";

const [EXITS, UNSET] = ["not-a-number", "nothing-before"];

// Results of the game's own routine: the text, after 10, and after nothing.
const EXPRESSIONS = [
  ["5", 5, 5],
  [".995", 0.995, 0.995],
  ["*1.5", 15, UNSET],
  ["+1.5*20", 230, UNSET],
  ["*x", 100, UNSET],
  ["1+2*3", 9, 9],
  ["-5", 5, -5],
  ["0-5", -5, -5],
  ["/0", Infinity, UNSET],
  ["1e3", 1000, 1000],
  ["1,5", 1, 1],
  ["5kg", 5, 5],
  ["* 2", 20, UNSET],
  ["*-1", EXITS, UNSET],
  ...["x*x", "x-5", "=5", "1e-3", " *2"].map((text) => [text, EXITS, EXITS]),
];

Deno.test("expressions give what the game's routine gives", () => {
  for (const [text, ...outcomes] of EXPRESSIONS) {
    [10, undefined].forEach((previous, at) => {
      const { value, problem } = applyNumber(text, previous);
      if (typeof outcomes[at] === "string") assert.equal(problem, outcomes[at], text);
      else assert.equal(value, Math.fround(outcomes[at]), text);
    });
  }
});

Deno.test("an array of the same length changes item by item, and any other replaces it", () => {
  assert.deepEqual(applyArray("*2 +1 7 ", [1, 2, 3]).value, [2, 3, 7]);
  assert.deepEqual(applyArray("-1 4", [1, 2, 3]).value, [-1, 4]);
  assert.equal(applyArray("*2", [1, 2, 3]).value, undefined);
  assert.equal(applyArray("1  2", undefined).problem, "empty-item");
});

Deno.test("patching a stepped curve changes only the first point of each step", () => {
  const base = applyCurve("0:0.1 0.3:0.1 0.3:0.14 0.6:0.14 0.6:0.21 1.0:0.21", undefined).value;
  const { value } = applyCurve("0:0.18 0.3:0.18 0.3:0.28 0.6:0.28 0.6:0.42 1.0:0.42", base);
  assert.equal(spellCurve(value), "0:0.18 0.3:0.28 0.3:0.14 0.6:0.42 0.6:0.21 1:0.42");
});

Deno.test("a replacing curve drops points that go backwards or are malformed", () => {
  assert.equal(spellCurve(applyCurve("0:1 5:2 3:9 oops 8:3", [[0, 0]]).value), "0:1 5:2 8:3");
});

Deno.test("a curve is flat beyond its ends, and at a step the earlier point counts", () => {
  const curve = [[0, 1], [10, 2], [10, 5], [20, 7]];
  assert.deepEqual([-1, 5, 10, 15, 99].map((x) => curveAt(curve, x)), [1, 1.5, 2, 6, 7]);
});

Deno.test("the game reads back every number that we write, in any layer", async () => {
  const floats = fc.float({ noNaN: true, noDefaultInfinity: true });
  await fc.assert(
    fc.property(floats, (value) => {
      assert.deepEqual(applyNumber(spellNumber(value), undefined), {
        value: value + 0,
        problem: undefined,
      });
      assert.deepEqual(applyNumber(spellReplacement(value), 10), {
        value: value + 0,
        problem: undefined,
      });
    }),
    { seed: 1, numRuns: 500 },
  );
  assert.equal(spellNumber(1e-7), "0.0000001");
});

Deno.test("typed values are put into the game's notation, or refused with the cause", () => {
  const [power, gears] = [attributeOf("engine", "power"), attributeOf("gear", "switchRatio")];
  const later = (text, attribute = power) => typedLayerText(attribute, text, false);
  const spelled = {
    " × 1,1 ": "*1.1",
    "−5": "0-5",
    "x-5": "+0-5",
    "X*2": "*2",
    "1e-3": "0.001",
    "=5": "5",
  };
  for (const [typed, written] of Object.entries(spelled)) assert.equal(later(typed).value, written);
  assert.equal(later(" 0,1,  0.5;\n1 ", gears).value, "0.1 0.5 1");
  assert.equal(later("TRUE", attributeOf("skid", "enabled")).value, "true");
  assert.equal(later("retro", attributeOf("skid", "mode")).value, "Retro");
  assert.match(later("1,500").error, /1500 or 1\.500/);
  for (const typed of ["*-1", "5kg", "1 500", "x", "1e99", "#"]) {
    assert.ok(later(typed).error, typed);
  }
  assert.match(typedLayerText(power, "*2", true).error, /no earlier value/);
});

Deno.test("whatever is typed and accepted, the game reads without a fault", async () => {
  const typed = fc.string({ unit: fc.constantFrom(..."0123456789.,+-*xe ="), maxLength: 8 });
  await fc.assert(
    fc.property(typed, fc.boolean(), (text, isBase) => {
      const { value } = typedLayerText(attributeOf("engine", "power"), text, isBase);
      if (value) {
        assert.ok(
          [undefined, "not-finite"].includes(applyNumber(value, isBase ? undefined : 3).problem),
        );
      }
    }),
    { seed: 2, numRuns: 5000 },
  );
});

Deno.test("two columns paste alike from any spreadsheet", () => {
  const pastes = [
    "0\t0.4\n100\t1.2\n",
    "\uFEFFLife\tFactor\r\n100\t1,2\r\n0\t0,4\r\n",
    "0;0,4\n100;1,2",
    "0,0.4\n100,1.2",
    '"0","0,4"\n"100","1,2"',
    '0,"0,4"\n100,"1,2"',
    "0 %\t40 %\n100%\t120%",
    "  0  0.4\n\n100 1.2",
    "SOFT, 0:0.4 100:1.2;",
  ];
  for (const text of pastes) {
    assert.deepEqual(typedResponseCurve(text).value, [[0, 0.4], [100, 1.2]], text);
  }
  assert.match(typedResponseCurve("0,0,4").error, /not two numbers/);
  assert.match(typedResponseCurve("0\t0.4\n1\t1.2").error, /percent/);
  assert.match(typedResponseCurve("0\t1\n150\t1").error, /0 to 100/);
});
