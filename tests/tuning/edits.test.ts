import assert from "node:assert/strict";
import * as fc from "fast-check";
import { newError } from "../../checks/tuning/check-tuning.ts";
import { attributeOf } from "../../formats/tuning/attributes.ts";
import { builtInTuning, builtInTuningText } from "../../formats/tuning/built-in.ts";
import {
  addCompound,
  nameProblem,
  renameCompound,
  setCompoundHue,
  setCompoundValue,
} from "../../formats/tuning/compound-edits.ts";
import { setResponseCurve } from "../../formats/tuning/curve-edits.ts";
import { curveAt } from "../../formats/tuning/curve.ts";
import { COMPOUND_ATTRIBUTES, kartStats } from "../../formats/tuning/kart-stats.ts";
import { setLayerText } from "../../formats/tuning/layer-edits.ts";
import { RESPONSES } from "../../formats/tuning/response-curves.ts";
import { revise } from "../../formats/tuning/revision.ts";
import { sameCurve } from "../../formats/tuning/spelling.ts";
import { layersFor, readTuning } from "../../formats/tuning/tuning.ts";
import { keyInFile } from "../../formats/tuning/values.ts";
import { decodeText, encodeLike } from "../../lib/encoding.ts";
import { assertNear } from "../support/assert-near.ts";
import { sharedBytes, testWith } from "../support/needs.ts";
import { edited, packedTuning, sample, SAMPLES } from "./support.ts";

const WET = { id: 6, name: "WET", shortName: "W", hue: 50 };
const LIFE = attributeOf("tyres", "maxLifeTraction");

const curves = fc.uniqueArray(fc.integer({ min: 1, max: 199 }), { maxLength: 6 }).chain((inner) =>
  fc.tuple(
    ...[0, ...inner.sort((a, b) => a - b), 200].map((x) =>
      fc.tuple(fc.constant(x / 2), fc.integer({ min: -500, max: 2000 }).map((y) => y / 1000))
    ),
  )
);

const compoundEdits = fc.oneof(
  fc.record({ kind: fc.constantFrom(...RESPONSES), curve: curves }),
  fc.record({
    attribute: fc.constantFrom(...COMPOUND_ATTRIBUTES),
    value: fc.float({ min: -1e4, max: 1e4, noNaN: true }),
  }),
  fc.record({ name: fc.constantFrom("WET", "Inter-2", "SOFTER") }),
  fc.record({ from: fc.constantFrom(2, 3, 4, 10) }),
);

function allBut(
  id,
  { compounds, tyres: { namesLong: _long, namesShort: _short, ...tyres }, ...kart },
) {
  return { kart, tyres, compounds: compounds.with(id - 1, null) };
}

function assertEditsStayInTheirCompound(tunings) {
  const ids = fc.integer({ min: 1, max: 9 });
  return fc.assert(
    fc.property(
      fc.constantFrom(...tunings),
      ids,
      compoundEdits,
      fc.boolean(),
      (before, id, change, inClass) => {
        const { kind, curve, attribute, value, name, from } = change;
        fc.pre(
          attribute
            ? keyInFile(before, attribute) !== undefined
            : !name || before.generation >= "2026",
        );
        const layer = inClass ? before.classes.get("medium") : before.base;
        const after = edited(before, (revision) => {
          if (curve) setResponseCurve(revision, { layer, id, kind }, curve);
          else if (attribute) setCompoundValue(revision, { layer, id, attribute }, value);
          else if (name) renameCompound(revision, id, name);
          else addCompound(revision, from, { ...WET, id });
        });
        assert.equal(after.generation, before.generation);
        for (const kartClass of before.classes.keys()) {
          const [was, is] = [before, after].map((tuning) => kartStats(tuning, { kartClass }));
          assert.deepEqual(allBut(id, is), allBut(id, was));
        }
        const [was, is] = [before, after].map((tuning) => kartStats(tuning).compounds);
        if (curve) assert.ok(sameCurve(is[id - 1].curves[kind], curve));
        else if (attribute) assert.equal(is[id - 1][attribute.property], value + 0);
        else assert.deepEqual(is[id - 1].curves, was[(from ?? id) - 1].curves);
      },
    ),
    { seed: 5, numRuns: 120 },
  );
}

Deno.test("editing one compound never changes another, in a named or a packed file", () => {
  return assertEditsStayInTheirCompound([builtInTuning(), packedTuning()]);
});

testWith(["shared"], "editing one compound never changes another, in the mod's files", () => {
  return assertEditsStayInTheirCompound(SAMPLES.map(sample));
});

