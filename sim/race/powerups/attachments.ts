import { clamp, lerp } from "../../../lib/maths.ts";
import type { AttachmentType } from "../../kart/attachment.ts";
import type { Kart } from "../../kart/kart.ts";
import { TICK } from "../../tick.ts";
import type { RaceState } from "../state.ts";
import { detach, explode, isOutOfReach, lands, shieldAbsorbs, squash } from "./hits.ts";

const BOMB_SECONDS = 30;
const MIN_PARACHUTE_SPEED = 1.5;
/** What a banana gives changes every so many ticks of the race clock. */
const BANANA_PHASE_TICKS = 16;
const BANANA_GIFTS = ["parachute", "anchor", "bomb"] as const;
/** A swatter waits half a second before each swing, which takes a sixth. Its last half is idle. */
const SWAT_TICKS = { between: 80, idleAtEnd: 60 };

export function attach(race: RaceState, kart: Kart, type: AttachmentType, seconds: number): void {
  if (kart.attachment.type !== type) detach(race, kart);
  kart.attachment.set(type, seconds);
  kart.attachment.readyAt = kart.attachment.ticks - SWAT_TICKS.between;
}

/** It lasts longer, and lets go later, the faster the kart is. */
export function attachParachute(race: RaceState, kart: Kart, seconds: number, extra = 0): void {
  const { maxSpeed, durationSpeedMult, lboundFraction, uboundFraction } = kart.stats.parachute;
  const speed = Math.max(kart.speed, MIN_PARACHUTE_SPEED);
  const share = clamp(speed / maxSpeed, 0, 1);
  attach(race, kart, "parachute", seconds * lerp(1, durationSpeedMult, share) + extra);
  kart.attachment.releaseSpeed = speed * lerp(lboundFraction, uboundFraction, share);
}

export function attachAnchor(race: RaceState, kart: Kart, speedFactor: number, extra = 0): void {
  attach(race, kart, "anchor", kart.stats.anvil.duration + extra);
  kart.body.speed *= speedFactor;
}

export function hitBanana(race: RaceState, kart: Kart): void {
  if (shieldAbsorbs(race, kart, null, "banana")) return;
  race.reportHit(kart, null, "banana", "hit");
  const { attachment: { type, ticks }, stats } = kart;
  if (type === "bomb") return explode(race, kart);
  const repeats = type === "parachute" || type === "anchor";
  const gift = kart.ghost ? "parachute" : repeats ? type : bananaGift(race);
  const extra = repeats ? ticks * TICK : 0;
  if (gift === "parachute") attachParachute(race, kart, stats.parachute.duration, extra);
  else if (gift === "anchor") attachAnchor(race, kart, stats.anvil.speedFactor, extra);
  else attach(race, kart, "bomb", BOMB_SECONDS);
}

function bananaGift({ tick, settings }: RaceState): (typeof BANANA_GIFTS)[number] {
  const choices = BANANA_GIFTS.length - (settings.mode === "time-trial" ? 1 : 0);
  return BANANA_GIFTS[Math.floor(tick / BANANA_PHASE_TICKS) % choices];
}

export function stepAttachment(race: RaceState, kart: Kart): void {
  const { attachment } = kart;
  if (attachment.type === "none") return;
  if (--attachment.ticks <= 0) {
    if (attachment.type === "bomb") detonate(race, kart);
    else detach(race, kart);
  } else if (attachment.type === "parachute") {
    if (Math.abs(kart.speed) <= attachment.releaseSpeed) detach(race, kart);
  } else if (attachment.type === "swatter" && attachment.ticks <= attachment.readyAt) {
    if (attachment.ticks > SWAT_TICKS.idleAtEnd) swat(race, kart);
  }
}

function detonate(race: RaceState, kart: Kart): void {
  detach(race, kart);
  race.report({ type: "blast", position: kart.body.position });
  if (lands(race, kart, null, "bomb")) explode(race, kart);
}

/** Two karts have touched. Two bombs both go off, and one changes hands. */
export function passBomb(race: RaceState, first: Kart, second: Kart): void {
  const from = first.attachment.type === "bomb" ? first : second;
  const to = from === first ? second : first;
  if (from.attachment.type !== "bomb") return;
  if (to.attachment.type === "bomb") {
    detonate(race, from);
    detonate(race, to);
  } else if (from.attachment.passedBy !== to.index) {
    const seconds = from.attachment.ticks * TICK;
    detach(race, from);
    if (shieldAbsorbs(race, to, from, "bomb")) return;
    attach(race, to, "bomb", seconds);
    to.attachment.passedBy = from.index;
  }
}

function swat(race: RaceState, kart: Kart): void {
  const victim = kart.ghost || kart.outOfControl ? null : swatterTarget(race, kart);
  if (victim === null) return;
  kart.attachment.readyAt = kart.attachment.ticks - SWAT_TICKS.between;
  const { squashSlowdown, squashDuration } = kart.stats.swatter;
  if (lands(race, victim, kart, "swatter")) squash(race, victim, squashSlowdown, squashDuration);
}

function swatterTarget({ neighbours, policy }: RaceState, kart: Kart): Kart | null {
  let target = null;
  // The tuning gives the square of the reach.
  let least = Math.sqrt(kart.stats.swatter.distance);
  for (const other of neighbours.of(kart)) {
    const gap = other.body.position.distanceTo(kart.body.position);
    if (gap >= least || other.ghost || other.squashed) continue;
    if (isOutOfReach(other) || !policy.hitCounts(kart.index, other.index)) continue;
    least = gap;
    target = other;
  }
  return target;
}
