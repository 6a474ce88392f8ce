import { decodeText } from "../../lib/encoding.ts";
import type { TrackFiles } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";
import { lineFinder, type NamedText } from "../../lib/text.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { findAttribute } from "../xml/tree.ts";
import { Assets, gameFolder, TRACK_FOLDER } from "./assets.ts";
import { readEnvironment } from "./environment.ts";
import { INFO_FILE, readTrackInfo } from "./info.ts";
import { loadLibraries, type SceneFile } from "./libraries.ts";
import { MaterialCatalogue } from "./material-catalogue.ts";
import { loadModels } from "./models.ts";
import { readEdges, readQuads } from "./quads.ts";
import { readRaceLayout } from "./race-layout.ts";
import { ScenePlan } from "./scene-plan.ts";
import { sceneRoot } from "./scene-root.ts";
import type { DetailLevel, QuadGraph, Track, TrackInfo } from "./track.ts";

interface LoadOptions {
  /** Stands in for the scene file, as when it has unsaved edits. */
  sceneText?: string;
  /** Called after each file. `total` grows as files name others. */
  onProgress?: (done: number, total: number) => void;
}

/**
 * Reads everything but the textures. What is missing or broken becomes one of `problems`. It
 * throws an `InputError` only when there is no scene file, or the track is past a limit.
 */
export async function loadTrack(files: TrackFiles, options: LoadOptions = {}): Promise<Track> {
  const assets = new Assets(files, options.onProgress);
  const info = await loadInfo(assets, files.ident);
  const sceneText = options.sceneText ?? await loadSceneText(assets, info);
  const scene = await openScene(assets, sceneText, info.sceneFile);
  const [catalogue, libraries, quadGraph] = await Promise.all([
    MaterialCatalogue.open(assets, TRACK_FOLDER),
    loadLibraries(assets, scene),
    loadQuadGraph(assets, info),
  ]);
  const plan = new ScenePlan(assets, catalogue, libraries, scene);
  const { models, instances } = await carryOut(plan, assets, catalogue);
  const environment = readEnvironment(scene.root, (name, element) => {
    const { searchPath } = catalogue;
    const user = { file: scene.file, line: scene.lineAt(element.start), searchPath };
    return catalogue.findTexture(name, user);
  });
  const usesGameData = plan.lacksGround ||
    models.some(({ buffers }) =>
      buffers.some(({ material }) => material.name !== "" && !material.texture)
    );
  const lacksGameData = usesGameData && !assets.hasGameData;
  if (lacksGameData) {
    const message =
      "The game's data was not found, so its shared textures, objects and surface properties are unknown. Things that karts and items would hit may be missing.";
    assets.report({ kind: "no-game-data", file: info.sceneFile, message });
  }
  return {
    ident: files.ident,
    info,
    sceneText,
    otherTexts: assets.texts,
    models,
    instances,
    billboards: plan.billboards,
    lamps: plan.lamps,
    animations: plan.animations,
    environment,
    ...readRaceLayout(sceneText, info.sceneFile),
    quadGraph,
    groundIsComplete: instances[0]?.kind === "main" && !plan.lacksGround && !lacksGameData &&
      instances.length === plan.instances.length,
    problems: assets.problems.sort((a, b) =>
      a.file.localeCompare(b.file) || (a.line ?? 0) - (b.line ?? 0)
    ),
  };
}

/** Of a file besides the scene, as it was loaded. Empty if the track lacks it. */
export function otherText({ otherTexts }: Track, file: string): string {
  return otherTexts.find((other) => other.file.toLowerCase() === file.toLowerCase())?.text ?? "";
}

