import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { hasErrors } from "../checks/finding.ts";
import { checkTrack, type TrackCheck } from "../checks/track/check-track.ts";
import { suggestPits } from "../checks/track/suggest-pits.ts";
import { fingerprint } from "../formats/installation.ts";
import { addItems, deleteItems, itemsAddedBy, type NewItem } from "../formats/track/item-edits.ts";
import { LARGEST_PIT_VALUE, readSceneItems, suggestedRowIn } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { readTrackItems } from "../formats/track/overlay.ts";
import { readTypedPosition } from "../formats/track/pasted-items.ts";
import { sceneRoot } from "../formats/track/scene-root.ts";
import { scanXml } from "../formats/xml/scan.ts";
import { decodeText, encodeLike } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { LIMITS } from "../lib/limits.ts";
import { describeProblem, InputError } from "../lib/problem.ts";
import { applyChanges, lineFinder } from "../lib/text.ts";
import type { Vec3 } from "../lib/vec3.ts";
import { saveFiles } from "../server/safe-save.ts";
import { buildCourse } from "../sim/track/course.ts";
import { raceChoices } from "./check-tracks.ts";
import { findingJson, findingLine } from "./findings.ts";
import { itemJson, pitTable } from "./items.ts";
import { gameOf, openTrack, readDataFile, readUserFile } from "./open-track.ts";
import { EXIT, report, wholeNumber } from "./output.ts";

interface PlaceOptions {
  compound?: number;
  stopTime?: number;
  at?: Vec3;
  auto?: boolean;
  out?: string;
  characteristics?: string;
}

/** Names that the game or Pitwall would read as something other than a scene. */
const OTHER_FILES =
  /\.zip$|^(?:track|quads|graph|materials|track_overlay_database|kart_characteristics|powerup)\.xml$/i;

function position(text: string): Vec3 {
  const read = readTypedPosition(text);
  if (read) return read;
  throw new InvalidArgumentError("It must be three numbers, as in --at=-14.5,0.5,27.4.");
}

/** What the options ask to be added. */
function chooseItems({ compound, stopTime, at }: PlaceOptions, command: Command): NewItem[] {
  if (compound === undefined || stopTime === undefined || !at) {
    command.error("error: give --compound, --stop-time and --at, or --auto.");
  }
  return [{ kind: "tyre-change", compound, stopTime, position: at }];
}

function bestRow(check: TrackCheck): { items: NewItem[]; reason: string | null } {
  const { rows: [best], reason } = suggestPits(check, { most: 1 });
  return { items: best?.items ?? [], reason };
}

