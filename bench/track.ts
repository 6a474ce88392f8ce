// Opening and editing real tracks, and how that grows at ten times the largest real input.
import process from "node:process";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { checkOverlay, checkSceneAlone } from "../checks/track/check-texts.ts";
import { checkTrack } from "../checks/track/check-track.ts";
import { addItems, type NewItem, updateItem, writeItem } from "../formats/track/item-edits.ts";
import { readSceneItems } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { readMesh } from "../formats/track/models.ts";
import { readRaceLayout } from "../formats/track/race-layout.ts";
import { readXmlRoot } from "../formats/xml/scan.ts";
import type { Bytes, TrackFiles } from "../lib/files.ts";
import { applyChanges, type NamedText } from "../lib/text.ts";
import { along, UP } from "../lib/vec3.ts";
import { buildCourse, type Course } from "../sim/track/course.ts";
import { benchTrack, cpuSeconds, record } from "./measure.ts";

/** The game's CPU time from launch to "Go" on Hacienda, on the reference machine. */
const GAME_START_SECONDS = 0.36;
/** Ten times the input may take this many times as much, which leaves room for noise. */
const PROPORTIONAL = { atMost: 15 };
const MB = 1024 * 1024;
const LARGEST_SCENE = "pumpkin_park";
/** The mod's own database has this many. */
const OVERLAY_ENTRIES = 68;

async function open(files: TrackFiles, sceneText?: string): Promise<Course> {
  const course = buildCourse(await loadTrack(files, { sceneText }));
  for (const item of readSceneItems(course.track.sceneText)) course.dropItem(item);
  return course;
}

/** Moves an item, and reads the new text as the editor does. */
function editScene(course: Course, text: string): string {
  const item = readSceneItems(text).at(-1)!;
  const edited = applyChanges(
    text,
    updateItem(text, item, { position: along(item.position, UP, 0.01) }),
  );
  readRaceLayout(edited);
  course.dropItem(readSceneItems(edited).at(-1)!);
  return edited;
}

function repeatedScene(text: string, times: number): string {
  const { children, closeStart } = readXmlRoot(text, "scene.xml");
  const placed = children.filter(({ name }) => !["track", "lod", "checks"].includes(name))
    .map(({ start, end }) => `${text.slice(start, end)}\n`).join("");
  return applyChanges(text, [{
    from: closeStart!,
    to: closeStart!,
    insert: placed.repeat(times - 1),
  }]);
}

/** The same SPM with its one sector stored several times. */
function repeatedMesh(bytes: Bytes, times: number): Bytes {
  const materialsAt = 28;
  let at = materialsAt + 2;
  for (let names = 2 * bytes[materialsAt]; names > 0; names--) at += 1 + bytes[at];
  const sector = bytes.subarray(at + 2);
  const repeated = new Uint8Array(at + 2 + times * sector.length);
  repeated.set(bytes.subarray(0, at));
  repeated[at] = times;
  for (let copy = 0; copy < times; copy++) repeated.set(sector, at + 2 + copy * sector.length);
  return repeated;
}

function pitRow(x: number, y: number, z: number): NewItem[] {
  return [2, 3, 4, 123].map((compound, at) => ({
    kind: "tyre-change",
    compound,
    position: [x - 3 * at, y, z],
  }));
}

function overlayOf(entries: number): string {
  const entry = (at: number): string =>
    `<addon_${at}>\n${
      [...pitRow(at, 0, 0), ...pitRow(at, 0, 50)].map(writeItem).join("\n")
    }\n</addon_${at}>\n`;
  return `<overlay>\n${Array.from({ length: entries }, (_, at) => entry(at)).join("")}</overlay>\n`;
}

function heldBytes(): number {
  const { heapUsed, external } = (collectGarbage(), process.memoryUsage());
  return heapUsed + external;
}

/** `prepare(times)` gives a job on so many times the real input. The job's result is held to weigh it. */
async function recordGrowth(
  name: string,
  prepare: (times: number) => () => unknown,
): Promise<void> {
  const measure = async (times: number): Promise<[seconds: number, bytes: number]> => {
    const job = prepare(times);
    const seconds = await cpuSeconds(job, 7);
    forgetScannedTexts();
    const before = heldBytes();
    const results = [await job()];
    const bytes = heldBytes() - before;
    results.pop();
    return [seconds, bytes];
  };
  const [large, real] = [await measure(10), await measure(1)];
  record(`${name} × 10`, large[0] * 1000, "ms");
  record(`${name} × 10, time against × 1`, large[0] / real[0], "×", PROPORTIONAL);
  record(`${name} × 10, memory against × 1`, large[1] / real[1], "×", PROPORTIONAL);
}

let revision = 0;

/** A text that has not been read before, so that nothing remembered shortens the work. */
function fresh(text: string): string {
  return `${text}<!-- ${revision++} -->`;
}

function forgetScannedTexts(): void {
  for (let count = 0; count < 10; count++) readSceneItems(fresh(""));
}

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

let course!: Course;
const openCold = (ident: string): Promise<number> =>
  cpuSeconds(async () => course = await open(await benchTrack(ident)));

record("hacienda ready to edit", await openCold("hacienda"), "s", { atMost: GAME_START_SECONDS });
const { track } = course;
const withPits = (x: number): NamedText => {
  const text = track.sceneText;
  return {
    file: "scene.xml",
    text: applyChanges(text, addItems(text, { origin: "scene" }, pitRow(x, 1.5, 27.5))),
  };
};
record(
  "hacienda with four pits, first check",
  1000 * await cpuSeconds(() => checkTrack({ track, scene: withPits(-10.7) })),
  "ms",
);
record(
  "hacienda, check after moving all four",
  1000 * await cpuSeconds(() => checkTrack({ track, scene: withPits(-10.7 - ++revision / 10) }), 9),
  "ms",
);

record("black_forest ready to edit", await openCold("black_forest"), "s", { atMost: 3 });
record("black_forest memory of the process", process.memoryUsage().rss / MB, "MB", { atMost: 600 });

const files = await benchTrack(LARGEST_SCENE);
course = await open(files);
let text = course.track.sceneText;
record(
  `an edit to ${LARGEST_SCENE}'s scene`,
  1000 * await cpuSeconds(() => text = editScene(course, text), 21),
  "ms",
  { atMost: 30 },
);

await recordGrowth("scene loaded and checked", (times) => {
  const large = repeatedScene(text, times);
  return async () => {
    const sceneText = fresh(large);
    return [
      await loadTrack(files, { sceneText }),
      checkSceneAlone({ file: "scene.xml", text: sceneText }),
    ];
  };
});
const mesh = await (await benchTrack("abyss")).folder.read("abyss_track.spm");
await recordGrowth("mesh read", (times) => {
  const large = repeatedMesh(mesh, times);
  return () => readMesh(large, "large.spm");
});
await recordGrowth("overlay edited and checked", (times) => {
  const large = overlayOf(OVERLAY_ENTRIES * times);
  return () => {
    const before = fresh(large);
    const after = applyChanges(
      before,
      addItems(before, { origin: "overlay", ident: "addon_new" }, pitRow(0, 0, 0)),
    );
    return checkOverlay({ file: "overlay.xml", text: after });
  };
});
