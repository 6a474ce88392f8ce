import type { Command } from "commander";
import { type Finding, hasErrors, sortFindings } from "../checks/finding.ts";
import { InputError } from "../formats/problem.ts";
import { scanXml } from "../formats/xml/scan.ts";
import { readTextFile, type TextFile } from "./open-track.ts";
import { EXIT, report } from "./output.ts";

export interface CheckReport {
  findings: Finding[];
  /** Checks that could not run on this input, and why. */
  leftOut?: string[];
}

type FileChecker = (input: TextFile, command: Command) => CheckReport | Promise<CheckReport>;

/** By the name of the file's root element. */
const FILE_CHECKERS = new Map<string, FileChecker>([]);

function checkPath(path: string, command: Command): CheckReport | Promise<CheckReport> {
  const input = readTextFile(path);
  const checker = FILE_CHECKERS.get(scanXml(input.text, path).root?.name ?? "");
  if (checker) return checker(input, command);
  throw new InputError({ file: path, message: "It is not a file that Pitwall edits." });
}

export function addCheckCommand(program: Command): void {
  program.command("check")
    .description("list what the game would misread, ignore or crash on")
    .argument(
      "<path>",
      "a track, a folder of tracks, or a scene, overlay, policy, tuning or odds file",
    )
    .action(async (path: string, _options: object, command: Command) => {
      const checked = await checkPath(path, command);
      const findings = sortFindings(checked.findings);
      report(command, { ...checked, findings }, () => [
        ...findings.map(({ file, line, severity, message, rule }) =>
          `${file}:${line}: ${severity}: ${message} [${rule}]`
        ),
        ...findings.length === 0 ? ["No problems found."] : [],
        ...(checked.leftOut ?? []).map((reason) => `Left out: ${reason}`),
      ]);
      if (hasErrors(findings)) Deno.exitCode = EXIT.errorsFound;
    });
}
