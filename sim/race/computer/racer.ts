import { clamp } from "../../../lib/maths.ts";
import type { Kart } from "../../kart/kart.ts";
import type { PitDriver } from "../../pits/pit-driver.ts";
import type { Driver } from "../options.ts";
import type { Race } from "../race.ts";
import { FuelWatch } from "./fuel-watch.ts";
import { chooseThrow } from "./item-use.ts";
import { Lane } from "./lane.ts";
import { PitQueue } from "./pit-queue.ts";
import { SecondTry } from "./second-try.ts";

/** It looks round once in so many ticks, each kart on a different one. */
const THINKING_TICKS = 12;
const SECONDS_BETWEEN_ITEMS = 1.5;

/** A computer driver among others: it also overtakes, dodges, collects and uses items. */
export class Racer implements Driver {
  readonly #lane = new Lane();
  readonly #queue: PitQueue;
  readonly #secondTry = new SecondTry();
  readonly #fuel: FuelWatch;
  /** When it last used an item, or last had none. */
  #heldSince = 0;

  constructor(readonly pits: PitDriver) {
    this.#queue = new PitQueue(pits);
    this.#fuel = new FuelWatch(pits);
  }

  drive(kart: Kart, race: Race): void {
    const { controls } = kart;
    const goesBack = this.#secondTry.drive(kart, race, this.pits);
    if (!goesBack) this.pits.drive(kart, race);
    controls.fire = controls.lookBack = false;
    this.#queue.wait(kart, race, goesBack);
    if (!this.pits.inPits) controls.steer = clamp(controls.steer + this.#lane.flick, -1, 1);
    if ((race.tick + kart.index) % THINKING_TICKS !== 0 || kart.outOfControl) return;
    this.#fuel.check(kart, race);
    this.#lane.decide(kart, race, this.pits.driver.racingPilot);
    this.pits.driver.aimOffset = this.#lane.offset;
    if (kart.slot.type === "nothing" || kart.finished) this.#heldSince = race.clock;
    else this.#useItem(kart, race);
  }

  #useItem(kart: Kart, race: Race): void {
    const seconds = race.clock - this.#heldSince;
    if (seconds < SECONDS_BETWEEN_ITEMS) return;
    const choice = chooseThrow(kart, race, this.pits.driver.isOnStraight, seconds);
    if (choice === null) return;
    kart.controls.fire = true;
    kart.controls.lookBack = choice === "backwards";
    this.#heldSince = race.clock;
  }
}
