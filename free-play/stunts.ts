// Flight and turning on the spot. Both work through what any kart has: `lift` and `extraYawRate`.
import { clamp, length2 } from "../lib/maths.ts";
import type { Kart } from "../sim/kart/kart.ts";
import { TICK } from "../sim/tick.ts";
import type { Driveline } from "../sim/track/driveline.ts";
import { NOSE_HEIGHT } from "../sim/track/lap-counter.ts";
import { Place } from "../sim/track/place.ts";
import { Vector } from "../sim/vector.ts";

/** Of the kart's top speed. */
const TAKE_OFF_SHARE = 0.88;
/** Of the take-off speed. Wheels that go light stop driving, which must not end the flight. */
const STALLS_BELOW = 0.75;
/** Of gravity, just before take-off: the kart goes light but keeps its wheels down. */
const LIFT_ON_GROUND = 0.5;
/** The air holds nothing up at this height, so a kart settles well below it. */
const CEILING = 22;
const CLIMB_DAMPING = 1.6;
/** Lift in the air, as shares of what pulls a kart down there. */
const FLIGHT_SHARE = 1.25;
const GLIDE_SHARE = 0.4;
const JET_SHARE = 1.7;
const AIR_YAW_RATE = 1.3;
const SPIN_YAW_RATE = 3.2;
const SPINS_BELOW_SPEED = 2;
const WHEELS = 4;

export function fly(kart: Kart, hasWings: boolean, jetting: boolean): void {
  const { body, controls } = kart;
  const wasFlying = body.lift > 0 && (!body.driven || body.lift > body.course.track.info.gravity);
  body.lift = 0;
  if (!hasWings && !jetting) return;
  const { gravity } = body.course.track.info;
  const fall = gravity + WHEELS * body.chassis.freeWheelPull;
  const thinness = clamp(1 - body.altitude / CEILING, 0, 1);
  const pace = length2(body.velocity.x, body.velocity.z) /
    (TAKE_OFF_SHARE * kart.stats.engine.maxSpeed);
  if (jetting || pace >= (wasFlying ? STALLS_BELOW : 1)) {
    const winged = controls.throttle > 0 ? FLIGHT_SHARE * Math.max(1, pace) ** 2 : GLIDE_SHARE;
    const share = jetting ? JET_SHARE : winged;
    body.lift = Math.max(0, fall * share * thinness - CLIMB_DAMPING * body.velocity.y);
  } else body.lift = gravity * LIFT_ON_GROUND * pace * pace;
  if (body.driven || kart.outOfControl) return;
  const turn = kart.steer * AIR_YAW_RATE * TICK;
  turnRight(body.forward, turn);
  turnRight(body.velocity, turn);
  body.squareUp();
}

/** Check lines are only 4 m high, so a kart in flight passes them by its shadow on the road. */
export class Shadow {
  readonly #place: Place;
  readonly #before = new Vector();
  readonly #now = new Vector();

  constructor(readonly kart: Kart, driveline: Driveline) {
    this.#place = new Place(driveline);
  }

  follow(): void {
    const { body } = this.kart;
    const { nose } = body.progress;
    const road = this.#place.node;
    this.#before.copy(this.#now);
    const flies = body.lift > 0 && !body.driven && !body.animation;
    this.#now.set(nose.x, flies ? road.centre[1] + NOSE_HEIGHT : nose.y, nose.z);
    this.#place.moveTo(this.#now);
    if (flies) body.laps.advance(this.#before, this.#now, this.#place);
  }
}

function turnRight(vector: Vector, angle: number): void {
  const { x, y, z } = vector;
  const sine = Math.sin(angle);
  const cosine = Math.cos(angle);
  vector.set(x * cosine + z * sine, y, z * cosine - x * sine);
}

/** With both pedals down the kart stops, then turns the way it is steered, or else to the right. */
export function turnOnTheSpot(kart: Kart): void {
  const { controls } = kart;
  const bothPedals = controls.throttle > 0 && controls.brake;
  const spinning = bothPedals && Math.abs(kart.speed) < SPINS_BELOW_SPEED;
  kart.extraYawRate = spinning ? SPIN_YAW_RATE * (controls.steer || 1) : 0;
  if (!bothPedals) return;
  controls.throttle = 0;
  controls.brake = !spinning && kart.speed > 0;
}
