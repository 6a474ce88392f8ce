import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { InputError } from "../lib/problem.ts";
import { CLIENT_FOLDER } from "../routes/start.ts";
import { report } from "./output.ts";

async function writeSite(folder: string, _options: object, command: Command): Promise<void> {
  const holdsOtherFiles = existsSync(folder) && readdirSync(folder).length > 0 &&
    !existsSync(join(folder, "offline.js"));
  if (holdsOtherFiles) {
    const message =
      "It holds other files. Name an empty folder, or one with an earlier Pitwall site.";
    throw new InputError({ file: folder, message });
  }
  const { writeStaticSite } = await import("../routes/static-site.ts");
  const files = await writeStaticSite(CLIENT_FOLDER, folder);
  report(command, { folder, files }, () => [`Wrote ${files} files to ${folder}.`]);
}

export function addSiteCommand(program: Command): void {
  program.command("site")
    .description("write the app as a static site, which works offline once visited")
    .argument("<folder>", "where to write it")
    .action(writeSite);
}
