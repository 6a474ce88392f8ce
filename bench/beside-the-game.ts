// The simulation against the stock game, taking turns on the same machine. It needs Linux, and
// Debian's `supertuxkart` with its data.
import { fileURLToPath } from "node:url";
import { median } from "../lib/maths.ts";
import { runGame } from "../server/play/run-game.ts";
import { benchTrack, GAME_RATE, record, scaled, TIMES_THE_GAME } from "./measure.ts";

const RUNS = 3;
const PROGRAM = Deno.env.get("PITWALL_TEST_PROGRAM") ?? "/usr/games/supertuxkart";
const DATA = Deno.env.get("PITWALL_TEST_GAME") ?? "/usr/share/games/supertuxkart/data";
const MAIN = fileURLToPath(new URL("../cli/main.ts", import.meta.url));
const CLOCK_TICKS_PER_SECOND = 100;

/** Runs a race of some length in a process of its own, and gives the seconds that it simulated. */
type Run = (length: number) => Promise<number>;

const track = await benchTrack("hacienda");

/** Of all threads of every child process that has ended. */
function childSeconds(): number {
  const [user, system] = Deno.readTextFileSync("/proc/self/stat").split(") ")[1].split(" ")
    .slice(13);
  return (Number(user) + Number(system)) / CLOCK_TICKS_PER_SECOND;
}

/** Simulated seconds per CPU second. The short race takes the cost of starting out of the long. */
async function extraRate(run: Run, short: number, long: number): Promise<number> {
  const start = childSeconds();
  const few = await run(short);
  const between = childSeconds();
  const many = await run(long);
  return (many - few) / (childSeconds() - between - (between - start));
}

function game(karts: number): Run {
  return async (raceSeconds) => {
    const race = { program: PROGRAM, roots: [DATA], track, karts, laps: 99 };
    const { end } = await runGame({ ...race, headless: { raceSeconds } }, { timeLimit: 600 });
    if (end !== "closed") throw new Error(`The game ended as "${end}".`);
    return raceSeconds;
  };
}

async function pitwall(command: string): Promise<string> {
  const args = ["run", "-A", MAIN, ...command.split(" "), "--json"];
  return new TextDecoder().decode(
    (await new Deno.Command(Deno.execPath(), { args }).output()).stdout,
  );
}

const alone: Run = async (laps) =>
  JSON.parse(await pitwall(`laps hacienda --compound 10 --laps ${laps}`)).total;
const field: Run = async (laps) =>
  JSON.parse(await pitwall(`race hacienda --karts 8 --style game --sets 0,1,0 --laps ${laps}`))
    .results[3].time;

const CASES = [
  { karts: 1, ours: () => extraRate(alone, 5, 205), theirs: () => extraRate(game(1), 10, 490) },
  { karts: 8, ours: () => extraRate(field, 5, 35), theirs: () => extraRate(game(8), 10, 130) },
] as const;

for (const { karts, ours, theirs } of CASES) {
  const turns: [ours: number, theirs: number][] = [];
  while (turns.length < RUNS) turns.push([await ours(), await theirs()]);
  const [ourRate, gameRate] = [0, 1].map((side) => median(turns.map((turn) => turn[side])));
  const target = { atLeast: TIMES_THE_GAME[karts] };
  record(`A race of ${karts}, the stock game`, gameRate, "simulated s per CPU s");
  record(`A race of ${karts}, Pitwall`, ourRate, "simulated s per CPU s");
  record("  against the stock game", ourRate / gameRate, "times", target);
  record("  against the recorded mod", ourRate / scaled(1) / GAME_RATE[karts], "times", target);
}
