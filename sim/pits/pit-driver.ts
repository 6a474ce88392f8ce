import type { ComputerDriver } from "../driver/driver.ts";
import { LineCursor } from "../driver/line.ts";
import { type Kart, lapsDriven } from "../kart/kart.ts";
import type { Driver, RaceState } from "../race/state.ts";
import type { PitPlanner, PitRoute } from "./planner.ts";
import { carefulLine } from "./route-line.ts";

/** A route can be joined within this many metres of its start. */
const JOIN = { along: 20, aside: 18 };
/** After a rescue it can be taken up again from this near, up to so many times in a lap. */
const RESUME = { metres: 12, times: 3 };
/** With a stop still running, the kart waits this far short of its next item. */
const WAIT = { metres: 3, points: 3 };
/** Below this the brake would engage reverse. */
const STANDSTILL = 0.3;

export interface PitCall {
  /** Items by their places in the planner's list, which must also be the race's. */
  changer?: number;
  pump?: number;
  /** Of the tank: 0.25, 0.5, 0.75 or 1, the default. */
  fuelShare?: number;
  /** The lap to stop on, from 1. By default, or when that is past, the next chance. */
  lap?: number;
  /** Slows down at the turn-off, as the driver does by itself after a miss. */
  careful?: boolean;
}

export interface Trip {
  route: PitRoute;
  /** The lap on which the route has to be begun. */
  lap: number;
  /** The items not yet taken. */
  wanted: number[];
  fuelShare: number;
  careful: boolean;
}

/** A computer driver that also makes the stops it is called in for. */
export class PitDriver implements Driver {
  declare readonly driver: ComputerDriver;
  declare readonly planner: PitPlanner;
  /** Trips that ended without all of their items. The rest is tried for on the next lap. */
  misses = 0;
  /** Of the tank: it takes at least this at a pump, whatever it was called in for. */
  leastFuelShare = 0;
  #trips: Trip[] = [];
  #current: Trip | null = null;
  #cursor: LineCursor | null = null;
  /** It took an item that it did not want. Waiting there could take that again and again. */
  #strayed = false;
  #wasRescued = false;
  #fuelShare = 0;
  #race: RaceState | null = null;
  readonly #keptToMainRoad: boolean;

  constructor(driver: ComputerDriver, planner: PitPlanner) {
    this.driver = driver;
    this.planner = planner;
    this.#keptToMainRoad = driver.mainRoadOnly;
  }

  /** A call has not been carried out yet. */
  get pending(): boolean {
    return this.#current !== null || this.#trips.length > 0;
  }

  /** It is on its way into, through or out of the pits. */
  get inPits(): boolean {
    return this.#current !== null;
  }

  /** Those that it has not yet turned in for. */
  get trips(): readonly Readonly<Trip>[] {
    return this.#trips;
  }

  /** The next item to take on the trip that it is on. */
  get nextItem(): number | undefined {
    return this.#current?.wanted[0];
  }

