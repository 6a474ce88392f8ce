import type { Bytes } from "../../lib/files.ts";
import { LIMITS } from "../../lib/limits.ts";
import { InputError } from "../../lib/problem.ts";
import { readB3d } from "../mesh/b3d.ts";
import type { Mesh } from "../mesh/mesh.ts";
import { readSpm } from "../mesh/spm.ts";
import { type Assets, folderOf } from "./assets.ts";
import type { MaterialCatalogue } from "./material-catalogue.ts";
import type { AssetLocation, Model } from "./track.ts";

export interface ModelRequest {
  location: AssetLocation;
  /** The catalogue's `searchPath` at the model's first use. */
  searchPath: readonly AssetLocation[];
}

/** Reads them all at once. A broken one is null, with a problem. */
export async function loadModels(
  assets: Assets,
  catalogue: MaterialCatalogue,
  requests: readonly ModelRequest[],
): Promise<(Model | null)[]> {
  const meshes = await Promise.all(
    requests.map(({ location }) =>
      assets.attempt(async () => loadMesh(await assets.read(location), location.path))
    ),
  );
  return meshes.map((mesh, at) => {
    if (!mesh) return null;
    const { location, searchPath } = requests[at];
    const user = { file: location.path, folder: folderOf(location), searchPath };
    const buffers = mesh.buffers.map((buffer) => ({
      ...buffer,
      material: catalogue.material(buffer.textureName, buffer.secondTextureName, user),
    }));
    return { location, buffers, bounds: mesh.bounds };
  });
}

/** Also reads a .b3dz, which is a zip of one B3D. */
export async function loadMesh(bytes: Bytes, file: string): Promise<Mesh> {
  if (!/\.b3dz$/i.test(file)) return readMesh(bytes, file);
  const { readZip } = await import("../../lib/zip.ts");
  const mostBytes = Math.min(LIMITS.meshBytes, bytes.length * LIMITS.meshPacking);
  const [first = new Uint8Array()] = (await readZip(bytes, file, mostBytes)).values();
  return readB3d(first, file);
}

/** The file's extension chooses the reader, as in the game. */
export function readMesh(bytes: Bytes, file: string): Mesh {
  const extension = file.slice(file.lastIndexOf(".")).toLowerCase();
  if (extension === ".spm") return readSpm(bytes, file);
  if (extension === ".b3d") return readB3d(bytes, file);
  throw new InputError({ file, message: "A model must be an .spm, .b3d or .b3dz file." });
}
