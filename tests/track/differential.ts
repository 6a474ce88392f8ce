// One seed is one mistake on one of Debian's tracks, which the stock game and `check` both judge.
import { checkTrack } from "../../checks/track/check-track.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { decodeText } from "../../lib/encoding.ts";
import { LIMITS } from "../../lib/limits.ts";
import { Random } from "../../sim/random.ts";
import { installedTrack } from "../support/courses.ts";
import { installedTrackFiles } from "../support/game.ts";
import { raceInStockGame, withFiles } from "../support/stock-game.ts";
import { MISTAKES } from "./mistakes.ts";

/** The twelve that the game loads soonest. Six have branches. */
const TRACKS = [
  "olivermath",
  "fortmagma",
  "hacienda",
  "lighthouse",
  "minigolf",
  "sandtrack",
  "scotland",
  "snowmountain",
  "snowtuxpeak",
  "stk_enterprise",
  "xr591",
  "zengarden",
];

/** Two laps of any of them take less than 110 s. */
const RACE_SECONDS = 400;

export const ALL_MISTAKES = Object.entries(MISTAKES).flatMap(([part, mistakes]) =>
  Object.entries(mistakes).map(([name, make]) => ({ part, name, make }))
);

/** Seeds take the mistakes in turn, so that a few dozen try them all. */
export async function mistakenTrack(seed) {
  const random = new Random(new Random(seed).below(2 ** 32));
  const { part, name, make } = ALL_MISTAKES[seed % ALL_MISTAKES.length];
  const original = installedTrackFiles(TRACKS[random.below(TRACKS.length)]);
  const texts = {};
  for (const file of ["scene.xml", "quads.xml", "graph.xml"]) {
    texts[file] = decodeText(await original.folder.read(file));
  }
  let changed;
  do changed = make(texts, random); while (
    Object.entries(changed).every(([file, text]) => text === texts[file])
  );
  return { seed, part, name, changed, files: withFiles(original, changed) };
}

/** Those of one track follow each other, so that it is loaded once. */
export async function mistakenTracks(count) {
  const cases = [];
  for (let seed = 0; seed < count; seed++) cases.push(await mistakenTrack(seed));
  return cases.sort((a, b) => a.files.ident.localeCompare(b.files.ident));
}

async function failureIn(files, reverse, race) {
  const { end, log } = await raceInStockGame(files, { reverse, ...race });
  if (end === "finished") return;
  const verdict = end === "closed" ? "counts no lap" : "crashes";
  return { verdict, reverse, laps: log.laps, stage: log.stage, lastCheck: log.lastCheck };
}

/** The verdict is "races" if two laps count in both directions, and a full grid can start. */
export async function gameVerdict({ files, part }) {
  for (const reverse of [false, true]) {
    let failure = await failureIn(files, reverse, { raceSeconds: RACE_SECONDS });
    // Laps that count, but slowly, get the time to.
    if (failure?.verdict === "counts no lap" && failure.laps > 0) {
      failure = await failureIn(files, reverse, { raceSeconds: 3 * RACE_SECONDS });
    }
    if (failure) return failure;
  }
  for (const reverse of part === "checks" ? [] : [false, true]) {
    const failure = await failureIn(files, reverse, {
      karts: LIMITS.karts,
      laps: 99,
      raceSeconds: 1,
    });
    if (failure?.verdict === "crashes") return { ...failure, fullGrid: true };
  }
  return { verdict: "races" };
}

/** No mistake changes a mesh, so all the cases of a track share its solid triangles. */
export async function errorsOf({ files }) {
  const { instances } = await installedTrack(files.ident);
  const { findings } = checkTrack({ track: { ...await loadTrack(files), instances } });
  return findings.filter(({ severity }) => severity === "error");
}
