import type { Problem } from "../../lib/problem.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { type Assets, gameFolder, locationKey } from "./assets.ts";
import {
  type MaterialEntry,
  MATERIALS_FILE,
  PLAIN_SETTINGS,
  readMaterials,
  unknownAttributes,
} from "./materials.ts";
import type { AssetLocation, Material } from "./track.ts";

const GAME_TEXTURE_FOLDERS = ["gui/icons/", "textures/deprecated/", "textures/skybox/", "textures/"]
  .map(gameFolder);
const GAME_MATERIAL_FOLDERS = ["textures/", "textures/deprecated/"].map(gameFolder);

/** Who asks for a texture. `folder` is a mesh's own, which is searched first. */
interface TextureUser extends Omit<Problem, "message"> {
  folder?: AssetLocation;
  /** The catalogue's `searchPath` when the game first meets this user. */
  searchPath: readonly AssetLocation[];
}

interface LoadedEntry extends MaterialEntry {
  searchPath: readonly AssetLocation[];
}

export async function readFolderMaterials(
  assets: Assets,
  folder: AssetLocation,
): Promise<MaterialEntry[]> {
  const read = (text: string, file: string): MaterialEntry[] => {
    const unknown = folder.root === "folder"
      ? unknownAttributes(readXmlRoot(text, file), text)
      : [];
    for (const { line, message } of unknown) {
      assets.report({ kind: "material-attribute", file, line, message });
    }
    return readMaterials(text, file);
  };
  return await assets.parseText(assets.find([folder], MATERIALS_FILE), read) ?? [];
}

/**
 * Finds textures and their materials as the game does. Each folder that it meets joins the front
 * of the search, and its materials win over earlier ones, but only for what is loaded after it.
 */
export class MaterialCatalogue {
  searchPath: readonly AssetLocation[] = GAME_TEXTURE_FOLDERS;
  private readonly entries = new Map<string, LoadedEntry[]>();
  private readonly materials = new Map<string, Material>();

  private constructor(private readonly assets: Assets) {}

  /** The game's shared materials, then those of `folder`. */
  static async open(assets: Assets, folder: AssetLocation): Promise<MaterialCatalogue> {
    const [own, ...shared] = await Promise.all(
      [folder, ...GAME_MATERIAL_FOLDERS].map((each) => readFolderMaterials(assets, each)),
    );
    const catalogue = new MaterialCatalogue(assets);
    catalogue.addEntries(shared.flat());
    catalogue.addFolder(folder, own);
    return catalogue;
  }

  addFolder(folder: AssetLocation, entries: readonly MaterialEntry[]): void {
    this.searchPath = [folder, ...this.searchPath];
    this.addEntries(entries);
  }

  private addEntries(entries: readonly MaterialEntry[]): void {
    for (const entry of entries) {
      const key = entryKey(entry.name, entry.secondTextureName);
      const sameName = this.entries.get(key) ?? [];
      if (sameName.at(-1)?.searchPath === this.searchPath) sameName.pop();
      sameName.push({ ...entry, searchPath: this.searchPath });
      this.entries.set(key, sameName);
    }
  }

  findTexture(name: string, { folder, searchPath, file, line }: TextureUser): AssetLocation | null {
    if (name === "") return null;
    const found = this.assets.find(folder ? [folder, ...searchPath] : searchPath, name);
    // Without the game's data most textures are missing, and one problem says so for all of them.
    if (!found && this.assets.hasGameData) {
      const message = `The texture “${name}” was not found.`;
      this.assets.report({ kind: "missing-texture", file, line, message }, name);
    }
    return found;
  }

  material(name: string, secondName: string, user: TextureUser): Material {
    const texture = this.findTexture(name, user);
    const secondTexture = this.findTexture(secondName, user);
    const entry = this.findEntry(entryKey(name, secondName), texture, user);
    const key = JSON.stringify([name, texture, secondTexture, entry?.searchPath.length]);
    const material = this.materials.get(key) ?? {
      name,
      texture,
      secondTexture,
      mask: entry?.maskName ? this.assets.find(entry.searchPath, entry.maskName) : null,
      gloss: entry?.glossName ? this.assets.find(entry.searchPath, entry.glossName) : null,
      ...entry?.settings ?? PLAIN_SETTINGS,
    };
    this.materials.set(key, material);
    return material;
  }

  /** A texture beside its mesh takes only an entry that means that very file. */
  private findEntry(
    key: string,
    texture: AssetLocation | null,
    { folder, searchPath }: TextureUser,
  ): LoadedEntry | undefined {
    const own = texture && folder && isDirectlyIn(texture, folder) ? locationKey(texture) : null;
    return this.entries.get(key)?.findLast((entry) => {
      if (entry.name === "" || entry.searchPath.length > searchPath.length) return false;
      if (own === null) return true;
      const meant = this.assets.find(entry.searchPath, entry.name);
      return meant !== null && locationKey(meant) === own;
    });
  }
}

function entryKey(name: string, secondName: string): string {
  return `${name}\0${secondName}`.toLowerCase();
}

function isDirectlyIn(file: AssetLocation, folder: AssetLocation): boolean {
  return file.root === folder.root && file.path.startsWith(folder.path) &&
    !file.path.includes("/", folder.path.length);
}
