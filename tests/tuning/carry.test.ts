import assert from "node:assert/strict";
import { newError } from "../../checks/tuning/check-tuning.ts";
import { builtInTuning, builtInTuningText } from "../../formats/tuning/built-in.ts";
import { carryTuning } from "../../formats/tuning/carry.ts";
import { addCompound } from "../../formats/tuning/compound-edits.ts";
import { listCompounds } from "../../formats/tuning/compounds.ts";
import { listDifferences } from "../../formats/tuning/differences.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { revise } from "../../formats/tuning/revision.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import { applyChanges } from "../../lib/text.ts";
import { testWith } from "../support/needs.ts";
import { edited, packedTuning, sample, SAMPLES } from "./support.ts";

function carried(source, target, scope = "compounds") {
  const { changes, leftBehind } = carryTuning(source, target, scope);
  return { tuning: readTuning(applyChanges(target.text, changes)), leftBehind };
}

const withWet = (tuning, id) =>
  edited(
    tuning,
    (revision) => addCompound(revision, 2, { id, name: "WET", shortName: "W", hue: 50 }),
  );

Deno.test("a new compound carries into a packed file, and what that lacks is listed", () => {
  const source = readTuning(
    withWet(builtInTuning(), 6).text.replace(
      'low-grip-turning-mult="1 1',
      'low-grip-turning-mult="1 0.5',
    ),
  );
  const { tuning, leftBehind } = carried(source, packedTuning());
  assert.equal(tuning.generation, "2026-01");
  assert.deepEqual(kartStats(tuning).compounds[5], kartStats(source).compounds[5]);
  assert.match(
    leftBehind.join("\n"),
    /Steering on low grip \(.*Soft.*January 2026 has no such setting/,
  );
});

Deno.test("kart values carry only when asked for", () => {
  const source = readTuning(builtInTuningText().replace('capacity="*0.97"', 'capacity="*0.5"'));
  const tank = (scope) =>
    kartStats(carried(source, packedTuning(), scope).tuning, { kartClass: "light" }).fuel.capacity;
  assert.deepEqual([tank("compounds"), tank("everything")], [97, 50]);
});

Deno.test("the target keeps its own compounds, even one of the same name", () => {
  const { tuning } = carried(withWet(builtInTuning(), 5), withWet(builtInTuning(), 7));
  const offered = kartStats(tuning).compounds.filter(({ selectable, fittable }) =>
    selectable && fittable
  );
  assert.deepEqual(offered.map(({ name }) => name), [
    "SOFT",
    "MEDIUM",
    "HARD",
    "WET",
    "WET_7",
    "CHEAT",
  ]);
});

testWith(["shared"], "the built-in tuning and the current game's file do not differ", () => {
  assert.deepEqual(listDifferences(builtInTuning(), sample("current")), []);
});

testWith(["shared"], "any generation carries onto any other, which stays a working file", () => {
  const comments = ({ text }) => text.match(/<!--.*?-->/gs);
  for (const source of SAMPLES.map(sample)) {
    for (const target of SAMPLES.map(sample)) {
      const { tuning } = carried(source, target, "everything");
      assert.equal(tuning.generation, target.generation);
      assert.equal(newError(target, tuning), undefined);
      assert.deepEqual(comments(tuning), comments(target));
      const essentials = (one) =>
        kartStats(one).compounds.slice(1, 4).map((
          c,
        ) => [c.curves, c.hue, c.maxLifeTraction, c.crashPenalty, c.skidFactorPartial]);
      assert.deepEqual(essentials(tuning), essentials(source));
      if (source.file === target.file) assert.equal(tuning.text, target.text);
    }
  }
});

Deno.test("a compound that was added stays in its slot, unless the user gives it up", () => {
  const text = builtInTuningText();
  const added = (name) =>
    readTuning(
      applyChanges(
        text,
        revise(
          readTuning(text),
          (revision) => addCompound(revision, 3, { name, shortName: name[0], hue: 200, id: 5 }),
        ),
      ),
    );
  const [mine, other] = [added("WET"), added("INTER")];
  const nameAfter = (replaced) => {
    const { changes } = carryTuning(other, mine, "compounds", replaced);
    return listCompounds(readTuning(applyChanges(mine.text, changes)))[4].name;
  };
  assert.deepEqual([nameAfter([]), nameAfter([5])], ["WET", "INTER"]);
});
