import { type Powerup, spendOne } from "../../../formats/powerups.ts";
import { LIMITS } from "../../../lib/limits.ts";
import { clamp, lerp } from "../../../lib/maths.ts";
import { canZip } from "../../kart/ground.ts";
import type { Kart } from "../../kart/kart.ts";
import { toTicks } from "../../tick.ts";
import type { RaceState } from "../state.ts";
import { attach, attachAnchor, attachParachute } from "./attachments.ts";
import { BowlingBall } from "./bowling-ball.ts";
import { Cake } from "./cake.ts";
import { detach, dropGum, lands, raiseGumShield } from "./hits.ts";
import { Plunger } from "./plunger.ts";
import { RubberBall } from "./rubber-ball.ts";

const WISHES = ["zipper", "cake", "bubblegum"] as const;
const WISH_TICKS = 78;
const FULL_ZIPPER = { speed: 1, gain: 1, force: 1, time: 1 };
const MINI_ZIPPER = { speed: 0.6, gain: 0.75, force: 0.5, time: 0.5 };
const ANCHOR_SPEED_FACTOR = 0.1;

const EFFECTS: Record<
  Exclude<Powerup, "mini-wish">,
  (race: RaceState, kart: Kart, mini: boolean) => void
> = {
  "zipper": (_, kart, mini) => zip(kart, mini ? MINI_ZIPPER : FULL_ZIPPER),
  "bubblegum": chewGum,
  "cake": (race, kart, mini) => race.projectiles.push(new Cake(race, kart, mini)),
  "bowling": (race, kart) => race.projectiles.push(new BowlingBall(race, kart)),
  "plunger": (race, kart) => race.projectiles.push(new Plunger(race, kart)),
  "rubber-ball": (race, kart) => race.projectiles.push(new RubberBall(race, kart)),
  "switch": (race) => race.pickups.toggleSwitch(),
  "swatter": (race, kart) => attach(race, kart, "swatter", kart.stats.swatter.duration),
  "parachute": releaseParachutes,
  "anchor": anchorLeader,
  "nitro-hack": hackNitro,
  "electro-shield": raiseElectroShield,
};

/** What a mini-wish shows at a tick of the race, until a press locks it. */
export function wishAt(tick: number): (typeof WISHES)[number] {
  return WISHES[Math.floor(Math.max(tick, 0) / WISH_TICKS) % WISHES.length];
}

/** Uses one item for each press of fire. Holding it does not repeat. */
export function fireIfAsked(race: RaceState, kart: Kart): void {
  const pressed = kart.inputs.fire && !kart.fireHeld;
  kart.fireHeld = kart.inputs.fire;
  if (kart.wish !== null && kart.slot.type !== "mini-wish") kart.wish = null;
  if (pressed && !kart.finished) fire(race, kart);
}

function fire(race: RaceState, kart: Kart): void {
  const { slot: { type }, wish } = kart;
  if (type === "nothing") return;
  const effect = type === "mini-wish" ? wish : type;
  kart.wish = effect === null ? wishAt(race.tick) : null;
  if (effect === null) return;
  spendOne(kart.slot);
  kart.log.tally.itemsUsed++;
  race.report({ type: "fire", kart, powerup: type });
  EFFECTS[effect](race, kart, type === "mini-wish");
}

function zip(kart: Kart, share: typeof FULL_ZIPPER): void {
  if (!canZip(kart)) return;
  const { maxSpeedIncrease, speedGain, force, duration, fadeOutTime } = kart.stats.zipper;
  kart.boost(kart.boosts.zipper, {
    speed: maxSpeedIncrease * share.speed,
    gain: speedGain * share.gain,
    force: force * share.force,
    duration: duration * share.time,
    fadeTime: fadeOutTime * share.time,
  });
  kart.report({ type: "boost", kart, source: "zipper" });
}

function chewGum(race: RaceState, kart: Kart, mini: boolean): void {
  if (kart.inputs.lookBack) return dropGum(race, kart, mini);
  if (kart.attachment.type !== "gum-shield") detach(race, kart);
  raiseGumShield(kart, mini);
}

function raiseElectroShield(race: RaceState, kart: Kart): void {
  const { duration, maxSpeedIncrease: speed, fadeOutTime: fadeTime } = kart.stats.electro;
  attach(race, kart, "electro-shield", duration);
  kart.boost(kart.boosts.electro, { speed, gain: 0, force: 0, duration, fadeTime });
}

/** Nearest first. */
function racingAhead({ order }: RaceState, kart: Kart): Kart[] {
  return order.slice(0, kart.position - 1).filter(({ finished }) => !finished).reverse();
}

function releaseParachutes(race: RaceState, kart: Kart): void {
  const { durationOther, durationRankMult } = kart.stats.parachute;
  for (const victim of racingAhead(race, kart)) {
    if (!lands(race, victim, kart, "parachute")) continue;
    const rank = (victim.position - 1) / Math.max(1, kart.position - 2);
    attachParachute(race, victim, durationOther * lerp(durationRankMult, 1, rank));
  }
}

function anchorLeader(race: RaceState, kart: Kart): void {
  const leader = racingAhead(race, kart).at(-1);
  if (leader && lands(race, leader, kart, "anchor")) {
    attachAnchor(race, leader, ANCHOR_SPEED_FACTOR);
  }
}

/** No shield stops it, and it takes nitro that the victims do not have. */
function hackNitro(race: RaceState, kart: Kart): void {
  const figures = race.figures["nitro-hack"];
  const targets = clamp(Math.trunc(figures["max-targets"]), 0, LIMITS.karts);
  const victims = racingAhead(race, kart).slice(0, targets);
  let haul = (targets - victims.length) * figures["bonus-no-kart"];
  let amount = figures["stolen-max"];
  if (kart.nitro.amount < 0) kart.nitro.amount *= figures["negative-multiply"];
  for (const victim of victims) {
    victim.nitro.amount -= amount;
    haul += amount;
    amount = amount * figures["stolen-multiply"] + figures["stolen-add"];
    race.reportHit(victim, kart, "nitro-hack", "hit");
  }
  kart.nitro.add(haul, kart.stats);
  kart.nitro.hackTicks = toTicks(kart.stats.nitrohack.duration);
}
