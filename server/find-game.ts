import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { DATA_FILES } from "../formats/installation.ts";
import { ADDON_PREFIX } from "../formats/track/ident.ts";
import { InputError } from "../lib/problem.ts";
import { entriesOf } from "./disk-source.ts";

/** The only folders that Pitwall reads or writes on the user's machine. */
export interface GameFolders {
  /** Data roots. A source checkout has two: the code's `data/` and `stk-assets/`. */
  roots: string[];
  /** Folders of add-on tracks. */
  addons: string[];
  /** Where the game looks for policy files. It may not exist yet. */
  rules: string;
  backups: string;
}

type Environment = Readonly<Record<string, string | undefined>>;

interface UsualPlaces {
  installs: string[];
  addons: string[];
  config: string;
  ownData: string;
}

function subfolders(folder: string, pattern = /./): string[] {
  return entriesOf(folder).map(({ name }) => name).filter((name) => pattern.test(name)).sort()
    .map((name) => join(folder, name));
}

function usualPlaces(os: string, env: Environment): UsualPlaces {
  const home = env.HOME ?? env.USERPROFILE ?? ".";
  const gamesIn = (folders: (string | undefined)[]): string[] =>
    folders.flatMap((folder) => folder ? subfolders(folder, /^supertuxkart/i) : []);
  if (os === "windows") {
    const appData = env.APPDATA ?? join(home, "AppData", "Roaming");
    return {
      installs: gamesIn([env.ProgramFiles, env["ProgramFiles(x86)"]]),
      addons: [join(appData, "supertuxkart", "addons", "tracks")],
      config: join(appData, "supertuxkart"),
      ownData: appData,
    };
  }
  if (os === "darwin") {
    const support = join(home, "Library", "Application Support");
    return {
      installs: gamesIn([join(home, "Applications"), "/Applications"]),
      addons: [join(support, "SuperTuxKart", "Addons", "tracks")],
      config: join(support, "SuperTuxKart"),
      ownData: support,
    };
  }
  const data = env.XDG_DATA_HOME || join(home, ".local", "share");
  const flatpakId = "net.supertuxkart.SuperTuxKart";
  const flatpakShare = `flatpak/app/${flatpakId}/current/active/files/share`;
  const shares = ["/usr/local/share", "/usr/share/games", "/usr/share"];
  return {
    installs: [data, ...shares, join(data, flatpakShare), join("/var/lib", flatpakShare)]
      .map((share) => join(share, "supertuxkart")),
    addons: [data, join(home, ".var", "app", flatpakId, "data")]
      .map((folder) => join(folder, "supertuxkart", "addons", "tracks")),
    config: join(env.XDG_CONFIG_HOME || join(home, ".config"), "supertuxkart"),
    ownData: data,
  };
}

function isDataRoot(folder: string): boolean {
  return ["tracks", "textures", "library", ...Object.values(DATA_FILES)]
    .some((name) => existsSync(join(folder, name)));
}

/** The data roots of an install, which may be named by its data folder or by the folder above. */
function rootsOf(install: string): string[] {
  const root = ["data", "Contents/Resources/data", "."].map((inner) => resolve(install, inner))
    .find(isDataRoot);
  if (!root) return [];
  const assets = join(dirname(dirname(root)), "stk-assets");
  return !existsSync(join(root, "tracks")) && isDataRoot(assets) ? [root, assets] : [root];
}

function namedRoots(folder: string): string[] {
  const roots = rootsOf(folder);
  if (roots.length > 0) return roots;
  const message = existsSync(folder)
    ? "It is not the game's data folder: it has no tracks/, textures/ or kart_characteristics.xml."
    : "There is no such folder.";
  throw new InputError({ file: folder, message });
}

/** `named` are the `--game` folders. Without any, the game's variables and usual places count. */
export function findGame(
  named: readonly string[],
  env: Environment = Deno.env.toObject(),
  os: string = Deno.build.os,
): GameFolders {
  const usual = usualPlaces(os, env);
  const fromVariables = [env.SUPERTUXKART_DATADIR, env.SUPERTUXKART_ASSETS_DIR]
    .flatMap((folder) => folder ? rootsOf(folder) : []);
  const candidates = [named.flatMap(namedRoots), fromVariables, ...usual.installs.map(rootsOf)];
  const roots = candidates.find((found) => found.length > 0) ?? [];
  const real = (folders: string[]): string[] => [
    ...new Set(folders.filter((folder) => existsSync(folder)).map((found) => realpathSync(found))),
  ];
  return {
    roots: real(roots),
    addons: real(usual.addons),
    rules: resolve(env.SUPERTUXKART_SAVEDIR || usual.config, "config-TME", "rules"),
    backups: resolve(usual.ownData, "pitwall", "backups"),
  };
}

/** The game's name for the track in `folder`. */
export function identOf(game: GameFolders, folder: string): string {
  return (game.addons.includes(dirname(folder)) ? ADDON_PREFIX : "") + basename(folder);
}

/** The folder of every installed track, by ident. An earlier root wins a clash. */
export function installedTracks(game: GameFolders): Map<string, string> {
  const folders = [...game.roots.map((root) => join(root, "tracks")), ...game.addons]
    .flatMap((parent) => subfolders(parent))
    .filter((folder) => existsSync(join(folder, "track.xml")));
  return new Map(folders.reverse().map((folder) => [identOf(game, folder), folder]));
}

/** Where one of `DATA_FILES` is, if the game has it. */
export function findDataFile(game: GameFolders, name: string): string | undefined {
  return game.roots.map((root) => join(root, name)).find((path) => existsSync(path));
}
