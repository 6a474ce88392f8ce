import { type FileSource, memorySource } from "../../lib/files.ts";
import { InputError, type Problem } from "../../lib/problem.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { attributeText, firstChild } from "../xml/tree.ts";
import { Assets, gameFolder } from "./assets.ts";
import { displayTextOf, vectorOf } from "./attributes.ts";
import { MaterialCatalogue } from "./material-catalogue.ts";
import { loadModels } from "./models.ts";
import type { AssetLocation, Colour, Model } from "./track.ts";

const WHEEL_NAMES = ["front-left", "front-right", "rear-left", "rear-right"] as const;

interface WheelInfo {
  name: typeof WHEEL_NAMES[number];
  position: Vec3;
  modelFile: string;
}

export interface KartInfo {
  ident: string;
  name: string;
  /** The physics class, such as `light`, `medium` or `heavy`. */
  kartClass: string;
  colour: Colour;
  icon: AssetLocation | null;
  modelFile: string;
  wheels: WheelInfo[];
}

export interface KartModel extends KartInfo {
  body: Model;
  /** Those that have a model. Some karts have none, or have them in the body. */
  wheels: (WheelInfo & { model: Model })[];
  /** Of the body's bounds. */
  width: number;
  height: number;
  length: number;
  problems: Problem[];
}

function kartAssets(game: FileSource): Assets {
  return new Assets({ folder: memorySource(new Map()), game });
}

function loadKartInfo(assets: Assets, ident: string): Promise<KartInfo | null> {
  const folder = gameFolder(`karts/${ident}/`);
  return assets.parseText(assets.find([folder], "kart.xml"), (text, file) => {
    const root = readXmlRoot(text, file, "kart");
    const [red, green, blue] = vectorOf(root, "rgb") ?? [1, 1, 1];
    const wheels = firstChild(root, "wheels");
    return {
      ident,
      name: displayTextOf(root, "name") || ident,
      kartClass: attributeText(root, "type") ?? "medium",
      colour: [red * 255, green * 255, blue * 255],
      icon: assets.find([folder], attributeText(root, "icon-file") ?? ""),
      modelFile: attributeText(root, "model-file") ?? "",
      wheels: WHEEL_NAMES.flatMap((name) => {
        const wheel = wheels && firstChild(wheels, name);
        const position = vectorOf(wheel, "position");
        if (!wheel || !position) return [];
        return { name, position, modelFile: attributeText(wheel, "model") ?? "" };
      }),
    };
  });
}

export function kartIdents(game: FileSource): string[] {
  return game.paths.flatMap((path) => /^karts\/([^/]+)\/kart\.xml$/.exec(path)?.[1] ?? []).sort();
}

/** The karts of the game's `karts/` folder, by ident. One with a broken kart.xml is left out. */
export async function listKarts(game: FileSource): Promise<KartInfo[]> {
  const assets = kartAssets(game);
  const karts = await Promise.all(kartIdents(game).map((ident) => loadKartInfo(assets, ident)));
  return karts.filter((kart) => kart !== null);
}

/** Throws an `InputError` if the kart or its body cannot be read. */
export async function loadKart(game: FileSource, ident: string): Promise<KartModel> {
  const assets = kartAssets(game);
  const folder = gameFolder(`karts/${ident}/`);
  const refusal = (message: string): InputError =>
    new InputError(
      assets.problems.findLast((problem) => problem.kind === "broken-file") ??
        { file: `${folder.path}kart.xml`, message },
    );
  const [info, catalogue] = await Promise.all([
    loadKartInfo(assets, ident),
    MaterialCatalogue.open(assets, folder),
  ]);
  if (!info) throw refusal("The file is missing.");
  const names = [...new Set([info, ...info.wheels].map((part) => part.modelFile))];
  const models = new Map(
    await Promise.all(names.map(async (name) => {
      const location = assets.find([folder], name);
      const requests = location ? [{ location, searchPath: catalogue.searchPath }] : [];
      return [name, (await loadModels(assets, catalogue, requests))[0]] as const;
    })),
  );
  const body = models.get(info.modelFile);
  if (!body) throw refusal(`The model “${info.modelFile}” was not found.`);
  const [width, height, length] = body.bounds.max.map((max, axis) => max - body.bounds.min[axis]);
  const wheels = info.wheels.flatMap((wheel) => {
    const model = models.get(wheel.modelFile);
    return model ? { ...wheel, model } : [];
  });
  return { ...info, body, wheels, width, height, length, problems: assets.problems };
}
