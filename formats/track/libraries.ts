import { LIMITS } from "../../lib/limits.ts";
import { InputError } from "../../lib/problem.ts";
import { lineFinder } from "../../lib/text.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { attributeText, childrenNamed, type XmlElement } from "../xml/tree.ts";
import { type Assets, folderOf, gameFolder, TRACK_FOLDER } from "./assets.ts";
import { readFolderMaterials } from "./material-catalogue.ts";
import type { MaterialEntry } from "./materials.ts";
import type { AssetLocation } from "./track.ts";

/** A track's scene, or a library's node.xml, which is a small scene. */
export interface SceneFile {
  file: string;
  folder: AssetLocation;
  root: XmlElement;
  lineAt: (offset: number) => number;
}

interface Library extends SceneFile {
  materials: MaterialEntry[];
}

/** By name. Null for a broken one; a missing one has no entry. */
export type Libraries = ReadonlyMap<string, Library | null>;

export function libraryName(element: XmlElement): string {
  return attributeText(element, "name") ?? "";
}

/** Reads every library that the scene uses, directly or through others, each once. */
export async function loadLibraries(assets: Assets, scene: SceneFile): Promise<Libraries> {
  const libraries = new Map<string, Library | null>();
  const seen = new Set<string>();
  async function loadUsedBy({ root }: SceneFile): Promise<void> {
    const names = new Set(childrenNamed(root, "library").map(libraryName)).difference(seen);
    for (const name of names) seen.add(name);
    if (seen.size > LIMITS.libraries) {
      const message = `It uses more than ${LIMITS.libraries} libraries, which is the limit.`;
      throw new InputError({ file: scene.file, message });
    }
    await Promise.all([...names].map(async (name) => {
      const node = assets.find([TRACK_FOLDER, gameFolder("")], `library/${name}/node.xml`);
      if (!node) return;
      const library = await loadLibrary(assets, node);
      libraries.set(name, library);
      if (library) await loadUsedBy(library);
    }));
  }
  await loadUsedBy(scene);
  return libraries;
}

async function loadLibrary(assets: Assets, node: AssetLocation): Promise<Library | null> {
  const folder = folderOf(node);
  const [scene, materials] = await Promise.all([
    assets.parseText(node, (text, file) => ({
      file,
      root: readXmlRoot(text, file),
      lineAt: lineFinder(text),
    })),
    readFolderMaterials(assets, folder),
  ]);
  return scene && { ...scene, folder, materials };
}
