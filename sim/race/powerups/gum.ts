import { along, scale } from "../../../lib/vec3.ts";
import type { Kart } from "../../kart/kart.ts";
import { TICK, toTicks } from "../../tick.ts";
import { Vector } from "../../vector.ts";
import type { Pickup } from "../pickup.ts";
import type { Race } from "../race.ts";

/** A new shield keeps the old one's time divided by this. */
const STACKING_DIVISOR = 1.4;
const MINI_SHIELD_SHARE = 0.5;
const DROP_REACH = 10;
/** The game's torque mostly fights the tyres. This is the turn left of it, in rad/s per N·m. */
const TWIST_PER_TORQUE = 0.001;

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
export function dropGum(race: Race, kart: Kart, small: boolean): void {
  if (kart.ghost) return;
  const { position, forward, up } = kart.body;
  const behind = along(position.toVec3(), forward.toVec3(), -kart.model.length / 2);
  const ground = race.course.castRay(behind, scale(up.toVec3(), -1), { reach: DROP_REACH });
  if (ground) race.pickups.dropGum(kart, small ? "small-gum" : "gum", Vector.from(ground.position));
}

export function hitGum(race: Race, kart: Kart, gum: Pickup): void {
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
