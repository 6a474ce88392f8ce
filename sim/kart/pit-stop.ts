import { TICK, toTicks } from "../tick.ts";

const LONGEST_TICKS = 32767;
const MIN_CHOOSING_SECONDS = 2;
const CHOICE_STEP_TICKS = 30;
/** A pump's choice goes up in steps of this share of the tank. */
export const FUEL_STEP = 0.25;
const WRAP_ABOVE = 1.24;

/** The kart need not halt: from the changer on, its speed is capped until the time is up. */
export class PitStop {
  /** Left of the limit. */
  ticks = 0;
  /** At a pump, while the nitro key picks the amount. */
  choosing = false;
  /** The litres picked so far. */
  selection = 0;
  #stepTicks = 0;

  get phase(): "racing" | "choosing" | "limited" {
    return this.choosing ? "choosing" : this.ticks > 0 ? "limited" : "racing";
  }

  get secondsLeft(): number {
    return this.ticks * TICK;
  }

  /** A time of 0 or less is a free stop, which leaves a running timer alone. */
  limit(seconds: number): void {
    if (seconds > 0) this.ticks = Math.min(toTicks(seconds), LONGEST_TICKS);
  }

  openPump(seconds: number): void {
    this.choosing = true;
    this.#stepTicks = 0;
    this.limit(Math.max(MIN_CHOOSING_SECONDS, seconds));
  }

  /** One tick of choosing. The selection cycles through quarters and never returns to nothing. */
  choose(held: boolean, capacity: number): void {
    if (this.#stepTicks > 0) this.#stepTicks--;
    if (!held || this.#stepTicks > 0) return;
    this.#stepTicks = CHOICE_STEP_TICKS;
    const raised = this.selection + FUEL_STEP * capacity;
    this.selection = raised > WRAP_ABOVE * capacity
      ? raised - capacity
      : Math.min(raised, capacity);
  }

  /** Ends the choosing and starts the wait for all of the selection, which it returns. */
  closePump(secondsPerLitre: number, nextSelection: number): number {
    const litres = this.selection;
    this.choosing = false;
    this.selection = nextSelection;
    this.limit(litres * secondsPerLitre);
    return litres;
  }
}
