// A loaded track with a lane put in or taken out, without reading any file again.

import { writeSpm } from "../formats/mesh/write-spm.ts";
import { PLAIN_SETTINGS } from "../formats/track/materials.ts";
import { readMesh } from "../formats/track/models.ts";
import { GROUND } from "../formats/track/objects.ts";
import { readEdges, readQuads } from "../formats/track/quads.ts";
import { readRaceLayout } from "../formats/track/race-layout.ts";
import type { Instance, Material, Model, Track } from "../formats/track/track.ts";
import type { Bytes } from "../lib/files.ts";
import { IDENTITY } from "../lib/matrix.ts";
import { buildDriveline } from "../sim/track/driveline.ts";
import type { Lane } from "./description.ts";
import { markingsModel } from "./markings-model.ts";
import { solidModel } from "./solid-model.ts";
import { GENERATED_FILES, MODELS, TEXTURES } from "./names.ts";
import { pathsOf, removeLane, ROLES, type TrackTexts } from "./texts.ts";

function isGenerated({ location }: Model): boolean {
  return location.root === "folder" && GENERATED_FILES.includes(location.path);
}

export function isOfLane({ levels }: Instance): boolean {
  return isGenerated(levels[0].model);
}

function withTexts(track: Track, texts: TrackTexts): Track {
  const paths = pathsOf(track.info);
  const sceneText = texts.scene ?? track.sceneText;
  const loop = track.quadGraph && texts.quads ? readQuads(texts.quads, paths.quads) : null;
  const edges = loop && texts.graph && readEdges(texts.graph, paths.graph, loop.quads.length);
  return {
    ...track,
    sceneText,
    otherTexts: track.otherTexts.map(({ file, text }) => {
      const role = ROLES.find((role) => paths[role] === file);
      return { file, text: (role && texts[role]) ?? text };
    }),
    ...readRaceLayout(sceneText, paths.scene),
    quadGraph: loop && edges ? { ...loop, edges } : loop,
  };
}

const bareInstances = new WeakMap<readonly Instance[], Instance[]>();

/** What a lane is fitted to. Tracks that share their instances still do, and so their collision. */
export function withoutLane(track: Track, texts: TrackTexts): Track {
  const { instances: all } = track;
  const instances = bareInstances.get(all) ??
    (all.some(isOfLane) ? all.filter((instance) => !isOfLane(instance)) : all);
  bareInstances.set(all, instances);
  const models = track.models.filter((model) => !isGenerated(model));
  return withTexts({ ...track, instances, models }, removeLane(texts));
}

/** `texts` have the lane in them, and `bare` has none. */
export function withLane(bare: Track, texts: TrackTexts, lane: Lane): Track {
  const added = laneInstances(lane);
  const instances = [...bare.instances, ...added];
  bareInstances.set(instances, bare.instances);
  const models = [...bare.models, ...added.map(({ levels }) => levels[0].model)];
  return withTexts({ ...bare, instances, models }, texts);
}

/** Metres by which the game's lap is longer, as it measures by the longest branch. */
export function lapChange(bare: Track, { quadGraph }: Pick<Track, "quadGraph">): number {
  const [before, after] = [bare.quadGraph, quadGraph]
    .map((graph) => (graph && buildDriveline(graph, false)?.lapLength) ?? 0);
  return after - before;
}

function materialOf(name: string): Material {
  const isSign = name === TEXTURES.signs;
  return {
    ...PLAIN_SETTINGS,
    ...isSign && { shader: "unlit", surface: { ...PLAIN_SETTINGS.surface, solid: false } },
    name,
    texture: { root: "folder", path: name },
    secondTexture: null,
    mask: null,
    gloss: null,
  };
}

const MATERIALS = new Map(Object.values(TEXTURES).map((name) => [name, materialOf(name)]));

/** `path` is one of `MODELS`. */
export function modelFile(lane: Lane, path: string): Bytes {
  return writeSpm(path === MODELS.solid ? solidModel(lane) : markingsModel(lane));
}

/** As the track's loader would make them from the saved files. */
export function laneInstances(lane: Lane): Instance[] {
  return Object.values(MODELS).map((path) => {
    const { buffers, bounds } = readMesh(modelFile(lane, path), path);
    const model: Model = {
      location: { root: "folder", path },
      buffers: buffers.map((one) => ({ ...one, material: MATERIALS.get(one.textureName)! })),
      bounds,
    };
    return {
      ...GROUND,
      ...path === MODELS.markings && { collision: null },
      kind: "object",
      id: path.replace(".spm", ""),
      line: 1,
      levels: [{ model, distance: Infinity }],
      matrix: IDENTITY,
      onlyIn: null,
      scrolls: [],
    };
  });
}
