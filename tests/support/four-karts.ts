import { createScratch } from "../../server/play/scratch.ts";
import { GameLog } from "../../formats/game-log.ts";
import { GAME, PROGRAM } from "./needs.ts";

const KARTS = "tux gnu nolok pidgin kiki puffy xue wilber".split(" ");

/**
 * Four of the stock game's computer karts race three laps. The same `lineUp` gives the same race.
 * Needs "game" and "program".
 */
export async function raceFourKarts(track, { reverse = false, lineUp = 0 } = {}) {
  const karts = [0, 1, 2, 3].map((slot) => KARTS[(lineUp + slot) % KARTS.length]);
  await using scratch = await createScratch({ roots: [GAME], track });
  const { stdout, success } = await new Deno.Command(PROGRAM, {
    args: [
      ..."--no-graphics --no-sound --no-high-scores --log=nocolor --difficulty=3".split(" "),
      ...["--profile-laps=3", `--aiNP=${karts}`, "--mode=1"],
      ...[`--track=${track.ident}`, `--seed=${1 + lineUp}`, ...reverse ? ["--reverse"] : []],
    ],
    cwd: scratch.folder,
    env: scratch.env,
    // The game drives on for ever where laps do not count.
    signal: AbortSignal.timeout(240_000),
  }).output();
  const lines = new TextDecoder().decode(stdout).split("\n");
  const log = new GameLog();
  for (const line of lines) log.add(line);
  const times = lines.flatMap((line) => /profile: \w+ Skidding \d \d (\S+)/.exec(line)?.[1] ?? []);
  return {
    finished: success && times.length === 4,
    meanTime: times.reduce((sum, time) => sum + time / 4, 0),
    // The stock game says this of any pit item, as it has none.
    complaints: log.complaints.map(({ text }) => text).filter((text) =>
      !/'tyre-change'/.test(text)
    ),
  };
}

/**
 * `slower` is a share of the usual time. One bump or rescue moves a race by several percent, so a
 * first race that is more than 3% out is run again with every other line-up, and all are averaged.
 */
export async function compareRaces(usual, changed, reverse) {
  const pairs = [];
  const total = (side) => pairs.reduce((sum, pair) => sum + pair[side].meanTime, 0);
  const slower = () => total(1) / total(0) - 1;
  for (let lineUp = 0; lineUp < KARTS.length; lineUp++) {
    const race = (track) => raceFourKarts(track, { reverse, lineUp });
    const before = await race(usual);
    if (before.finished) pairs.push([before, await race(changed)]);
    if (lineUp === 0 && Math.abs(slower()) <= 0.03) break;
  }
  return {
    races: pairs.length,
    slower: slower(),
    finished: pairs.every(([, after]) => after.finished),
    newComplaints: pairs.flatMap(([before, after]) =>
      after.complaints.filter((text) => !before.complaints.includes(text))
    ),
  };
}
