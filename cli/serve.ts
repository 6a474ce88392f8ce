import { type Command, InvalidArgumentError, Option } from "commander";
import { startServer } from "../routes/start.ts";
import { report, wholeNumber } from "./output.ts";
import { gameAndProgram, PROGRAM_OPTION } from "./play.ts";

const LOOPBACK = "127.0.0.1";

interface ServeOptions {
  hosted?: boolean;
  host?: string;
  port: number;
  base: string;
}

function basePath(text: string): string {
  const parts = text.trim().split("/").filter((part) => part !== "");
  if (parts.every((part) => /^[\w~-][\w.~-]*$/.test(part))) return ["", ...parts, ""].join("/");
  throw new InvalidArgumentError("It may hold only letters, digits and - _ . ~ between slashes.");
}

async function serve({ hosted, host, port, base }: ServeOptions, command: Command): Promise<void> {
  if (command.args.length > 0) {
    throw new Error(`"${command.args[0]}" is not a command. See --help.`);
  }
  if (host !== undefined && !hosted) {
    throw new Error(
      "--host needs --hosted: with access to your game, Pitwall stays on this machine.",
    );
  }
  if (hosted && command.opts().program !== undefined) {
    throw new Error("--program does not go with --hosted: a hosted Pitwall starts no game.");
  }
  const { game = null, program } = hosted ? {} : gameAndProgram(command);
  const hostname = host ?? (hosted ? "0.0.0.0" : LOOPBACK);
  const url = await startServer({ hostname, port, base, game, program });
  report(command, { url, roots: game?.roots ?? [], program }, () => [
    `Pitwall is running at ${url}`,
    ...game?.roots.map((root) => `Game data: ${root}`) ?? ["Hosted: game folders are not read."],
    ...program ? [`Game program: ${program}`] : [],
    ...game?.roots.length === 0 ? ["No game found. Use the demo track, or pass --game DIR."] : [],
  ]);
}

export function addServeCommand(program: Command): void {
  program.command("serve", { isDefault: true })
    .description("start the app")
    .allowExcessArguments()
    .option("--hosted", "serve the public, with no access to game folders")
    .option("--host <address>", "the address to listen on when hosted (default: 0.0.0.0)")
    .addOption(
      new Option("--port <number>", "the port to listen on; 0 picks a free one")
        .argParser(wholeNumber(0, 65535)).default(8642).env("PORT"),
    )
    .option("--base <path>", "the path that the app is served under", basePath, "/")
    .option(...PROGRAM_OPTION)
    .action(serve);
}
