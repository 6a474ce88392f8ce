import { InputError } from "../../lib/problem.ts";
import type { Kart } from "../kart/kart.ts";
import type { Body } from "../motion/body.ts";
import { Random } from "../random.ts";
import { TICK } from "../tick.ts";
import type { Course } from "../track/course.ts";
import type { Driveline } from "../track/driveline.ts";
import type { Vector } from "../vector.ts";
import { GamePilot } from "./game-pilot.ts";
import { LinePilot } from "./line-pilot.ts";
import type { Line } from "./line.ts";
import { RacingPilot } from "./racing-pilot.ts";
import type { DrivingStyle } from "./styles.ts";

/** Nitro is tapped within this of the cap, where raising the cap gains most. */
const NITRO_SHORTFALL = 2;
/** The game's AI taps it above this share of the cap, with this share of the last tap left. */
const GAME_NITRO = { ofCap: 0.6, overlap: 0.1 };

const CRAWL = { speed: 2, seconds: 2 };
/** Hits closer together than `apart` are one. So many over `from` to `to` seconds mean trouble. */
const HITS = { apart: 0.2, count: 3, from: 3, to: 4 };
/** The game has no rule for a kart that circles: one that drives this far to no gain is stuck. */
const WASTED_DISTANCE = 200;

export interface DriverOptions {
  /** The game's AI by default. */
  style?: DrivingStyle;
  /** Picks the forks that the game's AI takes. The other styles keep to the main road. */
  seed?: number;
}

/** Drives one kart with a player's controls alone. It leaves firing and looking back to others. */
export class ComputerDriver {
  /** Metres to the right of its own line to drive, as far as the road allows: for overtaking. */
  aimOffset = 0;
  /** An item that the game's AI makes straight for. */
  prize: Vector | null = null;
  /** Keeps the game's AI from taking side roads. */
  mainRoadOnly = false;

  readonly #forkChoices: Random;
  readonly #stuckWatch = new StuckWatch();
  #gamePilot: GamePilot | null = null;
  #racingPilot: RacingPilot | null = null;
  #route: Line | null = null;
  #routePilot: LinePilot | null = null;
  /** The lap that forks have been picked for, or null while it keeps to the main road. */
  #forksLap: number | null = null;
  #isBeingRescued = false;

  constructor(readonly style: DrivingStyle, seed: number) {
    this.#forkChoices = new Random(seed);
  }

  /** It is on a route from `follow`. That ends at the route's last point, or with a rescue. */
  get following(): boolean {
    return this.#route !== null;
  }

  /** Null unless it is driving the racing line. */
  get racingPilot(): RacingPilot | null {
    return this.#racingPilot?.isOnLine ? this.#racingPilot : null;
  }

  /** The point on the road ahead that the game's AI steers for. */
  get roadAim(): Vector | undefined {
    return this.#gamePilot?.roadAim;
  }

  /** Whether this is a good moment for more speed. */
  get isOnStraight(): boolean {
    const pilot = this.racingPilot ?? this.#gamePilot;
    return !this.following && pilot !== null && pilot.isOnStraight;
  }

  /** Leaves the lap now for an open line that starts near the kart, and races on at its end. */
  follow(route: Line | null): void {
    this.#route = route;
    this.#routePilot = null;
  }

  /** Throws an `InputError` on a track without a driveline. */
  drive(kart: Kart): void {
    const { body, controls } = kart;
    const gamePilot = this.#gamePilot ?? this.#getIn(kart);
    if (kart.outOfControl) return this.#wait(kart, gamePilot);
    this.#isBeingRescued = false;
    this.#pickForks(kart, gamePilot);
    if (this.#route) this.#followRoute(kart, this.#route);
    else if (!this.#racingPilot?.drive(this.aimOffset)) gamePilot.drive(this.aimOffset, this.prize);
    gamePilot.itinerary.moveTo(body.position);
    controls.nitro = this.#wantsNitro(kart);
    controls.rescue = this.#stuckWatch.isStuck(body, kart.cap);
  }

  #getIn(kart: Kart): GamePilot {
    const driveline = requireDriveline(kart.body.course);
    if (this.style !== "game") {
      this.#racingPilot = new RacingPilot(kart, driveline, this.style === "attacking");
    }
    return this.#gamePilot = new GamePilot(kart, driveline);
  }

  #wait({ body, controls }: Kart, { itinerary }: GamePilot): void {
    Object.assign(controls, { steer: 0, brake: false, skid: false, nitro: false, rescue: false });
    this.#stuckWatch.reset();
    this.#racingPilot?.lose();
    if (body.place) itinerary.node = body.place.node;
    if (body.animation !== "rescue" || this.#isBeingRescued) return;
    this.#isBeingRescued = true;
    if (!this.following) this.#racingPilot?.learnFromRescue();
    this.follow(null);
  }

  #pickForks({ body }: Kart, { itinerary }: GamePilot): void {
    const lap = this.style === "game" && !this.mainRoadOnly
      ? Math.max(body.laps.completed, 0)
      : null;
    if (lap === this.#forksLap) return;
    this.#forksLap = lap;
    itinerary.chooseForks(lap === null ? null : this.#forkChoices);
  }

  #followRoute(kart: Kart, route: Line): void {
    const pilot = this.#routePilot ??= new LinePilot(kart, route, false);
    pilot.drive(0);
    this.#racingPilot?.lose();
    if (pilot.isFinishing) this.follow(null);
  }

  /** At a pump the nitro key belongs to whoever chooses the fuel. */
  #wantsNitro(kart: Kart): boolean {
    const { nitro, boosts, speed, cap, limited, grounded, controls, attachment, stats } = kart;
    if (nitro.amount <= 0 || limited || !grounded || controls.brake) return false;
    if (this.style !== "game") {
      return !boosts.nitro.full && speed > cap - NITRO_SHORTFALL && this.isOnStraight;
    }
    const isDragging = attachment.type === "parachute" || attachment.type === "anchor";
    return !isDragging && !this.following && speed > GAME_NITRO.ofCap * cap &&
      boosts.nitro.ticks * TICK < GAME_NITRO.overlap * stats.nitro.duration;
  }
}

export function createDriver({ style = "game", seed = 1 }: DriverOptions = {}): ComputerDriver {
  return new ComputerDriver(style, seed);
}

/** Throws an `InputError` where there is no lap to drive. */
export function requireDriveline({ driveline, track }: Course): Driveline {
  if (driveline) return driveline;
  const cause = track.problems.find(({ kind }) => kind === "no-driveline");
  throw new InputError(
    cause ?? {
      file: track.info.graphFile,
      message: "The quads form a loop that avoids the start line, so there is no lap to drive.",
    },
  );
}

/** Decides when a computer driver gives up and presses the rescue key. */
class StuckWatch {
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
