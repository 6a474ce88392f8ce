import { existsSync } from "node:fs";
import { BUILT_IN_ODDS, type Odds } from "../formats/odds/odds.ts";
import { readOdds } from "../formats/odds/read.ts";
import type { Policy } from "../formats/policy/policy.ts";
import { readPastedPolicy } from "../formats/policy/read.ts";
import { InputError, readOr } from "../lib/problem.ts";
import type { GameFolders } from "../server/find-game.ts";
import { readDataFile, readTextFile, type TextFile } from "./open-track.ts";

/** A mistyped path should be called missing, and not a broken policy. */
const LOOKS_LIKE_A_PATH = /^(?!\s*<|(?:.*[\s"'`])?\/itempolicy)(?:.*\.(?:xml|txt)$|[^\\/]*[\\/])/is;

/** The text of a policy file, or else the argument itself as a string or chat command. */
export function policyInput(fileOrString: string): TextFile {
  if (!existsSync(fileOrString) && !LOOKS_LIKE_A_PATH.test(fileOrString)) {
    return { file: "policy", text: fileOrString };
  }
  const input = readTextFile(fileOrString);
  // The empty string stands for `normal`, but an empty file is one that was never written.
  if (input.text.trim() === "") throw new InputError({ file: input.file, message: "It is empty." });
  return input;
}

export function openPolicy(fileOrString = "normal"): Policy {
  const { text, file } = policyInput(fileOrString);
  return readPastedPolicy(text, file).policy;
}

/** The odds of the file named, or else of the installed mod, or else the mod's defaults. */
export function openOdds(file: string | undefined, game: GameFolders): Odds {
  if (file !== undefined) return readOdds(readTextFile(file).text, file);
  const installed = readDataFile(game, "odds");
  if (!installed) return BUILT_IN_ODDS;
  return readOr(() => readOdds(installed.text, installed.file), BUILT_IN_ODDS);
}
