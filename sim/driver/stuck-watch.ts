import type { Body } from "../motion/body.ts";
import { TICK } from "../tick.ts";

const CRAWL = { speed: 2, seconds: 2 };
/** Hits closer together than `apart` are one. So many over `from` to `to` seconds mean trouble. */
const HITS = { apart: 0.2, count: 3, from: 3, to: 4 };
/** The game has no rule for a kart that circles: one that drives this far to no gain is stuck. */
const WASTED_DISTANCE = 200;

/** Decides when a computer driver gives up and presses the rescue key. */
export class StuckWatch {
  #time = 0;
  #crawlTime = 0;
  readonly #hitTimes: number[] = [];
  #furthest = -Infinity;
  #drivenSinceGain = 0;

  /** Call once a tick while the kart is free to move. `cap` is the speed that it is allowed. */
  isStuck(body: Body, cap: number): boolean {
    const speed = Math.abs(body.speed);
    this.#time += TICK;
    this.#crawlTime = body.speed < Math.min(CRAWL.speed, cap / 2) ? this.#crawlTime + TICK : 0;
    this.#drivenSinceGain += speed * TICK;
    // A large step back is a lap lost at a check line, from where progress counts afresh.
    const gain = body.raceDistance - this.#furthest;
    if (gain > 0 || gain < -WASTED_DISTANCE) {
      this.#furthest = body.raceDistance;
      this.#drivenSinceGain = 0;
    }
    return this.#crawlTime > CRAWL.seconds || this.#drivenSinceGain > WASTED_DISTANCE ||
      (body.wallHit > 0 && this.#keepsHitting());
  }

  reset(): void {
    this.#crawlTime = this.#drivenSinceGain = this.#hitTimes.length = 0;
    this.#furthest = -Infinity;
  }

  #keepsHitting(): boolean {
    const times = this.#hitTimes;
    if (this.#time - (times.at(-1) ?? -Infinity) < HITS.apart) return false;
    while (times.length > 0 && this.#time - times[0] > HITS.to) times.shift();
    times.push(this.#time);
    return times.length >= HITS.count && this.#time - times[0] > HITS.from;
  }
}
