// The built-in track: an ordinary track folder whose files are made when they are first read.
import { MeshBuilder } from "../formats/mesh/mesh-builder.ts";
import { writeSpm } from "../formats/mesh/write-spm.ts";
import { encodeText } from "../lib/encoding.ts";
import { type Bytes, memorySource, type TrackFiles } from "../lib/files.ts";
import { addBarriers } from "./barriers.ts";
import { addBuildings } from "./buildings.ts";
import { DEMO_IDENT } from "./name.ts";
import { addPond } from "./pond.ts";
import { addRoad } from "./road.ts";
import { addTerrain } from "./terrain.ts";
import { TEXTURE } from "./texture-names.ts";
import { TEXTURE_PAINTERS } from "./textures.ts";
import { addTreeShadows, TREE_MODELS } from "./trees.ts";
import * as xml from "./xml-files.ts";

function mainModel(): Bytes {
  const mesh = new MeshBuilder();
  for (const add of [addRoad, addTerrain, addBarriers, addBuildings, addPond, addTreeShadows]) {
    add(mesh);
  }
  return writeSpm(mesh);
}

const MAKERS = new Map<string, () => Bytes>([
  ["track.xml", () => encodeText(xml.trackXml())],
  ["scene.xml", () => encodeText(xml.sceneXml())],
  ["quads.xml", () => encodeText(xml.quadsXml())],
  ["graph.xml", () => encodeText(xml.graphXml())],
  ["materials.xml", () => encodeText(xml.materialsXml())],
  [xml.MAIN_MODEL, mainModel],
]);
for (const [name, model] of Object.entries(TREE_MODELS)) {
  MAKERS.set(`library/${name}/node.xml`, () => encodeText(xml.libraryXml(name)));
  MAKERS.set(`library/${name}/${name}.spm`, () => writeSpm(model()));
}
for (const [key, paint] of Object.entries(TEXTURE_PAINTERS)) {
  MAKERS.set(TEXTURE[key as keyof typeof TEXTURE], paint);
}

const made = new Map<string, Bytes>();

export function demoTrackFiles(): TrackFiles {
  const read = (path: string): Promise<Bytes> => {
    const make = MAKERS.get(path);
    if (make && !made.has(path)) made.set(path, make());
    // A copy, as a reader may hand the buffer over to a worker.
    return memorySource(made).read(path).then((bytes) => bytes.slice());
  };
  return { ident: DEMO_IDENT, folder: { paths: [...MAKERS.keys()], read }, game: null };
}
