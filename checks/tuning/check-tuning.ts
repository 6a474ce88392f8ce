import { applyNumber } from "../../formats/tuning/expression.ts";
import {
  DIFFICULTIES,
  handicapLayerName,
  type KartChoice,
  LostTyresError,
  MAX_HANDICAP,
  NoBaseError,
  readTuning,
  StockTuningError,
  type Tuning,
} from "../../formats/tuning/tuning.ts";
import { attempt, InputError } from "../../lib/problem.ts";
import { type Finding, sortFindings } from "../finding.ts";
import { checkXmlSyntax } from "../xml-syntax.ts";
import { Combination } from "./combination.ts";
import { checkCompounds } from "./compound-checks.ts";
import { checkCurves } from "./curve-checks.ts";
import { checkKart } from "./kart-checks.ts";
import { checkLayers, HANDICAPPED } from "./layer-checks.ts";
import { checkNames } from "./name-checks.ts";
import { Report } from "./report.ts";
import type { TuningRule } from "./rules.ts";
import { checkSlots } from "./slot-checks.ts";
import { checkTexts } from "./text-checks.ts";

/** Every difficulty with every class, and each handicap that does more than the usual. */
function choicesIn(tuning: Tuning): KartChoice[] {
  const classes = tuning.classes.size > 0 ? [...tuning.classes.keys()] : [undefined];
  const handicaps = Array.from({ length: MAX_HANDICAP + 1 }, (_, level) => level).filter((level) =>
    tuning.handicaps.get(handicapLayerName(level))?.values.entries().some(([key, { value }]) =>
      !HANDICAPPED.includes(key) || (applyNumber(value, 1).value ?? 1) <= 0
    )
  );
  return classes.flatMap((kartClass) => [
    ...DIFFICULTIES.map((difficulty) => ({ difficulty, kartClass })),
    ...handicaps.map((handicap) => ({ handicap, kartClass })),
  ]);
}

const findingsOf = new WeakMap<Tuning, Finding[]>();

export function checkTuning(tuning: Tuning): Finding[] {
  if (findingsOf.has(tuning)) return findingsOf.get(tuning)!;
  const report = new Report(tuning);
  checkLayers(report);
  checkNames(report);
  checkTexts(report);
  // Causes come before their effects, which are then left unsaid.
  const karts = choicesIn(tuning).map((choice) => new Combination(report, choice));
  karts.forEach(checkSlots);
  checkCurves(report);
  karts.forEach(checkCompounds);
  karts.forEach(checkKart);
  const syntax = checkXmlSyntax(tuning.text, tuning.file, undefined, tuning);
  return findingsOf.set(tuning, sortFindings([...syntax, ...report.findings])).get(tuning)!;
}

const UNUSABLE = new Map<unknown, TuningRule>([
  [NoBaseError, "tuning-no-base"],
  [StockTuningError, "tuning-stock-file"],
  [LostTyresError, "tuning-lost-tyres"],
]);

/** Also for a file that cannot be used at all. Throws only past a limit. */
export function checkTuningFile(text: string, file: string): Finding[] {
  const tuning = attempt(() => readTuning(text, file));
  if (!(tuning instanceof InputError)) return checkTuning(tuning);
  const rule = UNUSABLE.get(tuning.constructor);
  if (!rule) throw tuning;
  const { line = 1, message } = tuning.problem;
  const syntax = checkXmlSyntax(text, file);
  return sortFindings([...syntax, { rule, severity: "error", file, line, message }]);
}

/** The first error that `after` has and `before` does not. */
export function newError(before: Tuning, after: Tuning): Finding | undefined {
  const errorsOf = (tuning: Tuning): Map<string, Finding[]> =>
    Map.groupBy(
      checkTuning(tuning).filter(({ severity }) => severity === "error"),
      ({ rule, field }) => `${rule} ${field}`,
    );
  const known = errorsOf(before);
  const added = errorsOf(after).entries().find(([kind, all]) =>
    all.length > (known.get(kind)?.length ?? 0)
  );
  return added?.[1].at(-1);
}
