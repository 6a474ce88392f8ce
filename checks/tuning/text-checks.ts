// Follows each attribute's text through every combination of layers, as the game would.
import { type Attribute, ATTRIBUTES } from "../../formats/tuning/attributes.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { setResponseCurve } from "../../formats/tuning/curve-edits.ts";
import type { ValueProblem } from "../../formats/tuning/expression.ts";
import { GENERATIONS } from "../../formats/tuning/generations.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { layerLabel } from "../../formats/tuning/layer-labels.ts";
import { responseKey, RESPONSES } from "../../formats/tuning/response-curves.ts";
import type { Edit } from "../../formats/tuning/revision.ts";
import { type Layer, splitKey, type Tuning } from "../../formats/tuning/tuning.ts";
import { typedLayerText } from "../../formats/tuning/typed-text.ts";
import {
  applierOf,
  builtInText,
  keyInFile,
  requiredKey,
  type Value,
} from "../../formats/tuning/values.ts";
import { firstChild } from "../../formats/xml/tree.ts";
import { readList } from "../../formats/xml/values.ts";
import {
  quoted,
  type Remedy,
  type Report,
  rewrite,
  tagOf,
  tagRange,
  valueRange,
} from "./report.ts";
import type { TuningRule } from "./rules.ts";

const PROBLEMS: Record<ValueProblem, { rule: TuningRule; says: string }> = {
  "not-a-number": { rule: "tuning-not-a-number", says: "holds something that is not a number" },
  "empty-item": { rule: "tuning-empty-item", says: "has a leading or doubled space" },
  "nothing-before": { rule: "tuning-nothing-before", says: "changes a value that is not set yet" },
  "relative-array-length": {
    rule: "tuning-relative-length",
    says: "changes a list that has another number of items",
  },
  "relative-curve-point": {
    rule: "tuning-relative-point",
    says: "has a point that starts with a sign",
  },
  "malformed-point": { rule: "tuning-malformed-curve", says: "has a point that is not x:y" },
  "not-a-boolean": { rule: "tuning-not-a-boolean", says: "is neither true nor false" },
  "trailing-text": { rule: "tuning-trailing-text", says: "has a comma or text after a number" },
  "subtracts": { rule: "tuning-subtracts", says: "starts with a minus" },
  "not-finite": { rule: "tuning-not-finite", says: "divides by zero or overflows" },
  "points-out-of-order": { rule: "tuning-curve-order", says: "has points out of order" },
  "patches-a-step": { rule: "tuning-patched-step", says: "has the steps of the curve before it" },
};

/** One bad value brings these about in every later layer. Only the cause is reported. */
const KNOCK_ON_PROBLEMS = new Set<ValueProblem | undefined>([
  "nothing-before",
  "relative-array-length",
  "not-finite",
]);

/** As in `350 kg` or `20m/s`. */
const UNIT = /(?<=\d) ?[a-z][a-z/]*(?!\S)/gi;

/** Combinations mostly differ in figures only. This many of each shape show every problem. */
const VALUES_FOLLOWED = 8;

/** The layers that the game can choose from, section by section. */
function stagesOf(tuning: Tuning): Layer[][] {
  const known = (section: "difficulties" | "handicaps"): Layer[] =>
    [...tuning[section].values()].filter(({ name }) => builtInTuning()[section].has(name));
  return [[tuning.base], known("difficulties"), [...tuning.classes.values()], known("handicaps")]
    .filter((stage) => stage.length > 0);
}

export function checkTexts(report: Report): void {
  const { tuning } = report;
  const stages = stagesOf(tuning);
  for (const attribute of ATTRIBUTES) {
    const required = requiredKey(tuning, attribute);
    for (const key of new Set([required, keyInFile(tuning, attribute)])) {
      if (key === undefined) continue;
      const endsUnset = follow(report, stages, attribute, key).includes(undefined);
      if (endsUnset && key === required && !report.hasErrorIn(key)) {
        reportUnset(report, attribute, key);
      }
    }
  }
}

function isSpoilt(value: Value | undefined): boolean {
  return [value].flat().some((part) =>
    typeof part === "number" ? !Number.isFinite(part) : part === undefined
  );
}

