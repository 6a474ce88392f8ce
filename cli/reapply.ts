import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Command } from "commander";
import { hasErrors } from "../checks/finding.ts";
import { INFO_FILE, readTrackInfo } from "../formats/track/info.ts";
import { readSceneItems } from "../formats/track/items.ts";
import { readXmlRoot } from "../formats/xml/scan.ts";
import { carry } from "../lane/carry.ts";
import { readLane } from "../lane/description.ts";
import { type Earlier, earlierFrom } from "../lane/earlier.ts";
import { LANE_FILE } from "../lane/names.ts";
import { laneItems } from "../lane/plan.ts";
import { mapRoles, pathsOf, readTexts } from "../lane/texts.ts";
import { withLane, withoutLane } from "../lane/track.ts";
import { decodeText } from "../lib/encoding.ts";
import { InputError } from "../lib/problem.ts";
import { counted } from "../lib/words.ts";
import { readLastSave } from "../server/last-save.ts";
import { buildCourse } from "../sim/track/course.ts";
import { findingJson, findingLine } from "./findings.ts";
import { itemJson, pitTable } from "./items.ts";
import { gameOf, openTrack, readTextFile } from "./open-track.ts";
import { EXIT, report } from "./output.ts";
import { openToWrite, type TrackToWrite, type WriteOptions, writeTrack } from "./track-writer.ts";

interface ReapplyOptions extends WriteOptions {
  from?: string;
}

/** A scene alone holds only the boxes of its lane, so the description is looked for beside it. */
function earlierScene(path: string): Earlier {
  const { text } = readTextFile(path);
  readXmlRoot(text, path, "scene");
  const description = join(dirname(path), LANE_FILE);
  const hasLane = laneItems(text).length > 0 && existsSync(description);
  const lane = hasLane ? readTextFile(description).text : null;
  return { saved: { ...mapRoles(() => null), scene: text, lane } };
}

async function earlierCopy(from: string, command: Command): Promise<Earlier> {
  if (statSync(from, { throwIfNoEntry: false })?.isFile() && !/\.zip$/i.test(from)) {
    if (basename(from) !== INFO_FILE) return earlierScene(from);
  }
  const { folder } = (await openTrack(from, gameOf(command))).files;
  const info = folder.paths.find((path) => path.toLowerCase() === INFO_FILE);
  const text = info ? decodeText(await folder.read(info)) : "<track/>";
  return { saved: await readTexts(folder, readTrackInfo(text)) };
}

async function lastSave({ opened, site, backups }: TrackToWrite, name: string): Promise<Earlier> {
  const { folder, files } = opened;
  const earlier = folder && await earlierFrom(
    pathsOf(site.track.info, files.folder.paths),
    (path) => readLastSave(backups, join(folder, path)),
  );
  if (earlier && (earlier.saved.scene ?? site.texts.lane) !== null) return earlier;
  const message = "Pitwall has not saved this track. Name an earlier scene or copy with --from.";
  throw new InputError({ file: name, message });
}

async function reapply(name: string, options: ReapplyOptions, command: Command): Promise<void> {
  const target = await openToWrite(name, options, command);
  const { site, folder } = target;
  const earlier = options.from === undefined
    ? await lastSave(target, name)
    : await earlierCopy(options.from, command);
  const { texts, added: places, findings } = carry(site, earlier);
  const files = await writeTrack(target, texts);

  const bare = withoutLane(site.track, texts);
  const course = buildCourse(
    texts.lane === null ? bare : withLane(bare, texts, readLane(texts.lane)),
  );
  const items = readSceneItems(texts.scene!);
  const added = places.map((at) => itemJson(items[at], course));
  const pits = added.filter(({ compound }) => compound !== undefined);
  report(command, { added, files, findings: findings.map(findingJson) }, () => [
    files.length > 0
      ? `Carried ${counted(added.length, "item")} onto ${folder}, and wrote ${
        counted(files.length, "file")
      }.`
      : "Nothing was missing.",
    ...pits.length > 0 ? pitTable(pits) : [],
    ...findings.map(findingLine),
  ]);
  if (hasErrors(findings)) Deno.exitCode = EXIT.errorsFound;
}

export function addReapplyCommand(program: Command): void {
  program.command("reapply")
    .description("carry pits and lane onto a new export of their track")
    .argument("<track>", "the new export: a folder, a zip or an installed track's ident")
    .option("--from <scene-or-folder>", "an earlier copy, in place of what Pitwall last saved")
    .option("--out <folder>", "write a whole copy of the track here, and leave the track as it is")
    .option("--characteristics <file>", "the tuning to check the pits against")
    .action(reapply);
}
