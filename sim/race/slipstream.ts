// Following a kart earns credit, which is spent as a boost on pulling out. Following gives nothing.
import { clamp, lerp } from "../../lib/maths.ts";
import type { Kart } from "../kart/kart.ts";
import { TICK } from "../tick.ts";
import { Vector } from "../vector.ts";

/** Wakes are looked at once in so many ticks. */
export const SLIPSTREAM_TICKS = 12;
/** Credit a second: in the inner wake, the wake, its margin, and anywhere else. */
const RATE = { inner: 2, wake: 1, margin: -1, outside: -3 };
const MARGIN = 1.1;
const INNER_NARROWING = 0.5;
const FOLLOWER_SPEED_ALLOWANCE = 2;
const WAKE_HEIGHT = 6;

const offset = new Vector();

export function stepSlipstream(kart: Kart, neighbours: readonly Kart[]): void {
  const { minSpeed, minCollectTime, maxCollectTime } = kart.stats.slipstream;
  // Credit is neither earned nor lost at a crawl, so it outlasts a stop.
  if (kart.ghost || kart.speed < minSpeed - FOLLOWER_SPEED_ALLOWANCE) return;
  let rate = RATE.outside;
  for (let at = 0; at < neighbours.length; at++) {
    rate = Math.max(rate, rateBehind(neighbours[at], kart));
  }
  if (rate < 0 && kart.slipstreamCredit > minCollectTime) spendCredit(kart);
  const credit = kart.slipstreamCredit + rate * SLIPSTREAM_TICKS * TICK;
  kart.slipstreamCredit = clamp(credit, 0, maxCollectTime);
}

function rateBehind(leader: Kart, follower: Kart): number {
  const { body, stats: { slipstream }, speed } = leader;
  offset.setDifference(follower.body.position, body.position);
  const behind = -offset.dot(body.forward) - leader.model.length / 2;
  if (behind < -leader.model.length) return RATE.outside;
  const share = speed / slipstream.baseSpeed;
  const length = slipstream.length * share;
  if (behind > length * MARGIN) return RATE.outside;
  if (speed < slipstream.minSpeed || leader.ghost) return RATE.outside;
  if (Math.abs(offset.dot(body.up)) > WAKE_HEIGHT) return RATE.outside;
  const aside = Math.abs(offset.dot(body.right));
  const width = slipstream.width * share;
  const inner = slipstream.innerFactor * Math.sqrt(share);
  if (inWake(leader, behind, aside, length * inner, width * inner - INNER_NARROWING)) {
    return RATE.inner;
  }
  if (inWake(leader, behind, aside, length, width)) return RATE.wake;
  return inWake(leader, behind, aside, length * MARGIN, width * MARGIN)
    ? RATE.margin
    : RATE.outside;
}

/** A trapezoid from the leader's nose, as wide as the kart, to `length` behind its tail. */
function inWake(
  { model }: Kart,
  behind: number,
  aside: number,
  length: number,
  width: number,
): boolean {
  const share = (behind + model.length) / (length + model.length);
  return share <= 1 && aside <= lerp(model.width, width, share) / 2;
}

function spendCredit(kart: Kart): void {
  const { maxSpeedIncrease, addPower, durationFactor, fadeOutTime } = kart.stats.slipstream;
  const { slipstream } = kart.boosts;
  kart.boost(slipstream, {
    speed: maxSpeedIncrease,
    gain: maxSpeedIncrease,
    force: addPower,
    duration: kart.slipstreamCredit * durationFactor + Math.max(0, slipstream.ticks) * TICK,
    fadeTime: fadeOutTime,
  });
  kart.slipstreamCredit = 0;
  kart.report({ type: "boost", kart, source: "slipstream" });
}
