import { type Command, Option } from "commander";
import { type CompoundInfo, compoundWithId, listCompounds } from "../formats/tuning/compounds.ts";
import { LIMITS } from "../lib/limits.ts";
import { formatGap, formatTime } from "../lib/numbers.ts";
import { counted } from "../lib/words.ts";
import { DRIVING_STYLES } from "../sim/driver/styles.ts";
import { type DryRun, dryRun, type DryRunResult } from "../sim/field/dry-run.ts";
import { mixedField } from "../sim/field/field.ts";
import { plannedField } from "../sim/field/planned-field.ts";
import { countVisits } from "../sim/kart/logbook.ts";
import { fateText } from "../sim/race/results.ts";
import { EXIT, report, table, wholeNumber } from "./output.ts";
import {
  findClass,
  openEvent,
  setsOption,
  type SimulationOptions,
  withSimulationOptions,
} from "./simulation-options.ts";

const DEFAULT_KARTS = 8;
const MODES = ["normal", "time-trial", "follow-the-leader"];

interface RaceCommandOptions extends SimulationOptions {
  karts: number;
  class?: string;
  items: boolean;
}

export function addRaceCommand(program: Command): void {
  withSimulationOptions(program.command("race"))
    .description("run a race between computer drivers, who pit by the best plans")
    .option("--karts <n>", "the size of the field", wholeNumber(1, LIMITS.karts), DEFAULT_KARTS)
    .option("--policy <file-or-string>", "the item policy; normal by default")
    .option("--odds <file>", "a powerup.xml; by default the installed mod's, or else its defaults")
    .option("--class <name>", "every kart's class; by default light, medium and heavy are mixed")
    .addOption(new Option("--mode <mode>", "the kind of race").choices(MODES).default("normal"))
    .addOption(setsOption())
    .option("--no-items", "leave out boxes, bananas and nitro cans")
    .option("--global-powerups", "each box holds one item, the same for everyone")
    .action(runRace);
}

async function runRace(name: string, options: RaceCommandOptions, command: Command): Promise<void> {
  const opened = await openEvent(name, options, command);
  if (!opened) return;
  const { track, tuning, findings } = opened;
  const { seed, items: powerups } = options;
  const event = { ...opened, powerups, seed };
  const kartClass = options.class === undefined ? undefined : findClass(tuning, options.class);
  const field = plannedField(mixedField({ ...options, kartClass }, seed), event);
  const run = dryRun({ ...event, field });
  const { laps } = run;
  const results = run.results.map((result) => resultJson(result, run));
  report(
    command,
    { ident: track.ident, laps, seed, results, incidents: run.incidents, findings },
    () => [
      `${track.info.name}: ${counted(laps, "lap")}, seed ${seed}`,
      "",
      ...resultTable(run, listCompounds(tuning)),
      ...paceCarLines(run),
      "",
      "Times are estimates.",
    ],
  );
  const stranded = run.results.filter(({ time }) => time === null).map(({ name }) => name);
  if (stranded.length === 0) return;
  console.error(`The computer driver could not finish in: ${stranded.join(", ")}.`);
  Deno.exitCode = EXIT.errorsFound;
}

function resultJson(result: DryRunResult, { field }: DryRun): object {
  const { name, index, kartClass, time, laps, stops, stints, bestLap, gaps } = result;
  return {
    kart: name,
    time,
    fate: result.fate ?? undefined,
    laps: laps.length,
    stops: countVisits(stops),
    index,
    class: kartClass,
    style: field[index].style,
    bestLap,
    stints,
    pitStops: stops,
    lapChart: laps.map(({ time, position }, at) => ({ time, position, gap: gaps[at] })),
  };
}

function resultTable({ results, field }: DryRun, compounds: readonly CompoundInfo[]): string[] {
  const winner = results[0].time ?? 0;
  const timeOf = ({ time, position }: DryRunResult): string =>
    time === null ? "-" : position === 1 ? formatTime(time) : formatGap(time - winner);
  return table(
    ["Place", "Kart", "Class", "Style", "Time", "Best lap", "Stops", "Stints"],
    results.map((result) => [
      `${result.position}`,
      result.name,
      result.kartClass,
      DRIVING_STYLES[field[result.index].style].label,
      fateText(result) ?? timeOf(result),
      result.bestLap === null ? "-" : formatTime(result.bestLap),
      `${countVisits(result.stops)}`,
      result.stints.map(({ compound, laps }) =>
        `${compoundWithId(compounds, compound).shortName} ${laps}`
      ).join(", "),
    ]),
  );
}

function paceCarLines({ incidents }: DryRun): string[] {
  const phases = incidents.filter((incident) => incident.type === "pace-car");
  if (phases.length === 0) return [];
  const rows = phases.map((
    { phase, time, lap },
  ) => [phase, formatTime(time), `${Math.max(1, lap)}`]);
  return ["", ...table(["Pace car", "From", "Lap"], rows)];
}
