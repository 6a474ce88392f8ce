import { clamp, lerp } from "../../lib/maths.ts";
import type { Gate } from "./corridor.ts";

/** Flights are predicted at these speeds in m/s: the second for so many gates after a boost pad. */
const SPEED = { usual: 28, boosted: 42, boostedGates: 80 };
/** A kart needs so many gates before a flight to straighten up. */
const RUN_UP_GATES = 5;
/** A flight cannot be corrected, so it keeps to this share of the road, in the middle. */
const FLIGHT_ROOM = 0.25;
/** In m/s²: gravity with downforce on the ground, and with the wheels' pull in the air. */
const PULL = { grounded: 70, flying: 17.8 };
/** The springs follow ground that falls away by this much more than the kart does. */
const SPRING_TRAVEL = 0.3;
/** Shorter hops make no difference to a line. */
const MIN_GATES = 4;
/** Ground this far below the quads of a flight, and off to one side, is a ledge. */
const LEDGE_DEPTH = 2;
/** Heights mean nothing on walls and loops. */
const MIN_LEVELNESS = 0.85;

/** Marks the gates that a kart passes in the air, over a gap or after a crest. */
export function markFlights(gates: readonly Gate[]): void {
  for (const gate of gates) gate.flown = Number.isNaN(gate.groundHeight);
  for (let at = 2, lastPad = -Infinity; at < gates.length - 1; at++) {
    if (gates[at].boost) lastPad = at;
    const speed = at - lastPad < SPEED.boostedGates ? SPEED.boosted : SPEED.usual;
    const landing = landingAfter(gates, at, speed);
    if (landing - at <= MIN_GATES) continue;
    gates.slice(at + 1, landing).forEach(ignoreLedge);
    gates.slice(Math.max(at - RUN_UP_GATES, 0), landing).forEach(keepToMiddle);
    at = landing - 1;
  }
}

/** A rock under a jump is no road to steer for. */
function ignoreLedge(gate: Gate): void {
  const isBeside = gate.low > 0 || gate.high < 0;
  if (!isBeside || gate.centre.y - gate.groundHeight < LEDGE_DEPTH) return;
  gate.low = -gate.halfWidth / 2;
  gate.high = gate.halfWidth / 2;
}

function keepToMiddle(gate: Gate): void {
  const middle = clamp(0, gate.low, gate.high);
  gate.low = lerp(middle, gate.low, FLIGHT_ROOM);
  gate.high = lerp(middle, gate.high, FLIGHT_ROOM);
  gate.flown = true;
}

/** The first gate after `takeOff` at which the kart is on the ground. */
function landingAfter(gates: readonly Gate[], takeOff: number, speed: number): number {
  const before = gates[takeOff - 2];
  let height = gates[takeOff].groundHeight;
  let slope = (height - before.groundHeight) / before.centre.distanceTo(gates[takeOff].centre);
  let at = takeOff + 1;
  for (; at < gates.length && Number.isFinite(slope); at++) {
    const { centre, up, groundHeight } = gates[at];
    const step = centre.distanceTo(gates[at - 1].centre);
    const isFirst = at === takeOff + 1;
    const fall = (isFirst ? PULL.grounded : PULL.flying) * step / (speed * speed);
    height += (slope - fall / 2) * step;
    slope -= fall;
    if (up.y < MIN_LEVELNESS || height <= groundHeight + (isFirst ? SPRING_TRAVEL : 0)) break;
  }
  return at;
}
