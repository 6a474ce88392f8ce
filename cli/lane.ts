import { type Command, Option } from "commander";
import { isPitItem } from "../formats/track/items.ts";
import { readTrackItems } from "../formats/track/overlay.ts";
import { type LanePlan, WALLS } from "../lane/description.ts";
import { laneItems, roadPicture } from "../lane/plan.ts";
import { suggestLanes } from "../lane/suggest.ts";
import { addLane, removeLane } from "../lane/texts.ts";
import { tintFrom } from "../lane/tint.ts";
import { lapChange, withLane } from "../lane/track.ts";
import { formatDecimal } from "../lib/numbers.ts";
import { describeProblem } from "../lib/problem.ts";
import { counted } from "../lib/words.ts";
import { buildCourse } from "../sim/track/course.ts";
import { findingJson, findingLine } from "./findings.ts";
import { itemJson, pitTable } from "./items.ts";
import { EXIT, report } from "./output.ts";
import { openToWrite, type TrackToWrite, type WriteOptions, writeTrack } from "./track-writer.ts";

interface LaneOptions extends WriteOptions {
  auto?: boolean;
  remove?: boolean;
  wall: LanePlan["wall"];
}

async function build(target: TrackToWrite, { wall }: LaneOptions, command: Command): Promise<void> {
  const { site, opened, folder } = target;
  const { problems } = site.track;
  const { lanes: [best], reason } = suggestLanes(site, { most: 1, choices: { wall } });
  if (!best) {
    Deno.exitCode = EXIT.errorsFound;
    return report(command, { added: [], files: [], findings: [], reason, problems }, () => [
      `No place for a lane was found. ${reason}`,
      ...problems.map(describeProblem),
    ]);
  }
  const bare = buildCourse(site.track);
  const colour = tintFrom(await roadPicture(opened.files, bare, best.lane));
  const lane = { ...best.lane, plan: { ...best.lane.plan, colour } };
  const texts = addLane(site.texts, lane, bare);
  const files = await writeTrack(target, texts);

  const track = withLane(site.track, texts, lane);
  const course = buildCourse(track);
  const added = laneItems(track.sceneText).map((item) => itemJson(item, course));
  const lapLengthChange = lapChange(site.track, track);
  const { times, width } = lane.plan;
  const length = lane.sections.length - 1;
  const others = readTrackItems(site.track, site.overlay).filter(isPitItem).length;
  const proofs = best.proofs.map(({ path: _path, ...proof }) => proof);
  const findings = best.findings.map(findingJson);
  const json = { added, files, findings, length, width, lapLengthChange, times, proofs, problems };
  report(command, json, () => [
    `Built a lane ${length} m long and ${width} m wide in ${folder}:`,
    ...pitTable(added),
    `A tyre stop costs ${formatDecimal(best.stopCost, 1)} s. The lap's length, as the ` +
    `game measures it, grows by ${formatDecimal(lapLengthChange, 1)} m.`,
    ...others > 0 ? [`The track keeps its ${counted(others, "other pit item")}.`] : [],
    ...best.findings.map(findingLine),
    ...problems.map(describeProblem),
  ]);
}

async function lane(name: string, options: LaneOptions, command: Command): Promise<void> {
  if (!options.auto && !options.remove) command.error("error: give --auto or --remove.");
  const target = await openToWrite(name, options, command);
  if (options.auto) return build(target, options, command);
  const files = await writeTrack(target, removeLane(target.site.texts));
  report(command, { added: [], files }, () => [
    files.length > 0 ? `Removed the lane from ${target.folder}.` : "The track has no lane.",
  ]);
}

export function addLaneCommand(program: Command): void {
  program.command("lane")
    .description("build a whole pit lane beside a track's road, or remove it")
    .argument("<track>", "a folder, a zip, an installed track's ident, or demo")
    .option("--auto", "build the best suggested lane, in place of any earlier one")
    .addOption(new Option("--remove", "take the lane out again").conflicts("auto"))
    .addOption(
      new Option("--wall <kind>", "towards the road, where there is room for it")
        .choices(WALLS).default("none"),
    )
    .option("--out <folder>", "write a whole copy of the track here, and leave the track as it is")
    .option("--characteristics <file>", "the tuning to name the boxes and time the stops by")
    .action(lane);
}
