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
