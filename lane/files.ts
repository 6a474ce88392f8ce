// The meshes and pictures of a lane, which follow from its description alone.
import type { Bytes, FileSource } from "../lib/files.ts";
import { readOr } from "../lib/problem.ts";
import { type Lane, readLane } from "./description.ts";
import { GENERATED_FILES, TEXTURES } from "./names.ts";
import { paintPaint, paintSigns, paintSurface } from "./textures.ts";
import { modelFile } from "./track.ts";

const PICTURES: Record<string, (lane: Lane) => Bytes> = {
  [TEXTURES.surface]: () => paintSurface().toPng(),
  [TEXTURES.paint]: () => paintPaint().toPng(),
  [TEXTURES.signs]: ({ plan }) => paintSigns(plan.boxes).toPng(),
};

/** `path` is one of `GENERATED_FILES`. */
export function laneFile(lane: Lane, path: string): Bytes {
  return PICTURES[path]?.(lane) ?? modelFile(lane, path);
}

/** By name. With no description each is empty, and one that cannot be read leaves them alone. */
export function generatedFrom(description: string): Map<string, Bytes> {
  const lane = description === "" ? null : readOr(() => readLane(description), undefined);
  if (lane === undefined) return new Map();
  return new Map(
    GENERATED_FILES.map((path) => [path, lane ? laneFile(lane, path) : new Uint8Array()]),
  );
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
