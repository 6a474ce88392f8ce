import type { FinishedRun } from "../editor/rules/dry-run.ts";
import type { Race } from "../sim/race/race.ts";
import { openDrive } from "./request.ts";

export function watchRun({ event, field, seed }: FinishedRun, seconds: number, kart: number): void {
  const create = async (): Promise<Race> => {
    const { createDryRace } = await import("../sim/field/dry-run.ts");
    return createDryRace({ ...event, seed, field });
  };
  openDrive({ watch: { title: "Dry run", create, seconds, kart } });
}
