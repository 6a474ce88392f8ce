// The meshes and pictures of a lane, which follow from its description alone.
import { writeSpm } from "../formats/mesh/write-spm.ts";
import type { Bytes, FileSource } from "../lib/files.ts";
import { GENERATED_FILES, type Lane, MODELS, TEXTURES } from "./description.ts";
import { markingsModel } from "./markings-model.ts";
import { solidModel } from "./solid-model.ts";
import { paintPaint, paintSigns, paintSurface } from "./textures.ts";

const MAKERS: Record<string, (lane: Lane) => Bytes> = {
  [MODELS.solid]: (lane) => writeSpm(solidModel(lane)),
  [MODELS.markings]: (lane) => writeSpm(markingsModel(lane)),
  [TEXTURES.surface]: () => paintSurface().toPng(),
  [TEXTURES.paint]: () => paintPaint().toPng(),
  [TEXTURES.signs]: ({ plan }) => paintSigns(plan.boxes).toPng(),
};

/** `path` is one of `GENERATED_FILES`. */
export function laneFile(lane: Lane, path: string): Bytes {
  return MAKERS[path](lane);
}

/** A track's folder as it would be saved with this lane's meshes and pictures, or with none. */
export function withLaneFiles(folder: FileSource, lane: Lane | null): FileSource {
  const own = folder.paths.filter((path) => !GENERATED_FILES.includes(path));
  return {
    paths: lane ? [...own, ...GENERATED_FILES] : own,
    read: (path) =>
      lane && GENERATED_FILES.includes(path)
        ? Promise.resolve(laneFile(lane, path))
        : folder.read(path),
  };
}