  /** Along the route to `nextItem`, and negative once the kart has gone past without taking it. */
  get metresToGo(): number {
    if (!this.#current || !this.#cursor || this.nextItem === undefined) return Infinity;
    const { items, itemPoints, line } = this.#current.route;
    const point = itemPoints[items.indexOf(this.nextItem)];
    const { index, beyond } = this.#cursor;
    return line.distanceTo(point) - line.distanceTo(index) - beyond;
  }

  /** Calls add up, so a whole race can be ordered at the start. False if there is no route. */
  call({ changer, pump, fuelShare = 1, lap = -Infinity, careful = false }: PitCall): boolean {
    const items = [changer, pump].filter((item) => item !== undefined);
    const routes = this.planner.trips(items);
    for (const route of routes ?? []) {
      const lapsLater = route.lapsLater[Math.max(0, route.items.indexOf(items[0]))];
      this.#trips.push({
        route,
        lap: lap - lapsLater,
        wanted: [...route.items],
        fuelShare,
        careful,
      });
    }
    return routes !== null;
  }

  /** Forgets one trip that it has not yet turned in for, or all of them. */
  cancel(trip?: Trip): void {
    this.#trips = trip ? this.#trips.filter((other) => other !== trip) : [];
  }

  drive(kart: Kart, race: RaceState): void {
    if (race !== this.#race) this.#listenTo(kart, race);
    const { controls, pit, tank } = kart;
    if (this.#current && !this.driver.following && !this.#resumes(this.#current, kart)) {
      this.#endTrip(this.#current);
    }
    if (!this.#current && !kart.outOfControl) this.#lookForTurnOff(kart);
    if (this.#current) this.#cursor?.advance(kart.body.position);
    if (this.#mustWait(kart)) {
      controls.throttle = 0;
      controls.brake = kart.speed > STANDSTILL;
    } else this.driver.drive(kart);
    if (this.#current?.route.deadEnd && this.#current.wanted.length === 0) controls.rescue = true;
    if (pit.choosing) controls.nitro = pit.selection < (this.#fuelShare - 0.01) * tank.capacity;
  }

  #listenTo(kart: Kart, race: RaceState): void {
    this.#race = race;
    race.listen((event) => {
      const trip = this.#current;
      if (event.type !== "changer" || event.kart !== kart || !trip) return;
      this.#strayed = !trip.wanted.includes(event.pickup.index);
      trip.wanted = trip.wanted.filter((item) => item !== event.pickup.index);
      this.#fuelShare = Math.max(trip.fuelShare, this.leastFuelShare);
    });
  }

  #lookForTurnOff(kart: Kart): void {
    const lap = kart.lap + 1;
    let soon = false;
    for (const trip of this.#trips) {
      soon ||= trip.lap <= lap + 1;
      if (trip.lap > lap || !this.#mayJoin(trip, kart, lap)) continue;
      this.cancel(trip);
      this.#current = trip;
      this.#cursor = new LineCursor(trip.route.line);
      return this.driver.follow(trip.careful ? carefulLine(trip.route) : trip.route.line);
    }
    this.driver.mainRoadOnly = soon || this.#keptToMainRoad;
  }

  #mayJoin(trip: Trip, kart: Kart, lap: number): boolean {
    const { place, position } = kart.body;
    const start = this.planner.lap!.at(trip.route.firstIndex);
    const { lapLength } = place!.driveline;
    // A route that starts just before the line is still in reach when the next lap has begun.
    if (trip.lap === lap && place!.distance < start.lapDistance) return false;
    // The lap line can lie short of the driveline's start, so that the distance has not yet wrapped.
    if (trip.lap === lap && trip.route.lapsLater.includes(1) && lapsDriven(kart) < lap - 0.5) {
      return false;
    }
    const past = (place!.distance - start.lapDistance + lapLength) % lapLength;
    return past < JOIN.along && position.distanceTo(start.position) < past + JOIN.aside;
  }

  /** A wary driver that is rescued on its way in sets off again from where it is put down. */
  #resumes({ route, wanted }: Trip, { body, log }: Kart): boolean {
    if (!this.driver.wary || wanted.length === 0) return false;
    if (body.animation === "rescue") return this.#wasRescued = log.tally.rescues <= RESUME.times;
    if (!this.#wasRescued) return false;
    this.#wasRescued = false;
    const cursor = this.#cursor!;
    cursor.find(body.position);
    const gap = route.line.points[cursor.index].position.distanceTo(body.position);
    const itemPoint = route.itemPoints[route.items.indexOf(wanted[0])];
    if (gap > RESUME.metres || cursor.index >= itemPoint) return false;
    this.driver.follow(carefulLine(route));
    return true;
  }

  #mustWait({ pit, body }: Kart): boolean {
    if (!this.#current || !this.#cursor || this.#strayed) return false;
    const { route: { items, itemPoints }, wanted } = this.#current;
    const pointsToGo = itemPoints[items.indexOf(wanted[0])] - this.#cursor.index;
    return pit.ticks > 0 && pointsToGo > 0 && pointsToGo <= WAIT.points &&
      body.position.distanceTo(this.planner.positions[wanted[0]]) < WAIT.metres;
  }

  #endTrip({ wanted: [missed, alsoMissed], route, fuelShare }: Trip): void {
    this.#current = null;
    this.#strayed = false;
    if (missed === undefined) return;
    this.misses++;
    const wanted = alsoMissed === undefined ? [missed] : route.items;
    for (const retry of this.planner.trips(wanted) ?? []) {
      this.#trips.push({
        route: retry,
        lap: -Infinity,
        wanted: [...retry.items],
        fuelShare,
        careful: true,
      });
    }
  }
}
