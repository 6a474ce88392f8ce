// The game's AI cuts corners and runs wide whatever is there. This says when that would end badly.
import { approach, clamp } from "../../lib/maths.ts";
import type { Course } from "../track/course.ts";
import type { Driveline } from "../track/driveline.ts";
import { Vector } from "../vector.ts";
import { type Gate, GroundProbe } from "./corridor.ts";
import { LineCursor } from "./line.ts";
import { racingLineOf } from "./racing-line.ts";
import type { RacingPilot } from "./racing-pilot.ts";

/** Between two looks. */
const IDLE_GLANCES = { calm: 1, alarmed: 4 };
/** An alarm lasts for so many looks after its cause has gone. */
const CALM_LOOKS = 3;
/** It imagines `late` steps on its present arc, and then a swerve for the line at a share of lock. */
const ESCAPE = { stepSeconds: 0.1, steps: 10, late: 2, lock: 0.8, aimSeconds: 0.4, leastAim: 4 };
/** In a step, the steering moves by this share of full lock, and a skid's exit gets this far on. */
const PER_STEP = { steering: 0.3, exit: 0.3 };
/** In metres, kept from the end of the verge. */
const WARINESS = 0.4;
/** Where it has failed twice, it keeps to the line until it is this many metres past. */
const CLEAR_BEYOND = 20;
/** In metres from the racing line. */
const PRIZE_REACH = 2.5;
/** The most that it goes, in multiples of the racing line's speed. */
const OVERSPEED = { gripping: 1.03, skidding: 1.12 };

/** How far to either side of each gate a kart comes to no harm. Measured when first asked for. */
class Verges {
  readonly #probe: GroundProbe;
  readonly #offsets: Float64Array;

  constructor(course: Course, readonly gates: readonly Gate[]) {
    this.#probe = new GroundProbe(course);
    this.#offsets = new Float64Array(2 * gates.length).fill(NaN);
  }

  contain(at: number, offset: number): boolean {
    const gate = this.gates[at];
    if (offset >= gate.low && offset <= gate.high) return true;
    const side = offset < gate.low ? -1 : 1;
    const slot = 2 * at + Number(side > 0);
    if (Number.isNaN(this.#offsets[slot])) this.#offsets[slot] = this.#probe.verge(gate, side);
    return side * offset + WARINESS <= side * this.#offsets[slot];
  }
}

const vergesOf = new WeakMap<Course, Verges>();
const [point, heading, right, aim] = Array.from({ length: 4 }, () => new Vector());

export class Lookout {
  readonly pilot: RacingPilot;
  readonly #verges: Verges;
  readonly #cursor: LineCursor;
  #glancesToLook = 0;
  #looksToCalm = 0;

  constructor(pilot: RacingPilot, driveline: Driveline) {
    this.pilot = pilot;
    const { course } = pilot.kart.body;
    const { line, gates } = racingLineOf(course, driveline);
    if (!vergesOf.has(course)) vergesOf.set(course, new Verges(course, gates));
    this.#verges = vergesOf.get(course)!;
    this.#cursor = new LineCursor(line);
  }

  get alarmed(): boolean {
    return this.#looksToCalm > 0;
  }

  /** Whether an item is near enough to the racing line to leave room for turning back. */
  allows(prize: Vector): boolean {
    const { gates } = this.#verges;
    const cursor = this.#cursor;
    if (gates.length === 0) return true;
    cursor.index = this.pilot.cursor.index;
    cursor.advance(prize);
    const onLine = cursor.pointAhead(0, point);
    return Math.abs(aim.setDifference(prize, onLine).dot(gates[cursor.index].right)) < PRIZE_REACH;
  }

  /** Call at each glance. While it is true, the racing pilot is to drive. */
  seesDanger(): boolean {
    const { pilot } = this;
    if (this.#verges.gates.length === 0) return false;
    if (!this.alarmed) pilot.rideAlong();
    if (this.#glancesToLook-- > 0) return this.alarmed;
    const { speed, skid } = pilot.kart;
    const most = pilot.plannedSpeed * OVERSPEED[skid.state === "idle" ? "gripping" : "skidding"];
    const { rescueCount, rescueDistance, raceDistance } = pilot.kart.body.progress;
    const isRetrying = rescueCount > 0 && raceDistance < rescueDistance + CLEAR_BEYOND;
    const isInDanger = pilot.isOnLine &&
      (isRetrying || speed > most || pilot.nearsJump || !this.#canEscape());
    this.#looksToCalm = isInDanger ? CALM_LOOKS : Math.max(0, this.#looksToCalm - 1);
    this.#glancesToLook = this.alarmed ? IDLE_GLANCES.alarmed : IDLE_GLANCES.calm;
    return this.alarmed;
  }

  #canEscape(): boolean {
    const { kart, cursor: { index } } = this.pilot;
    const { speed, body, skid, stats } = kart;
    if (speed <= 0) return true;
    const cursor = this.#cursor;
    const stride = speed * ESCAPE.stepSeconds;
    const reach = Math.max(ESCAPE.leastAim, speed * ESCAPE.aimSeconds);
    const lock = kart.curvature(speed);
    let curvature = kart.yawRate / speed;
    // Letting go of a skid throws the kart to the inside, and it may let go at any moment.
    let exit = skid.visualAngle * stats.skid.postSkidRotateFactor;
    cursor.index = index;
    point.copy(body.position);
    heading.copy(body.forward);
    for (let step = 1; step <= ESCAPE.steps; step++) {
      const { up } = this.#verges.gates[cursor.index];
      right.setCross(up, heading.flatten(up).normalize());
      if (step > ESCAPE.late) {
        aim.setDifference(cursor.pointAhead(reach, aim), point);
        const wanted = 2 * aim.dot(right) / aim.dot(aim);
        const most = ESCAPE.lock * lock;
        curvature = approach(curvature, clamp(wanted, -most, most), PER_STEP.steering * lock);
      }
      const turn = curvature * stride + PER_STEP.exit * exit;
      exit *= 1 - PER_STEP.exit;
      point.addScaled(heading, stride).addScaled(right, stride * turn / 2);
      heading.addScaled(right, turn);
      if (!this.#keepsToVerges(point)) return false;
    }
    return true;
  }

  /** Moves the cursor on to `position`, trying each gate on the way. */
  #keepsToVerges(position: Vector): boolean {
    const cursor = this.#cursor;
    let at = cursor.index;
    cursor.advance(position);
    const { centre, right } = this.#verges.gates[cursor.index];
    const offset = aim.setDifference(position, centre).dot(right);
    while (at !== cursor.index) {
      at = cursor.line.wrap(at + 1);
      if (!this.#verges.contain(at, offset)) return false;
    }
    return true;
  }
}
