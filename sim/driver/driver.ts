import { InputError } from "../../lib/problem.ts";
import { overrule } from "../kart/controls.ts";
import type { Kart } from "../kart/kart.ts";
import { Random } from "../random.ts";
import { TICK } from "../tick.ts";
import type { Course } from "../track/course.ts";
import type { Driveline } from "../track/driveline.ts";
import { type Vector, ZERO } from "../vector.ts";
import { GamePilot } from "./game-pilot.ts";
import { LinePilot } from "./line-pilot.ts";
import type { Line } from "./line.ts";
import { Lookout } from "./lookout.ts";
import { RacingPilot } from "./racing-pilot.ts";
import { BackingOut, StuckWatch } from "./stuck.ts";
import type { DrivingStyle } from "./styles.ts";

/** Nitro is tapped within this of the cap, where raising the cap gains most. */
const NITRO_SHORTFALL = 2;
/** The game's AI taps it above this share of the cap, with this share of the last tap left. */
const GAME_NITRO = { ofCap: 0.6, overlap: 0.1 };

export interface DriverOptions {
  /** The game's AI by default. */
  style?: DrivingStyle;
  /** Picks the forks that the game's AI takes. The other styles keep to the main road. */
  seed?: number;
}

/** Drives one kart with a player's controls alone. It leaves firing and looking back to others. */
export class ComputerDriver {
  declare readonly style: DrivingStyle;
  /** Metres to the right of its own line to drive, as far as the road allows: for overtaking. */
  aimOffset = ZERO;
  /** An item that the game's AI makes straight for. */
  prize: Vector | null = null;
  /** Keeps the game's AI from taking side roads. */
  mainRoadOnly = false;
  /** Backs away from walls. The game's AI also keeps to the main road, and looks where it goes. */
  wary = false;
  /** It turns wary once it has been rescued from one place so many times more than once. */
  patience = 2;

  readonly #forkChoices: Random;
  readonly #stuckWatch = new StuckWatch();
  readonly #backingOut = new BackingOut();
  #gamePilot: GamePilot | null = null;
  #racingPilot: RacingPilot | null = null;
  #lookout: Lookout | null = null;
  #route: Line | null = null;
  #routePilot: LinePilot | null = null;
  /** The lap that forks have been picked for, or null while it keeps to the main road. */
  #forksLap: number | null = null;
  #isBeingRescued = false;

  constructor(style: DrivingStyle, seed: number) {
    this.style = style;
    this.#forkChoices = new Random(seed);
  }

  /** It is on a route from `follow`. That ends at the route's last point, or with a rescue. */
  get following(): boolean {
    return this.#route !== null;
  }

  /** Null unless it is driving the racing line. */
  get racingPilot(): RacingPilot | null {
    return this.#racingPilot?.isOnLine && this.#lookout?.alarmed !== false
      ? this.#racingPilot
      : null;
  }

  /** The point on the road ahead that the game's AI steers for. */
  get roadAim(): Vector | undefined {
    return this.#gamePilot?.roadAim;
  }

  /** A jump lies ahead. */
  get needsSpeed(): boolean {
    const pilot = this.#racingPilot;
    return pilot !== null && pilot.isOnLine && (pilot.mustCharge || pilot.nearsJump);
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
    gamePilot.keepsToTheTick = this.style === "game" && !this.wary;
    if (this.#route) this.#followRoute(kart, this.#route);
    else if (this.#racingPilot?.mustCharge) this.#charge(kart, gamePilot);
    else if (!this.#driveLine(kart, gamePilot)) gamePilot.drive(this.aimOffset, this.#safePrize());
    if (kart.reflex !== gamePilot) gamePilot.itinerary.moveTo(body.position);
    controls.nitro = this.#wantsNitro(kart);
    if (this.wary && this.#backingOut.drive(kart)) this.#stuckWatch.excuse();
    controls.rescue = this.#stuckWatch.isStuck(kart, this.wary);
  }

  #safePrize(): Vector | null {
    return this.prize && this.#lookout?.allows(this.prize) !== false ? this.prize : null;
  }

  #getIn(kart: Kart): GamePilot {
    const driveline = requireDriveline(kart.body.course);
    if (this.style !== "game") {
      this.#racingPilot = new RacingPilot(kart, driveline, this.style === "attacking");
    }
    return this.#gamePilot = new GamePilot(kart, driveline);
  }

  /** Flat out up the middle of the road. */
  #charge(kart: Kart, gamePilot: GamePilot): void {
    this.#racingPilot!.rideAlong();
    gamePilot.drive(0, null);
    Object.assign(overrule(kart), { brake: false, throttle: 1 });
  }

  /** False where it drives as the game's AI does. */
  #driveLine(kart: Kart, { itinerary: { driveline } }: GamePilot): boolean {
    if (this.style === "game") {
      if (!this.wary) return false;
      this.#racingPilot ??= new RacingPilot(kart, driveline, true);
      this.#lookout ??= new Lookout(this.#racingPilot, driveline);
      if (!this.#lookout.seesDanger()) return false;
    }
    return this.#racingPilot!.drive(this.aimOffset, this.wary);
  }

  #wait({ body, controls }: Kart, { itinerary }: GamePilot): void {
    Object.assign(controls, { steer: 0, brake: false, skid: false, nitro: false, rescue: false });
    this.#stuckWatch.reset();
    this.#backingOut.reset();
    this.#racingPilot?.lose();
    if (body.place) itinerary.node = body.place.node;
    if (body.animation !== "rescue" || this.#isBeingRescued) return;
    this.#isBeingRescued = true;
    if (!this.following && !this.wary) this.#racingPilot?.learnFromRescue();
    if (body.progress.rescueCount >= this.patience) this.wary = true;
    this.follow(null);
  }

  #pickForks({ body }: Kart, { itinerary }: GamePilot): void {
    const lap = this.style === "game" && !this.mainRoadOnly && !this.wary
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
