import { raceOptionsOf } from "../editor/rules/dry-run/event.ts";
import type { FinishedRun } from "../editor/rules/dry-run/runs.ts";
import type { Race } from "../sim/race/race.ts";
import { openDrive } from "./request.ts";

export function watchRun({ event, field, seed }: FinishedRun, seconds: number, kart: number): void {
  const create = async (): Promise<Race> => {
    const { createDryRace } = await import("../sim/field/dry-run.ts");
    return createDryRace({ ...raceOptionsOf(event, seed), field });
  };
  openDrive({ watch: { create, seconds, kart } });
}
