// Fuel, pits and handling, after the layers are combined.
import { type Attribute, attributeOf } from "../../formats/tuning/attributes.ts";
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { LINKED_ARRAYS, resizeLinkedArrays } from "../../formats/tuning/layer-edits.ts";
import { fuelHasMass } from "../../formats/tuning/response.ts";
import type { Edit } from "../../formats/tuning/revision.ts";
import { combinedValue } from "../../formats/tuning/values.ts";
import { EMPTY_AT_LITRES } from "../../sim/kart/tank.ts";
import type { Combination } from "./combination.ts";
import { tagOf } from "./report.ts";
import type { TuningRule } from "./rules.ts";

const AXES = 3;
const SKID_MODE = attributeOf("skid", "mode");

type KartCheck = [TuningRule, Attribute, fails: (stats: KartStats) => boolean, what: string];

function hasWeightlessPenalty(stats: KartStats): boolean {
  const { maxSpeedDecrease, turnRadiusIncrease } = stats.fuel;
  return (maxSpeedDecrease !== 0 || turnRadiusIncrease !== 0) && !fuelHasMass(stats);
}

// deno-fmt-ignore
const KART_CHECKS: readonly KartCheck[] = [
  ["tuning-tiny-tank", attributeOf("fuel", "capacity"), ({ fuel }) => fuel.capacity <= Math.fround(EMPTY_AT_LITRES), "The tank holds 0.1 L or less."],
  ["tuning-negative-wear", attributeOf("fuel", "consumption"), ({ fuel }) => fuel.consumption < 0, "Fuel consumption is negative."],
  ["tuning-weightless-penalty", attributeOf("fuel", "massReal"), hasWeightlessPenalty, "Fuel has no mass, yet is meant to cost speed or steering."],
  ["tuning-free-stops", attributeOf("tyres", "pitSpeedFraction"), ({ tyres }) => tyres.pitSpeedFraction < 0, "The pit speed limit is negative."],
  ["tuning-free-stops", attributeOf("tyres", "pitTimeMultiplier"), ({ tyres }) => tyres.pitTimeMultiplier <= 0, "Tyre stops are multiplied by 0 or less."],
  ["tuning-undrivable", attributeOf("engine", "maxSpeed"), ({ engine }) => engine.maxSpeed <= 0, "The top speed is 0 or less."],
  ["tuning-undrivable", attributeOf("engine", "power"), ({ engine }) => engine.power <= 0, "The engine force is 0 or less."],
  ["tuning-skid-mode", SKID_MODE, ({ skid }) => !SKID_MODE.choices!.includes(skid.mode), "The skid style is not exactly Modern or Retro."],
  ["tuning-zero-radius", attributeOf("turn", "radius"), ({ turn }) => turn.radius.some(([, radius]) => radius === 0), "The tightest turn has a radius of 0."],
  ["tuning-uneven-lists", attributeOf("stability", "angularFactor"), ({ stability }) => stability.angularFactor.length < AXES, "<stability angular-factor> needs an item for each of three axes."],
];

export function checkKart(kart: Combination): void {
  for (const [rule, attribute, fails, what] of KART_CHECKS) {
    if (!fails(kart.stats)) continue;
    const cause = kart.asFarAs(fails);
    cause.add(rule, attribute, what, cause.useDefault(attribute));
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
