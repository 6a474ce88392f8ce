// Fuel, pits and handling, after the layers are combined.
import { type Attribute, attributeOf } from "../../formats/tuning/attributes.ts";
import { LINKED_ARRAYS, resizeLinkedArrays } from "../../formats/tuning/layer-edits.ts";
import { fuelHasMass } from "../../formats/tuning/response.ts";
import type { Edit } from "../../formats/tuning/revision.ts";
import { combinedValue } from "../../formats/tuning/values.ts";
import type { Combination } from "./combination.ts";
import { quoted, tagOf } from "./report.ts";
import type { TuningRule } from "./rules.ts";

const EMPTY_TANK_LITRES = Math.fround(0.1);
const AXES = 3;
const SKID_MODE = attributeOf("skid", "mode");

export function checkKart(kart: Combination): void {
  const { fuel, tyres, skid, turn, stability } = kart.stats;
  const hasPenalty = fuel.maxSpeedDecrease !== 0 || fuel.turnRadiusIncrease !== 0;
  // deno-fmt-ignore
  const faults: [boolean, TuningRule, Attribute, string][] = [
    [fuel.capacity <= EMPTY_TANK_LITRES, "tuning-tiny-tank", attributeOf("fuel", "capacity"), "The tank holds 0.1 L or less."],
    [fuel.consumption < 0, "tuning-negative-wear", attributeOf("fuel", "consumption"), "Fuel consumption is negative."],
    [hasPenalty && !fuelHasMass(kart.stats), "tuning-weightless-penalty", attributeOf("fuel", "massReal"), "Fuel has no mass, yet is meant to cost speed or steering."],
    [tyres.pitSpeedFraction < 0, "tuning-free-stops", attributeOf("tyres", "pitSpeedFraction"), "The pit speed limit is negative."],
    [tyres.pitTimeMultiplier <= 0, "tuning-free-stops", attributeOf("tyres", "pitTimeMultiplier"), "Tyre stops are multiplied by 0 or less."],
    [!SKID_MODE.choices!.includes(skid.mode), "tuning-skid-mode", SKID_MODE, `The skid style is ${quoted(skid.mode)}.`],
    [turn.radius.some(([, radius]) => radius === 0), "tuning-zero-radius", attributeOf("turn", "radius"), "The tightest turn has a radius of 0."],
    [stability.angularFactor.length < AXES, "tuning-uneven-lists", attributeOf("stability", "angularFactor"), "<stability angular-factor> needs an item for each of three axes."],
  ];
  for (const [found, rule, attribute, what] of faults) {
    if (found) kart.add(rule, attribute, what, kart.useDefault(attribute));
  }
  checkLinkedArrays(kart);
}

function checkLinkedArrays(kart: Combination): void {
  for (const linked of LINKED_ARRAYS) {
    const lengths = linked.flatMap((attribute) => {
      const value = combinedValue(kart.report.tuning, kart.layers, attribute) as
        | number[]
        | undefined;
      return value ? [{ attribute, length: value.length }] : [];
    }).sort((a, b) => a.length - b.length);
    const [shortest, longest] = [lengths[0], lengths.at(-1)!];
    if (shortest?.length === longest?.length) continue;
    const what = `${tagOf(shortest.attribute.key)} has ${shortest.length} items, but ${
      tagOf(longest.attribute.key)
    } has ${longest.length}.`;
    const depth = Math.max(...linked.map((one) => kart.layers.indexOf(kart.layerOf(one))));
    const edit: Edit = (revision) =>
      resizeLinkedArrays(revision, kart.layers.slice(0, depth + 1), longest.attribute);
    const fix = { label: `Make them all ${longest.length} items`, edit };
    kart.add("tuning-uneven-lists", shortest.attribute, what, { fix });
  }
}