Deno.test("a packed neighbour without its own end point keeps its curve", () => {
  const before = readTuning(packedTuning().text.replace(" 202:0.5 ", " "));
  const place = { layer: before.base, id: 2, kind: "topspeed" };
  const after = edited(before, (revision) => setResponseCurve(revision, place, [[50, 9]]));
  const [was, is] = [before, after].map((tuning) => kartStats(tuning).compounds[2].curves.topspeed);
  for (const life of [0, 10, 50]) assertNear(curveAt(is, life), curveAt(was, life), 1e-6);
});

Deno.test("a compound that shares its name gets a curve entry of its own", () => {
  const before = readTuning(builtInTuningText().replace("HARD COMPOUND5", "HARD SOFT"));
  const place = { layer: before.base, id: 5, kind: "turning" };
  const { compounds } = kartStats(
    edited(before, (revision) => setResponseCurve(revision, place, [[0, 2]])),
  );
  assert.deepEqual([compounds[4].curves.turning.length, compounds[1].curves.turning.length], [
    1,
    10,
  ]);
});

Deno.test("an added compound can be chosen, and drives like its model in every class", () => {
  const after = edited(builtInTuning(), (revision) => addCompound(revision, 2, WET));
  const { compounds } = kartStats(after, { kartClass: "hypercar" });
  assert.deepEqual(compounds[5], { ...compounds[1], ...WET, defaultColor: 50 });
  assert.equal(newError(builtInTuning(), after), undefined);
});

Deno.test("offering a compound without curves is a new error", () => {
  const after = edited(builtInTuning(), (revision) => setCompoundHue(revision, 7, 40));
  assert.equal(newError(builtInTuning(), after).rule, "tuning-missing-curve");
});

Deno.test("names that the game would trip over are refused", () => {
  for (const name of ["", "TWO WORDS", "2FAST", "-3", "A,B", "A;B", 'A"B', "SOFT"]) {
    assert.ok(nameProblem(name, ["SOFT"]), name);
  }
  assert.equal(nameProblem("SOFT+", ["SOFT"]), undefined);
});

Deno.test("setting a layer's value and taking it out again leaves the text as it was", () => {
  const tuning = readTuning(builtInTuningText().replaceAll("\n", "\r\n"));
  const set = (text) => (revision) =>
    setLayerText(
      revision,
      layersFor(revision.tuning).slice(0, 3),
      attributeOf("anvil", "weight"),
      text,
    );
  const heavier = edited(tuning, set("*2"));
  assert.equal(kartStats(heavier).anvil.weight, 300);
  assert.doesNotMatch(heavier.text, /[^\r]\n/);
  assert.equal(edited(heavier, set("")).text, tuning.text);
});

Deno.test("adding a gear lengthens both gear lists", () => {
  const gears = attributeOf("gear", "switchRatio");
  const after = edited(
    builtInTuning(),
    (revision) =>
      setLayerText(
        revision,
        layersFor(revision.tuning).slice(0, 3),
        gears,
        "0.1 0.2 0.3 0.4 0.7 1 4",
      ),
  );
  assert.equal(kartStats(after).gear.powerIncrease.length, 7);
  assert.equal(newError(builtInTuning(), after), undefined);
});

testWith(["shared"], "the mod's files keep every byte when each value is set to itself", () => {
  for (const name of SAMPLES) {
    const tuning = sample(name);
    const same = edited(tuning, (revision) => {
      for (const { id, curves, fittable, maxLifeTraction } of kartStats(tuning).compounds) {
        const layer = tuning.base;
        setCompoundValue(revision, { layer, id, attribute: LIFE }, maxLifeTraction);
        for (const kind of fittable ? RESPONSES : []) {
          setResponseCurve(revision, { layer, id, kind }, curves[kind]);
        }
      }
    });
    const bytes = sharedBytes(`samples/characteristics/${name}.xml`);
    assert.equal(same.text, decodeText(bytes));
    assert.deepEqual(encodeLike(bytes, same.text), bytes);
  }
});

testWith(["shared"], "moving one point changes only its digits, packed or named", () => {
  const texts = { "current": "80:0.89 90:1.05", "2026-01": "181:0.890 191:1.050" };
  for (const [name, expected] of Object.entries(texts)) {
    const tuning = sample(name);
    const curve = kartStats(tuning).compounds[1].curves.topspeed.with(3, [80, 0.89]);
    const move = (revision) =>
      setResponseCurve(revision, { layer: tuning.base, id: 2, kind: "topspeed" }, curve);
    assert.deepEqual(revise(tuning, move).map(({ from, to, insert }) => [to - from, insert]), [[
      1,
      "9",
    ]]);
    assert.ok(edited(tuning, move).text.includes(expected));
  }
});