/** A link is followed, so that the file it stands for is replaced and the link stays. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

async function place(name: string, options: PlaceOptions, command: Command): Promise<void> {
  const game = gameOf(command);
  const opened = await openTrack(name, game);
  if (!opened.folder && options.out === undefined) {
    const message = "It cannot be changed in place. Name a file for the new scene with --out.";
    throw new InputError({ file: name, message });
  }
  const track = await loadTrack(opened.files);
  const { problems, info: { sceneFile: file } } = track;
  const original = await opened.files.folder.read(file);
  const own = opened.folder && realPath(join(opened.folder, file));
  const path = options.out === undefined ? own! : realPath(options.out);
  const replaced = path === own ? null : earlierOutput(path);
  refuseIfCutOff(decodeText(original), file);
  const overlay = readDataFile(game, "overlay") ?? undefined;
  const choices = await raceChoices(options, game);

  // A second suggestion must not double the row, nor undo what the user has changed in the first.
  const earlier = options.auto ? suggestedRowIn(readTrackItems(track, overlay)) : [];
  if (earlier.length > 0 && (path === own || earlier.some(({ origin }) => origin === "overlay"))) {
    const reason = "It has a suggested row already. Delete that to get another.";
    return report(
      command,
      { added: [], file: null, findings: [], reason, problems },
      () => [reason],
    );
  }
  const before = applyChanges(decodeText(original), deleteItems(decodeText(original), earlier));
  const { items, reason } = options.auto
    ? bestRow({ track, scene: { file, text: before }, overlay, ...choices })
    : { items: chooseItems(options, command), reason: null };
  if (reason) {
    Deno.exitCode = EXIT.errorsFound;
    const nothing = { added: [], file: null, findings: [], reason, problems };
    return report(command, nothing, () => [
      `No place for pits was found. ${reason}`,
      ...problems.map(describeProblem),
    ]);
  }
  const changes = addItems(before, { origin: "scene" }, items);
  const text = applyChanges(before, changes);
  const added = itemsAddedBy(changes, readSceneItems(text, file));
  const starts = new Set(added.map(({ element }) => element.start));
  const concerning = checkTrack({ track, scene: { file, text }, overlay, ...choices }).findings
    .filter(({ item }) => item?.origin === "scene" && starts.has(item.element.start));

  // The track itself never gets an item that would crash the game or be of no use.
  const refused = path === own && hasErrors(concerning);
  if (!refused) {
    const expected = path === own ? original : replaced;
    await saveFiles([{
      path,
      bytes: encodeLike(original, text),
      expected: expected && await fingerprint(expected),
    }], game.backups);
  }

  const course = buildCourse(track);
  const written = refused ? [] : added.map((item) => itemJson(item, course));
  const findings = concerning.map((finding) => ({ ...finding, file: path }));
  report(command, {
    added: written,
    file: refused ? null : path,
    findings: findings.map(findingJson),
    problems,
  }, () => [
    ...refused
      ? ["Nothing was added, because of this error. With --out the scene is written all the same."]
      : [`Added to ${path}:`, ...pitTable(written)],
    ...findings.map(findingLine),
    ...problems.map(describeProblem),
  ]);
  if (hasErrors(findings)) Deno.exitCode = EXIT.errorsFound;
}

/** `--out` may replace an earlier scene, and nothing else. Returns what it replaces. */
function earlierOutput(path: string): Bytes | null {
  const info = statSync(path, { throwIfNoEntry: false });
  const bytes = info?.isFile() ? readUserFile(path, LIMITS.xmlCharacters) : null;
  const isScene = bytes &&
    (bytes.length === 0 || scanXml(decodeText(bytes), path).root?.name === "scene");
  const isOtherFile = OTHER_FILES.test(basename(path));
  if (!isOtherFile && (!info || isScene)) return bytes;
  const message =
    "It is not a scene, so --out leaves it alone. Name a new file, or an earlier scene.";
  throw new InputError({ file: path, message });
}

/** The game would load what is left of a scene that has lost its end, and the rest would stay lost. */
function refuseIfCutOff(text: string, file: string): void {
  const root = sceneRoot(text, file);
  if (root.selfClosed || text.includes("</scene", root.children.at(-1)?.start)) return;
  const message = "The file is cut off before </scene>. Export or copy it again.";
  throw new InputError({ file, line: lineFinder(text)(text.length), message });
}

export function addPlaceCommand(program: Command): void {
  program.command("place")
    .description("add a tyre changer, a fuel pump or a whole pit row to a track's scene")
    .argument("<track>", "a folder, a zip, an installed track's ident, or demo")
    .option(
      "--compound <n>",
      "2 soft, 3 medium, 4 hard, 123 fuel",
      wholeNumber(1, LARGEST_PIT_VALUE),
    )
    .option("--stop-time <s>", "whole seconds", wholeNumber(0, LARGEST_PIT_VALUE))
    .option("--at <x,y,z>", "where the item is dropped from", position)
    .addOption(
      new Option("--auto", "add the best suggested row of soft, medium, hard and fuel")
        .conflicts(["compound", "stopTime", "at"]),
    )
    .option("--out <file>", "write the new scene here, and leave the track as it is")
    .option("--characteristics <file>", "the tuning to check the compound against")
    .action(place);
}
