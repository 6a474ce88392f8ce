import { installedTrackFiles } from "./game.ts";
import { sharedBytes } from "./needs.ts";

/** One of Debian's tracks with the mod's own scene, which has its pits. */
export function sampleTrackFiles(ident) {
  const files = installedTrackFiles(ident);
  const read = (path) =>
    path === "scene.xml"
      ? Promise.resolve(sharedBytes(`samples/tracks/${ident}/scene.xml`))
      : files.folder.read(path);
  return { ...files, folder: { paths: files.folder.paths, read } };
}
