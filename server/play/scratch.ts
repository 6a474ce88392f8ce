// A home and a data folder for one run of the game, so that it touches neither of the real ones.
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, rm, stat, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import {
  appendChildren,
  type Attributes,
  setAttributes,
  writeEmptyElement,
} from "../../formats/xml/edit.ts";
import { scanXml } from "../../formats/xml/scan.ts";
import { childrenNamed } from "../../formats/xml/tree.ts";
import { decodeText } from "../../lib/encoding.ts";
import type { Bytes, FileSource } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";
import { applyChanges } from "../../lib/text.ts";
import { entriesOf, readWithinLimit } from "../disk-source.ts";

/** Where the stock game and the mod keep their settings. */
const CONFIG_FOLDERS = ["config-0.10", "config-TME"];
const NO_SETTINGS = '<stkconfig version="8">\n</stkconfig>\n';
const NO_INTERNET = "2";

export interface ScratchContent {
  /** The game's data roots. An earlier one wins a clash. */
  roots: readonly string[];
  track: { ident: string; folder: FileSource };
  /** The game's own number: 0 to 3 in the stock game, and to 4 in the mod. */
  difficulty?: number;
  /** Files that stand in for those of the data folder, by name. */
  data?: ReadonlyMap<string, Bytes>;
  /** Policy files, by name. */
  rules?: ReadonlyMap<string, Bytes>;
  /** For a race on screen: the folder of the user's settings, whose keys and graphics are copied. */
  userConfig?: string;
}

export interface Scratch extends AsyncDisposable {
  folder: string;
  /** The variables that send the game there. */
  env: Record<string, string>;
}

/** The ident, unless it cannot be a folder's name. */
export function scratchIdent(ident: string): string {
  return ident.replace(/^\.|^$|[\\/:*?"<>|\p{Cc}]/gu, "_");
}

async function write(folder: string, path: string, content: Bytes | string): Promise<void> {
  const target = join(folder, path);
  if (!target.startsWith(folder + sep)) {
    throw new InputError({ file: path, message: "The name leads out of its folder." });
  }
  await mkdir(dirname(target), { recursive: true });
  // Never through a link, which would lead into the install.
  await writeFile(target, content, { flag: "wx" });
}

/** Fills in what `folder` does not have yet. Windows lets anyone link a folder, but not a file. */
async function borrow(folder: string, from: string): Promise<void> {
  for (const { name } of entriesOf(from)) {
    const [source, target] = [join(from, name), join(folder, name)];
    if (existsSync(target) || !existsSync(source)) continue;
    if ((await stat(source)).isDirectory()) await symlink(source, target, "junction");
    else await copyFile(source, target);
  }
}

/** The user's settings, or else none, with `wanted` written over them. */
async function settingsFrom(
  folder: string | undefined,
  wanted: Record<string, Attributes>,
): Promise<string> {
  const file = folder && join(folder, "config.xml");
  const own = file && existsSync(file) ? decodeText(await readWithinLimit(file, file)) : "";
  const text = scanXml(own, "config.xml").root?.closeStart ? own : NO_SETTINGS;
  const root = scanXml(text, "config.xml").root!;
  const changes = Object.entries(wanted).flatMap(([name, values]) => {
    const present = childrenNamed(root, name);
    return present.length > 0
      ? present.flatMap((element) => setAttributes(element, values))
      : [appendChildren(text, root, [writeEmptyElement(name, values)])];
  });
  return applyChanges(text, changes);
}

async function fill(folder: string, content: ScratchContent): Promise<void> {
  const { roots, track, userConfig } = content;
  const data = join(folder, "data");
  const tracks = join(data, "tracks");
  await mkdir(tracks, { recursive: true });
  const own = join(tracks, scratchIdent(track.ident));
  for (const path of track.folder.paths) await write(own, path, await track.folder.read(path));
  for (const [name, bytes] of content.data ?? []) await write(data, name, bytes);
  for (const root of roots) {
    await borrow(data, root);
    await borrow(tracks, join(root, "tracks"));
  }
  const settings = {
    "enable_internet": { value: NO_INTERNET },
    // The mod takes its pit speed from the saved difficulty, whatever the race's is.
    "RaceSetup": { difficulty: `${content.difficulty ?? 3}` },
    // Only in the artists' mode does the game log the checks that fire.
    ...userConfig === undefined && { "artist_debug_mode": { value: "true" } },
  };
  for (const name of CONFIG_FOLDERS) {
    const config = join(folder, "config", name);
    const usual = userConfig && join(userConfig, name);
    await write(config, "config.xml", await settingsFrom(usual, settings));
    const keys = usual && join(usual, "input.xml");
    if (keys && existsSync(keys)) await copyFile(keys, join(config, "input.xml"));
    for (const [file, bytes] of content.rules ?? []) {
      await write(join(config, "rules"), file, bytes);
    }
  }
}

export async function createScratch(content: ScratchContent): Promise<Scratch> {
  const folder = await mkdtemp(join(tmpdir(), "pitwall-game-"));
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 5 });
  try {
    await fill(folder, content);
  } catch (error) {
    await remove();
    throw error;
  }
  const homes = ["HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"];
  const env = {
    ...Object.fromEntries(homes.map((name) => [name, folder])),
    SUPERTUXKART_SAVEDIR: join(folder, "config"),
    SUPERTUXKART_DATADIR: folder,
    SUPERTUXKART_ASSETS_DIR: join(folder, "data/"),
  };
  return { folder, env, [Symbol.asyncDispose]: remove };
}
