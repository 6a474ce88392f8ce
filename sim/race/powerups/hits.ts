// What being hit does to a kart.
import type { Kart } from "../../kart/kart.ts";
import { toTicks } from "../../tick.ts";
import type { HitCause } from "../events.ts";
import type { Race } from "../race.ts";
import { dropGum } from "./gum.ts";

const SQUASH_FADE_IN = 0.1;

/** Ends whatever is attached. A gum shield leaves its gum, and an electro-shield takes its boost. */
export function detach(race: Race, kart: Kart): void {
  const { type, mini } = kart.attachment;
  kart.attachment.set("none", 0);
  if (type === "gum-shield") dropGum(race, kart, mini);
  else if (type === "electro-shield") kart.boosts.electro.end();
}

export function isOutOfReach(kart: Kart): boolean {
  return kart.invulnerableTicks > 0 || kart.outOfControl || kart.finished;
}

/** Spends the kart's shield on a hit, if it has one. */
export function shieldAbsorbs(race: Race, kart: Kart, by: Kart | null, cause: HitCause): boolean {
  if (!kart.attachment.shields) return false;
  detach(race, kart);
  race.reportHit(kart, by, cause, "shielded");
  return true;
}

/** Whether an attack gets past invulnerability and shields. The caller then applies its effect. */
export function lands(race: Race, kart: Kart, by: Kart | null, cause: HitCause): boolean {
  if (isOutOfReach(kart) || shieldAbsorbs(race, kart, by, cause)) return false;
  race.reportHit(kart, by, cause, "hit");
  return true;
}

/** As `lands`, for the direct hits that blue flags and the pace car can void. */
export function landsDirectly(race: Race, kart: Kart, by: Kart, cause: HitCause): boolean {
  if (race.policy.hitCounts(by.index, kart.index)) return lands(race, kart, by, cause);
  race.reportHit(kart, by, cause, "void");
  return false;
}

/** Throws a kart out of control, for `share` of its class's time. */
export function explode(race: Race, kart: Kart, share = 1): void {
  const { duration, invulnerabilityTime } = kart.stats.explosion;
  detach(race, kart);
  kart.stunTicks = kart.stunLength = toTicks(duration * share);
  kart.invulnerableTicks = toTicks(invulnerabilityTime);
  kart.body.stop();
  kart.skid.reset();
}

/** A bomb that is squashed goes off. */
export function squash(race: Race, kart: Kart, fraction: number, seconds: number): void {
  if (kart.attachment.type === "bomb") explode(race, kart);
  else if (toTicks(seconds) > 0) kart.boosts.squash.start(fraction, SQUASH_FADE_IN, seconds);
}
