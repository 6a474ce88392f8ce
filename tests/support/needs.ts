// Tests that need something from outside the repository are skipped, with the reason, where it is
// missing. In CI a missing need fails the test instead.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findProgram } from "../../server/play/program.ts";

export const REPO = join(import.meta.dirname, "../..");
export const SHARED = join(REPO, "../shared");
export const GAME = Deno.env.get("PITWALL_TEST_GAME") ?? "/usr/share/games/supertuxkart/data";
export const PROGRAM = findProgram(Deno.env.get("PITWALL_TEST_PROGRAM"), [GAME]);
export const CHROMIUM = onPath("chromium") ?? onPath("chromium-browser");

function onPath(program) {
  return (Deno.env.get("PATH") ?? "").split(delimiter).map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

const NEEDS = {
  shared: { met: existsSync(join(SHARED, "traces")), reason: "the recordings in ../shared" },
  game: { met: existsSync(join(GAME, "tracks/hacienda")), reason: "supertuxkart-data" },
  program: { met: PROGRAM !== undefined, reason: "the game's program, supertuxkart" },
  chromium: { met: CHROMIUM !== undefined, reason: "Chromium on PATH" },
  npm: {
    met: onPath("npm") !== undefined && existsSync(join(REPO, ".git")),
    reason: "npm and a git checkout",
  },
};

/** `testWith(["game", "shared"], "name", fn)`. Read those files inside `fn`, not on import. */
export function testWith(needs, name, fn) {
  const missing = needs.filter((need) => !NEEDS[need].met).map((need) => NEEDS[need].reason);
  const reason = `needs ${missing.join(" and ")}`;
  if (missing.length === 0) Deno.test(name, fn);
  else if (Deno.env.get("CI")) Deno.test(name, () => Promise.reject(new Error(reason)));
  else Deno.test.ignore(`${name} (skipped: ${reason})`, fn);
}

export function sharedBytes(path) {
  return Deno.readFileSync(join(SHARED, path));
}

export function sharedText(path) {
  return Deno.readTextFileSync(join(SHARED, path));
}

export function sharedCsv(path) {
  return csvRows(sharedText(path));
}

/** Rows of a recording, keyed by column. Cells that are numbers become numbers. */
export function csvRows(text) {
  const cells = (line) =>
    [...line.matchAll(/(?:^|,)(?:"([^"]*)"|([^,]*))/g)].map(([, quoted, plain]) => quoted ?? plain);
  const typed = (cell) => cell !== "" && Number.isFinite(Number(cell)) ? Number(cell) : cell;
  const [header, ...rows] = text.trimEnd().split(/\r?\n/).map(cells);
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, typed(row[at])])));
}
