// Times are CPU time, scaled to a machine on which the calibration loop takes 1.9 s.
import process from "node:process";
import { openTrack } from "../cli/open-track.ts";
import type { TrackFiles } from "../lib/files.ts";
import { findGame } from "../server/find-game.ts";

const REFERENCE_SECONDS = 1.9;
const CALIBRATION_LOOP =
  "const t=process.cpuUsage();let s=0;for(let i=1;i<=2e8;i++)s+=Math.sqrt(i);console.log(process.cpuUsage(t).user/1e6,s)";

/** The real game's simulated seconds per CPU second on the reference machine, by field size. */
export const GAME_RATE = { 1: 365, 8: 41 };
export const TIMES_THE_GAME = { 1: 12, 8: 15 };

/** The race tracks of SuperTuxKart 1.4. */
export const RACE_TRACKS =
  `abyss black_forest candela_city cocoa_temple cornfield_crossing fortmagma
  gran_paradiso_island hacienda lighthouse mines minigolf olivermath ravenbridge_mansion sandtrack
  scotland snowmountain snowtuxpeak stk_enterprise volcano_island xr591 zengarden`.split(/\s+/);

let calibration: number | undefined;

/** Runs the loop on Node, as it was run beside the game. `PITWALL_CALIBRATION` skips that. */
function calibrationSeconds(): number {
  const measure = (): string =>
    new TextDecoder().decode(
      new Deno.Command("node", { args: ["-e", CALIBRATION_LOOP], env: { NO_COLOR: "1" } })
        .outputSync().stdout,
    );
  return calibration ??= Number.parseFloat(Deno.env.get("PITWALL_CALIBRATION") ?? measure());
}

/** A time measured on this machine, as it would be on the reference machine. */
export function scaled(time: number): number {
  return time * REFERENCE_SECONDS / calibrationSeconds();
}

/** The scaled CPU seconds of `job`: the median, if it is run several times. */
export async function cpuSeconds(job: () => unknown, runs = 1): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) {
    const before = process.cpuUsage();
    await job();
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1e6);
  }
  return scaled(times.sort((a, b) => a - b)[runs >> 1]);
}

export type Target = { atMost: number } | { atLeast: number };

/** Prints one figure. A missed target makes the script exit with 1. */
export function record(name: string, value: number, unit: string, target?: Target): void {
  const figure = `${name}: ${Number(value.toPrecision(3))} ${unit}`.trimEnd();
  if (!target) return console.log(`     ${figure}`);
  const [met, wanted] = "atMost" in target
    ? [value <= target.atMost, `at most ${target.atMost}`]
    : [value >= target.atLeast, `at least ${target.atLeast}`];
  console.log(`${met ? "ok  " : "MISS"} ${figure} (${wanted})`);
  if (!met) Deno.exitCode = 1;
}

/** An installed track by its ident, or `demo`. */
export async function benchTrack(ident: string): Promise<TrackFiles> {
  return (await openTrack(ident, findGame([]))).files;
}