function follow(report: Report, stages: Layer[][], attribute: Attribute, key: string): unknown[] {
  const { tuning } = report;
  const apply = applierOf(tuning, attribute);
  let values: (Value | undefined)[] = [undefined];
  for (const stage of stages) {
    const setting = stage.filter((layer) => layer.values.get(key)?.value);
    const changed = setting.flatMap((layer) =>
      values.map((previous) => {
        const { value, problem } = apply(layer.values.get(key)!.value, previous);
        const isPassedOn = layer !== tuning.base && isSpoilt(previous) &&
          KNOCK_ON_PROBLEMS.has(problem) &&
          (key === requiredKey(tuning, attribute) || report.hasErrorIn(key));
        if (problem && !isPassedOn) {
          reportProblem(report, { layer, attribute, key, previous }, problem);
        }
        return value;
      })
    );
    const all = new Set(setting.length < stage.length ? [...values, ...changed] : changed);
    const shapes = Map.groupBy(all, (value) => Array.isArray(value) ? value.length : typeof value);
    values = [...shapes.values()].flatMap((alike) => alike.slice(0, VALUES_FOLLOWED));
  }
  return values;
}

/** One layer's text for an attribute, and the value that it is applied to. */
interface Step {
  layer: Layer;
  attribute: Attribute;
  key: string;
  previous: Value | undefined;
}

function reportProblem(report: Report, step: Step, problem: ValueProblem): void {
  const { layer, key } = step;
  const { rule, says } = PROBLEMS[problem];
  const text = layer.values.get(key)!.value;
  const what = `${layerLabel(report.tuning, layer)}: ${tagOf(key)} ${quoted(text)} ${says}.`;
  const fix = remedy(report.tuning, step, problem);
  report.add(rule, valueRange(layer, key), what, { field: key, fix });
}

function remedy(tuning: Tuning, step: Step, problem: ValueProblem): Remedy | undefined {
  const { layer, attribute, key, previous } = step;
  const text = layer.values.get(key)!.value;
  if (problem === "patches-a-step") {
    // With one point more, it replaces the earlier curve.
    return rewrite(
      "Make it apply as written",
      layer,
      key,
      `${text.trim()} ${readList(text).at(-1)}`,
    );
  }
  if (problem === "relative-array-length" && readList(text).length === 1) {
    const repeated = (previous as number[]).map(() => text.trim()).join(" ");
    return rewrite("Apply it to every item", layer, key, repeated);
  }
  const isBase = layer === tuning.base;
  const mended = problem === "empty-item"
    ? text.trim().replace(/\s+/g, " ")
    : typedLayerText(attribute, text.replace(UNIT, ""), isBase).value;
  if (mended !== undefined && mended !== text) {
    const label = problem === "subtracts" ? "Make it a negative number" : "Respell it";
    return rewrite(label, layer, key, mended);
  }
  // One text holds the curves of every compound, which is too much to give up for one slip.
  if (attribute.kind === "responseCurves") return undefined;
  return isBase
    ? rewrite("Use the default", layer, key, builtInText(attribute))
    : rewrite("Remove it", layer, key, "");
}

function reportUnset(report: Report, attribute: Attribute, key: string): void {
  const { base, generation } = report.tuning;
  const kind = RESPONSES.find((one) => responseKey(one) === key);
  const edit: Edit = (revision) => {
    if (!kind) return revision.set(base, key, builtInText(attribute));
    for (const { id, curves, fittable } of kartStats(builtInTuning()).compounds) {
      const fits = fittable && id <= kartStats(report.tuning).compounds.length;
      if (fits) setResponseCurve(revision, { layer: base, id, kind }, curves[kind]);
    }
  };
  const place = tagRange(firstChild(base.element, splitKey(key).group) ?? base.element);
  const whose = generation === "current"
    ? "the game"
    : `the game of ${GENERATIONS[generation].label}`;
  const what = `The base does not set ${tagOf(key)}, which ${whose} requires.`;
  report.add("tuning-unset", place, what, { field: key, fix: { label: "Set the default", edit } });
}
