import { CONFIG_FILE, type GameSwitches, readSwitches } from "../formats/game-switches.ts";
import { DATA_FILES } from "../formats/installation.ts";
import { readTuning } from "../formats/tuning/tuning.ts";
import { decodeText } from "../lib/encoding.ts";
import { InputError } from "../lib/problem.ts";
import { readWithinLimit } from "./disk-source.ts";
import { findDataFile, type GameFolders } from "./find-game.ts";

/** Undefined unless the installed game is the mod, and both of its files can be read. */
export async function installedSwitches(game: GameFolders): Promise<GameSwitches | undefined> {
  const [tuning, config] = [DATA_FILES.tuning, CONFIG_FILE].map((name) => findDataFile(game, name));
  if (!tuning || !config) return undefined;
  const textOf = async (file: string): Promise<string> =>
    decodeText(await readWithinLimit(file, file));
  try {
    const { generation } = readTuning(await textOf(tuning), tuning);
    return readSwitches({ file: config, text: await textOf(config) }, generation);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
