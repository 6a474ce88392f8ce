// What being hit does to a kart, and the gum that both shields and hits.
import { along, scale } from "../../../lib/vec3.ts";
import type { Kart } from "../../kart/kart.ts";
import { TICK, toTicks } from "../../tick.ts";
import { Vector } from "../../vector.ts";
import type { Pickup } from "../pickup.ts";
import type { HitCause, RaceState } from "../state.ts";

const SQUASH_FADE_IN = 0.1;

/** A new shield keeps the old one's time divided by this. */
const STACKING_DIVISOR = 1.4;
const MINI_SHIELD_SHARE = 0.5;
const DROP_REACH = 10;
/** The game's torque mostly fights the tyres. The turn left, in rad/s per N·m, is fitted to a run. */
const TWIST_PER_TORQUE = 0.0002;

/** Ends whatever is attached. A gum shield leaves its gum, and an electro-shield takes its boost. */
export function detach(race: RaceState, kart: Kart): void {
  const { type, mini } = kart.attachment;
  kart.attachment.set("none", 0);
  if (type === "gum-shield") dropGum(race, kart, mini);
  else if (type === "electro-shield") kart.boosts.electro.end();
}

export function isOutOfReach(kart: Kart): boolean {
  return kart.invulnerableTicks > 0 || kart.outOfControl || kart.finished;
}

/** Spends the kart's shield on a hit, if it has one. */
export function shieldAbsorbs(
  race: RaceState,
  kart: Kart,
  by: Kart | null,
  cause: HitCause,
): boolean {
  if (!kart.attachment.shields) return false;
  detach(race, kart);
  race.reportHit(kart, by, cause, "shielded");
  return true;
}

/** Whether an attack gets past invulnerability and shields. The caller then applies its effect. */
export function lands(race: RaceState, kart: Kart, by: Kart | null, cause: HitCause): boolean {
  if (isOutOfReach(kart) || shieldAbsorbs(race, kart, by, cause)) return false;
  race.reportHit(kart, by, cause, "hit");
  return true;
}

/** As `lands`, for the direct hits that blue flags and the pace car can void. */
export function landsDirectly(race: RaceState, kart: Kart, by: Kart, cause: HitCause): boolean {
  if (race.policy.hitCounts(by.index, kart.index)) return lands(race, kart, by, cause);
  race.reportHit(kart, by, cause, "void");
  return false;
}

/** Throws a kart out of control, for `share` of its class's time. */
export function explode(race: RaceState, kart: Kart, share = 1): void {
  const { duration, invulnerabilityTime } = kart.stats.explosion;
  detach(race, kart);
  kart.stunTicks = kart.stunLength = toTicks(duration * share);
  kart.invulnerableTicks = toTicks(invulnerabilityTime);
  kart.body.stop();
  kart.skid.reset();
}

/** A bomb that is squashed goes off. */
export function squash(race: RaceState, kart: Kart, fraction: number, seconds: number): void {
  if (kart.attachment.type === "bomb") explode(race, kart);
  else if (toTicks(seconds) > 0) kart.boosts.squash.start(fraction, SQUASH_FADE_IN, seconds);
}

export function raiseGumShield(kart: Kart, mini: boolean): void {
  const { attachment, stats } = kart;
  const stacks = attachment.type === "gum-shield";
  const kept = stacks ? attachment.ticks * TICK / STACKING_DIVISOR : 0;
  const staysMini = mini && (!stacks || attachment.mini);
  attachment.set(
    "gum-shield",
    stats.bubblegum.shieldDuration * (mini ? MINI_SHIELD_SHARE : 1) + kept,
  );
  attachment.mini = staysMini;
}

/** Leaves gum on the ground behind a kart. A ghost's is wasted. */
export function dropGum(race: RaceState, kart: Kart, small: boolean): void {
  if (kart.ghost) return;
  const { position, forward, up } = kart.body;
  const behind = along(position.toVec3(), forward.toVec3(), -kart.model.length / 2);
  const ground = race.course.castRay(behind, scale(up.toVec3(), -1), { reach: DROP_REACH });
  if (ground) race.pickups.dropGum(kart, small ? "small-gum" : "gum", Vector.from(ground.position));
}

export function hitGum(race: RaceState, kart: Kart, gum: Pickup): void {
  if (kart.attachment.type === "gum-shield") return boostFromGum(kart, gum.kind === "small-gum");
  const { speedFraction, fadeInTime, duration, torque } = kart.stats.bubblegum;
  if (toTicks(duration) > 0) kart.boosts.gum.start(speedFraction, fadeInTime, duration);
  kart.gumTwist = torque * TWIST_PER_TORQUE * (race.random.below(2) ? 1 : -1);
  race.reportHit(kart, gum.owner, "bubblegum", "hit");
}

function boostFromGum(kart: Kart, small: boolean): void {
  const gum = kart.stats.bubblegum;
  kart.boost(kart.boosts.gumBoost, {
    speed: small ? gum.miniBoostMaxSpeed : gum.boostMaxSpeed,
    gain: small ? gum.miniBoostAddedSpeed : gum.boostAddedSpeed,
    force: small ? gum.miniBoostEngineForce : gum.boostEngineForce,
    duration: small ? gum.miniBoostDuration : gum.boostDuration,
    fadeTime: small ? gum.miniBoostFadeOutTime : gum.boostFadeOutTime,
  });
  const share = small ? gum.miniCollectionDurationMultiplier : gum.collectionDurationMultiplier;
  kart.attachment.ticks += toTicks(share * gum.shieldDuration);
  kart.report({ type: "boost", kart, source: "gum" });
}
