import { join } from "node:path";
import { runGame } from "../../server/play/run-game.ts";
import { GAME, PROGRAM } from "./needs.ts";

/** A track's `TrackFiles` with some files replaced by `{ "scene.xml": text }`, or removed by null. */
export function withFiles(files, changed) {
  const paths = [...new Set([...files.folder.paths, ...Object.keys(changed)])]
    .filter((path) => changed[path] !== null);
  const read = (path) =>
    path in changed
      ? Promise.resolve(new TextEncoder().encode(changed[path]))
      : files.folder.read(path);
  return { ...files, folder: { paths, read } };
}

/** Races `TrackFiles` in the stock game without a screen. Needs "game" and "program". */
export function raceInStockGame(track, { raceSeconds = 300, onLine, ...race } = {}) {
  Deno.env.set("PITWALL_LIMITED_PROGRAM", PROGRAM);
  const program = join(import.meta.dirname, "cpu-limited.sh");
  return runGame(
    { program, roots: [GAME], track, laps: 2, headless: { raceSeconds }, ...race },
    { timeLimit: 3600, onLine },
  );
}
