import { existsSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, resolve } from "node:path";
import { CONFIG_FILE } from "../../formats/game-switches.ts";
import { InputError } from "../../lib/problem.ts";

const NAME = "supertuxkart";

/** From a data root: an unpacked build, a source checkout, an install, and a macOS bundle. */
const BESIDE_DATA = [
  "..",
  "../bin",
  "../build/bin",
  "../cmake_build/bin",
  "../../../bin",
  "../../../../games",
  "../../MacOS",
];

/** The data folder that a program finds by itself, if it is unpacked or built in place. */
export function dataBeside(program: string): string | undefined {
  return ["data", "../data", "../../data"].map((folder) => resolve(dirname(program), folder))
    .find((folder) => existsSync(resolve(folder, CONFIG_FILE)));
}

function isProgram(path: string): boolean {
  const info = statSync(path, { throwIfNoEntry: false });
  return info !== undefined && info.isFile() &&
    (Deno.build.os === "windows" || (info.mode & 0o111) !== 0);
}

/**
 * The `named` file, or else the program that belongs to the data `roots`, or else one on PATH.
 * Debian's is in /usr/games, which many a PATH leaves out.
 */
export function findProgram(
  named: string | undefined,
  roots: readonly string[],
  path: string = Deno.env.get("PATH") ?? "",
): string | undefined {
  if (named !== undefined) {
    if (isProgram(named)) return resolve(named);
    throw new InputError({ file: named, message: "It is not a program that can be run." });
  }
  if (roots.length === 0) return undefined;
  const file = Deno.build.os === "windows" ? `${NAME}.exe` : NAME;
  return [
    ...BESIDE_DATA.map((folder) => resolve(roots[0], folder, file)),
    // An empty or relative entry would find a program in whatever folder Pitwall was started in.
    ...path.split(delimiter).filter(isAbsolute).map((folder) => resolve(folder, file)),
  ].find(isProgram);
}
