import type { Command } from "commander";
import { checkTuning } from "../checks/tuning/check-tuning.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { curveAt } from "../formats/tuning/curve.ts";
import { GENERATIONS } from "../formats/tuning/generations.ts";
import {
  type Compound,
  COMPOUND_ATTRIBUTES,
  compoundValue,
  kartStats,
} from "../formats/tuning/kart-stats.ts";
import { RESPONSES } from "../formats/tuning/response-curves.ts";
import { responseAttribute } from "../formats/tuning/response.ts";
import { shortest, shortestCurve } from "../formats/tuning/spelling.ts";
import { readTuning } from "../formats/tuning/tuning.ts";
import { formatDecimal } from "../lib/numbers.ts";
import { describeProblem } from "../lib/problem.ts";
import { readTextFile } from "./open-track.ts";
import { report, table } from "./output.ts";

const LIVES_SHOWN = [100, 90, 80, 70, 60, 50, 25, 0];

function describe(compound: Compound): object {
  const { id, name, shortName, selectable, fittable } = compound;
  const curves = RESPONSES.map((kind) => [kind, shortestCurve(compound.curves[kind])]);
  const values = COMPOUND_ATTRIBUTES.map((
    one,
  ) => [one.property, shortest(compoundValue(compound, one))]);
  const details = { curves: Object.fromEntries(curves), values: Object.fromEntries(values) };
  return { id, name, shortName, selectable, fittable, ...details };
}

function compoundTable(compounds: readonly Compound[]): string[] {
  return table(
    ["Id", "Name", "Traction life", "Turning life", "Offered"],
    compounds.map(({ id, name, maxLifeTraction, maxLifeTurning, selectable, fittable }) => [
      `${id}`,
      name,
      `${shortest(maxLifeTraction)}`,
      `${shortest(maxLifeTurning)}`,
      `${selectable ? "yes" : "no"}${fittable ? "" : " (lacks a curve)"}`,
    ]),
  );
}

function curveTables(compounds: readonly Compound[]): string[] {
  const offered = compounds.filter(({ selectable, fittable }) => selectable && fittable);
  return RESPONSES.flatMap((kind) => [
    "",
    ...table(
      [`${responseAttribute(kind).label} at life`, ...LIVES_SHOWN.map((life) => `${life}%`)],
      offered.map(({ name, curves }) => [
        name,
        ...LIVES_SHOWN.map((life) => formatDecimal(curveAt(curves[kind], life), 3)),
      ]),
    ),
  ]);
}

export function addTyresCommand(program: Command): void {
  program.command("tyres")
    .description("list the compounds of a tuning and their response curves")
    .argument("[file]", "a kart_characteristics.xml; without one, the built-in tuning")
    .action((file: string | undefined, _options: object, command: Command) => {
      const tuning = file === undefined
        ? builtInTuning()
        : readTuning(readTextFile(file).text, file);
      const { generation, compounds } = kartStats(tuning);
      const errors = checkTuning(tuning).filter(({ severity }) => severity === "error");
      const problems = errors.map(({ file, line, message }) => ({ file, line, message }));
      report(command, { generation, compounds: compounds.map(describe), problems }, () => [
        `Generation: ${GENERATIONS[generation].label}`,
        "",
        ...compoundTable(compounds),
        ...curveTables(compounds),
        ...problems.map((problem) => `\nError in ${describeProblem(problem)}`),
      ]);
    });
}
