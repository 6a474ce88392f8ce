import type { Command } from "commander";
import { compoundLabel } from "../formats/tuning/compounds.ts";
import { type Compound, kartStats } from "../formats/tuning/kart-stats.ts";
import { type Tuning, TUX_CLASS } from "../formats/tuning/tuning.ts";
import { formatTime } from "../lib/numbers.ts";
import { InputError } from "../lib/problem.ts";
import { DRIVING_STYLES, type DrivingStyle } from "../sim/driver/styles.ts";
import { computerEntrants } from "../sim/field/field.ts";
import type { LapRecord } from "../sim/kart/logbook.ts";
import { modelOfClass } from "../sim/kart/models.ts";
import { createRace } from "../sim/race/race.ts";
import { driveAlone, driveLaps, type SoloRun } from "../sim/race/solo.ts";
import { EXIT, report, table } from "./output.ts";
import {
  findClass,
  openEvent,
  type SimulationOptions,
  withSimulationOptions,
} from "./simulation-options.ts";

interface LapsOptions extends SimulationOptions {
  compound: string;
  class: string;
  items: boolean;
}

export function addLapsCommand(program: Command): void {
  withSimulationOptions(program.command("laps"))
    .description("drive one set of tyres with no stops, and list the times and the wear")
    .option("--compound <id>", "a compound's id or name: 2 soft, 3 medium, 4 hard", "3")
    .option("--class <name>", "the kart's class", TUX_CLASS)
    .option("--no-items", "leave out boxes, bananas and nitro cans")
    .action(runLaps);
}

async function runLaps(name: string, options: LapsOptions, command: Command): Promise<void> {
  const event = await openEvent(name, options, command);
  if (!event) return;
  const { track, tuning, findings, settings: { laps: wanted } } = event;
  const { style = "game", seed, handicap } = options;
  const compound = findCompound(tuning, options.compound);
  const model = modelOfClass(findClass(tuning, options.class));
  const kart = { compound: compound.id, model, handicap };
  const run = { ...event, kart, style, seed };
  const laps = options.items ? driveAmongItems(run) : driveLaps({ ...run, powerups: false });
  const finished = laps.length === wanted;
  const total = laps.at(-1)?.endTime ?? 0;
  report(
    command,
    { ident: track.ident, compound: compound.id, style, finished, total, laps, findings },
    () => [
      `${track.info.name}: ${compoundLabel(compound)} tyres, ${DRIVING_STYLES[style].label} style`,
      "",
      ...lapTable(laps, options.fuel !== "off"),
      "",
      `Total ${formatTime(total)}. Times are estimates.`,
    ],
  );
  if (finished) return;
  console.error(`The computer driver could not finish lap ${laps.length + 1}.`);
  Deno.exitCode = EXIT.errorsFound;
}

/** With a racer's eye for items: it collects and uses them, and steers round bananas. */
function driveAmongItems(run: SoloRun & { style: DrivingStyle }): LapRecord[] {
  const [entrant] = computerEntrants([{ ...run.kart, style: run.style, calls: [] }], run);
  return driveAlone(createRace({ ...run, entrants: [{ ...entrant, takesChangers: false }] }));
}

function findCompound(tuning: Tuning, typed: string): Compound {
  const { compounds } = kartStats(tuning);
  const wanted = typed.trim().toLowerCase();
  const found = compounds.find(({ id }) => id === Number(wanted)) ??
    compounds.find(({ name }) => name.toLowerCase() === wanted);
  if (found) return found;
  const message = `There is no compound "${typed}". The ids run from 1 to ${compounds.length}.`;
  throw new InputError({ file: tuning.file, message });
}

function lapTable(laps: readonly LapRecord[], showsFuel: boolean): string[] {
  const life = (points: number, percent: number): string =>
    `${points.toFixed(0)} (${percent.toFixed(0)}%)`;
  return table(
    ["Lap", "Time", "Traction", "Turning", "Fuel", "Wall hits", "Rescues"],
    laps.map((lap) => [
      `${lap.lap}`,
      formatTime(lap.time),
      life(lap.traction, lap.tractionPercent),
      life(lap.turning, lap.turningPercent),
      showsFuel ? `${lap.fuel.toFixed(1)} L` : "-",
      `${lap.wallHits}`,
      `${lap.rescues}`,
    ]),
  );
}
