import { readMesh } from "../mesh/read-mesh.ts";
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
      assets.attempt(async () => readMesh(await assets.read(location), location.path))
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
