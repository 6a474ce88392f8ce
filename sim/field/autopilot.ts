import type { ComputerDriver } from "../driver/driver.ts";
import type { Kart } from "../kart/kart.ts";
import { PitDriver } from "../pits/pit-driver.ts";
import type { Driver, RaceState } from "../race/state.ts";
import { plannerFor, THINKING_TICKS } from "./field.ts";
import { FuelWatch } from "./fuel-watch.ts";

/** Drives a test drive's laps in one style, and stops only for fuel. */
export class Autopilot implements Driver {
  #fuel: FuelWatch | null = null;

  constructor(readonly driver: ComputerDriver) {}

  drive(kart: Kart, race: RaceState): void {
    const { pits } = this.#fuel = this.#watchFor(race);
    pits.drive(kart, race);
    if (race.tick % THINKING_TICKS === 0 && !kart.outOfControl) this.#fuel.check(kart, race);
  }

  /** Pumps are placed and moved while it drives. */
  #watchFor({ course, items }: RaceState): FuelWatch {
    const fuel = this.#fuel;
    if (fuel && (fuel.pits.planner.items === items || fuel.pits.inPits)) return fuel;
    this.driver.mainRoadOnly = false;
    return new FuelWatch(new PitDriver(this.driver, plannerFor(course, items)));
  }
}
