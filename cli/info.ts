import type { Command } from "commander";
import { existsInRaces, isPitItem } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { readTrackItems } from "../formats/track/overlay.ts";
import { formatDecimal } from "../lib/numbers.ts";
import { describeProblem } from "../lib/problem.ts";
import { buildCourse } from "../sim/track/course.ts";
import { itemJson, pitTable } from "./items.ts";
import { gameOf, openTrack, readDataFile } from "./open-track.ts";
import { report } from "./output.ts";

async function printInfo(name: string, _options: object, command: Command): Promise<void> {
  const game = gameOf(command);
  const track = await loadTrack((await openTrack(name, game)).files);
  const course = buildCourse(track);
  const { ident, info, problems } = track;
  const items = readTrackItems(track, readDataFile(game, "overlay")).filter(existsInRaces)
    .map((item) => itemJson(item, course));
  const lapLength = course.driveline?.lapLength ?? null;
  const quads = track.quadGraph?.quads.length ?? 0;
  const json = {
    ...{ ident, name: info.name, lapLength, quads, items, problems },
    reverse: info.allowsReverse,
    defaultLaps: info.defaultLaps,
  };
  const pits = items.filter(isPitItem);
  const counts = [...Map.groupBy(items, ({ kind }) => kind)]
    .map(([kind, all]) => `${all.length} ${kind}`);
  report(command, json, () => [
    `${info.name} (${ident})${info.designer && `, by ${info.designer}`}`,
    lapLength === null
      ? "No driveline, so laps are unavailable."
      : `Lap: ${formatDecimal(lapLength, 2)} m in ${quads} quads${
        info.allowsReverse ? ", also in reverse" : ""
      }`,
    `Items: ${counts.join(", ") || "none"}`,
    ...pits.length > 0 ? ["", ...pitTable(pits)] : ["No pits."],
    ...problems.map(describeProblem),
  ]);
}

export function addInfoCommand(program: Command): void {
  program.command("info")
    .description("describe a track, and where its items land")
    .argument("<track>", "a folder, a zip, an installed track's ident, or demo")
    .action(printInfo);
}
