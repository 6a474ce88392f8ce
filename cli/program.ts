import { Command } from "commander";
import { addBalanceCommand } from "./balance.ts";
import { addCheckCommand } from "./check.ts";
import { addInfoCommand } from "./info.ts";
import { addLaneCommand } from "./lane.ts";
import { addLapsCommand } from "./laps.ts";
import { addPlaceCommand } from "./place.ts";
import { addPlayCommand } from "./play.ts";
import { addPolicyCommand } from "./policy.ts";
import { addRaceCommand } from "./race.ts";
import { addReapplyCommand } from "./reapply.ts";
import { addResultsCommand } from "./results.ts";
import { addServeCommand } from "./serve.ts";
import { addServerCommand } from "./server.ts";
import { addSiteCommand } from "./site.ts";
import { addStrategyCommand } from "./strategy.ts";
import { addTyresCommand } from "./tyres.ts";

const COMMANDS: readonly ((program: Command) => void)[] = [
  addServeCommand,
  addInfoCommand,
  addPlaceCommand,
  addLaneCommand,
  addReapplyCommand,
  addCheckCommand,
  addLapsCommand,
  addPolicyCommand,
  addTyresCommand,
  addRaceCommand,
  addStrategyCommand,
  addBalanceCommand,
  addPlayCommand,
  addServerCommand,
  addResultsCommand,
  addSiteCommand,
];

export function createProgram(): Command {
  const program = new Command("pitwall")
    .description(
      "The workbench for SuperTuxKart Tyre Mod Edition. With no command, starts the app.",
    )
    .option("--json", "print one JSON object")
    .option(
      "--game <dir>",
      "the game's data folder; give it twice for two data roots",
      (folder: string, earlier: string[] = []) => [...earlier, folder],
    )
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  for (const addCommand of COMMANDS) addCommand(program);
  return program;
}
