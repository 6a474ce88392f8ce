import { INPUT } from "../../formats/policy/vocabulary.ts";
import type { Powerup } from "../../formats/powerups.ts";
import { Aim, isWithin, type Sector } from "../driver/aim.ts";
import type { ComputerDriver } from "../driver/driver.ts";
import type { Kart } from "../kart/kart.ts";
import { wishAt } from "../race/powerups/fire.ts";
import type { RaceState } from "../race/state.ts";

type Throw = "forwards" | "backwards" | null;

/** Where a kart has to be for a throw forwards or backwards to be worth it. */
const TARGETS: Partial<Record<Powerup, readonly [forwards: Sector | null, backwards: Sector]>> = {
  cake: [{ reach: 40, halfWidth: 2, spread: 0.4 }, { reach: -25, halfWidth: 2, spread: 0.4 }],
  bowling: [{ reach: 30, halfWidth: 1, spread: 0 }, { reach: -20, halfWidth: 1, spread: 0 }],
  plunger: [{ reach: 30, halfWidth: 2, spread: 0.3 }, { reach: -20, halfWidth: 2, spread: 0.3 }],
  bubblegum: [null, { reach: -15, halfWidth: 1.5, spread: 0 }],
};
const NO_TARGETS = [null, null] as const;
const SWATTER_RANGE = 6;
const THREAT_RANGE = 15;
/** An item with no better use is used after this many seconds. */
const PATIENCE = 6;

const bearing = new Aim();

/** Whether and how a computer driver uses its item now, having held it for `seconds`. */
export function chooseThrow(
  kart: Kart,
  race: RaceState,
  driver: ComputerDriver,
  seconds: number,
): Throw {
  const { slot, wish } = kart;
  if (slot.type === "nothing") return null;
  // The game's AI takes whichever wish is showing, and saves neither that nor an electro-shield.
  const isHasty = slot.type === "mini-wish" || slot.type === "electro-shield";
  if (driver.style === "game" && isHasty) return "forwards";
  if (slot.type === "mini-wish" && wish === null) {
    return wishAt(race.tick) === "zipper" ? "forwards" : null;
  }
  const type = wish ?? slot.type;
  const [forwards, backwards] = TARGETS[type] ?? NO_TARGETS;
  if (forwards && hasTarget(kart, race, forwards)) return "forwards";
  const canLookBack = (kart.rules.forbiddenInputs & INPUT.lookBack) === 0;
  if (backwards && canLookBack && hasTarget(kart, race, backwards)) return "backwards";
  return !forwards && isGoodMoment(type, kart, race, driver.isOnStraight, seconds)
    ? "forwards"
    : null;
}

function isGoodMoment(
  type: Powerup,
  kart: Kart,
  race: RaceState,
  onStraight: boolean,
  seconds: number,
): boolean {
  const canSpeedUp = onStraight && kart.grounded && !kart.limited && !kart.controls.brake;
  const { shields } = kart.attachment;
  switch (type) {
    case "zipper":
      return canSpeedUp && !kart.boosts.zipper.full && !kart.boosts.pad.full;
    case "electro-shield":
      return !shields && (canSpeedUp || isThreatened(kart, race));
    case "bubblegum":
      return !shields && (seconds > PATIENCE || isThreatened(kart, race));
    case "swatter":
      return kart.attachment.type === "none" && hasNeighbour(kart, race);
    case "rubber-ball":
    case "parachute":
    case "anchor":
      return kart.position > 1;
    default:
      return seconds > PATIENCE;
  }
}

function isFairGame(kart: Kart, other: Kart, { policy }: RaceState): boolean {
  return other !== kart && !other.ghost && other.invulnerableTicks === 0 &&
    policy.hitCounts(kart.index, other.index);
}

function hasTarget(kart: Kart, race: RaceState, sector: Sector): boolean {
  for (const other of race.karts) {
    if (!bearing.measure(kart, other.body.position) || !isWithin(bearing, sector)) continue;
    if (isFairGame(kart, other, race)) return true;
  }
  return false;
}

function hasNeighbour(kart: Kart, race: RaceState): boolean {
  for (const other of race.karts) {
    const near = other.body.position.distanceTo(kart.body.position) < SWATTER_RANGE;
    if (near && isFairGame(kart, other, race)) return true;
  }
  return false;
}

function isThreatened(kart: Kart, { projectiles }: RaceState): boolean {
  for (const { owner, position } of projectiles) {
    if (owner !== kart && position.distanceTo(kart.body.position) < THREAT_RANGE) return true;
  }
  return false;
}