async function loadInfo(assets: Assets, ident: string): Promise<TrackInfo> {
  const location = assets.find([TRACK_FOLDER], INFO_FILE);
  if (!location) {
    const message = "The file is missing, so the game does not see this folder as a track.";
    assets.report({ kind: "broken-file", file: INFO_FILE, message });
  }
  const read = (text: string, file: string): TrackInfo => {
    const info = readTrackInfo(text, file);
    if (info.isRaceTrack || info.isArena) reportExtras(assets, info, { text, file });
    return info;
  };
  const info = await assets.parseText(location, read) ?? readTrackInfo("<track/>");
  const sceneFile = assets.find([TRACK_FOLDER], info.sceneFile)?.path ?? info.sceneFile;
  return { ...info, name: info.name || ident, sceneFile };
}

function reportExtras(assets: Assets, info: TrackInfo, { text, file }: NamedText): void {
  const music = gameFolder("music/");
  const extras = [
    { attribute: "screenshot", names: [info.screenshot], folders: [TRACK_FOLDER] },
    {
      attribute: "music",
      names: assets.has(music) ? info.music : [],
      folders: [TRACK_FOLDER, music],
    },
  ];
  for (const { attribute, names, folders } of extras) {
    for (const name of names.filter((name) => name && !assets.find(folders, name))) {
      const line = lineFinder(text)(findAttribute(readXmlRoot(text, file), attribute)!.start);
      const message = `The ${attribute} “${name}” was not found.`;
      assets.report({ kind: "missing-extra", file, line, message });
    }
  }
}

async function loadSceneText(assets: Assets, { sceneFile }: TrackInfo): Promise<string> {
  const location = assets.find([TRACK_FOLDER], sceneFile);
  if (location) return decodeText(await assets.read(location));
  const message = "The file is missing, or is a link, which Pitwall does not follow.";
  throw new InputError({ file: sceneFile, message });
}

async function openScene(assets: Assets, text: string, file: string): Promise<SceneFile> {
  const root = sceneRoot(text, file);
  const usable = root.name === "scene" && root.children.length > 0;
  if (!usable) await assets.attempt(() => readXmlRoot(text, file, "scene"));
  return { file, folder: TRACK_FOLDER, root, lineAt: lineFinder(text) };
}

async function loadQuadGraph(assets: Assets, info: TrackInfo): Promise<QuadGraph | null> {
  const quadsFile = info.isArena ? null : assets.find([TRACK_FOLDER], info.quadsFile);
  const graphFile = assets.find([TRACK_FOLDER], info.graphFile);
  const loop = await assets.parseText(quadsFile, readQuads);
  if (!loop) {
    const cause = quadsFile ? "The file cannot be used" : "The file is missing";
    const message = info.isRaceTrack
      ? `${cause}, so the track has no driveline and laps are unavailable.`
      : "This is an arena, a soccer field or a cutscene, so it has no driveline and no laps.";
    assets.report({ kind: "no-driveline", file: info.quadsFile, message });
    return null;
  }
  if (!graphFile) {
    const message = "The file is missing, so the quads are taken as one loop in file order.";
    assets.report({ kind: "no-graph", file: info.graphFile, message });
  }
  const edges = await assets.parseText(
    graphFile,
    (text, file) => readEdges(text, file, loop.quads.length),
  );
  return edges ? { ...loop, edges } : loop;
}

/** Reads the planned models. An instance is left out if none of its levels can be read. */
async function carryOut(
  plan: ScenePlan,
  assets: Assets,
  catalogue: MaterialCatalogue,
): Promise<Pick<Track, "models" | "instances">> {
  const levelLists = [...new Set(plan.instances.map((instance) => instance.levels))];
  const requests = [...new Set(levelLists.flat().map((level) => level.request))];
  const models = await loadModels(assets, catalogue, requests);
  const modelFor = new Map(requests.map((request, at) => [request, models[at]]));
  const levelsFor = new Map(levelLists.map((planned) => [
    planned,
    planned.flatMap(({ request, distance }): DetailLevel[] => {
      const model = modelFor.get(request);
      return model ? [{ model, distance }] : [];
    }),
  ]));
  return {
    models: models.filter((model) => model !== null),
    instances: plan.instances
      .map((instance) => ({ ...instance, levels: levelsFor.get(instance.levels)! }))
      .filter((instance) => instance.levels.length > 0),
  };
}
