import { CommanderError } from "commander";
import { InputError, messageOf } from "../lib/problem.ts";
import { EXIT, printable } from "./output.ts";
import { createProgram } from "./program.ts";

try {
  await createProgram().parseAsync(Deno.args, { from: "user" });
} catch (error) {
  const onlyPrintedHelp = error instanceof CommanderError && error.exitCode === 0;
  if (!onlyPrintedHelp) {
    Deno.exitCode = EXIT.couldNotRun;
    const problem = error instanceof InputError ? error.problem : {};
    if (Deno.args.includes("--json")) {
      console.log(JSON.stringify({ error: messageOf(error).replace(/^error: /, ""), ...problem }));
    }
    if (!(error instanceof CommanderError)) console.error(printable(`error: ${messageOf(error)}`));
  }
}
