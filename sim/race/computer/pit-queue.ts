import type { Kart } from "../../kart/kart.ts";
import { TICK } from "../../tick.ts";
import type { Race } from "../race.ts";
import { Bearing, isWithin, type Sector } from "./bearing.ts";

const CHANGER_AHEAD: Sector = { reach: 45, halfWidth: 1.2, spread: 0.3 };
const KART_AHEAD: Sector = { reach: 4, halfWidth: 1.5, spread: 0 };
const WAITING_DISTANCE = 2;
/** In m/s. Braking below this would engage reverse. */
const CREEP = 0.5;
/** After waiting, a kart has this long to get going before it may count as stuck. */
const RESTART_SECONDS = 2;

/** Makes a driver on its way through the pits wait its turn. */
export class PitQueue {
  readonly #bearing = new Bearing();
  #waitedAt = -Infinity;

  wait(kart: Kart, race: Race): void {
    const { controls } = kart;
    const tooSoon = this.#wouldArriveTooSoon(kart, race);
    if (tooSoon) {
      controls.throttle = 0;
      controls.brake = true;
    }
    if (tooSoon || this.#isBehindAStop(kart, race)) this.#waitedAt = race.clock;
    if (race.clock < this.#waitedAt + RESTART_SECONDS) controls.rescue = false;
  }

  /** A changer that another kart has taken is gone for a moment. */
  #wouldArriveTooSoon(kart: Kart, { pickups }: Race): boolean {
    const bearing = this.#bearing;
    for (const { kind, position, returnTicks } of pickups.away) {
      if (kind !== "tyre-change" || !bearing.measure(kart, position)) continue;
      const timely = (bearing.ahead - WAITING_DISTANCE) / (returnTicks * TICK);
      if (isWithin(bearing, CHANGER_AHEAD) && kart.speed > Math.max(CREEP, timely)) return true;
    }
    return false;
  }

  #isBehindAStop(kart: Kart, { neighbours }: Race): boolean {
    const bearing = this.#bearing;
    for (const other of neighbours.of(kart)) {
      if (!other.limited || !bearing.measure(kart, other.body.position)) continue;
      if (isWithin(bearing, KART_AHEAD)) return true;
    }
    return false;
  }
}
