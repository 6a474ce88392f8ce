import { type Odds, OUTCOMES } from "../../formats/odds/odds.ts";
import type { Section } from "../../formats/policy/policy.ts";
import { boxesUsePool, hasRule } from "../../formats/policy/vocabulary.ts";
import type { PowerupOrNothing, Slot } from "../../formats/powerups.ts";
import {
  outcomeOfRoll,
  poolAsWeights,
  rowsForField,
  runningTotals,
  weightsAtRank,
} from "./box-odds.ts";

const BUCKETS = 24;
const BUCKET_SIZE = 1365;
const REMEMBERED_BUCKETS = 13;
const MAX_TRIES = 30;
const NO_RUBBER_BALL_SECONDS = 15;
const OPENING_SECONDS = 0.5;
const OPENING_SWAPS: Partial<Record<PowerupOrNothing, PowerupOrNothing>> = {
  "zipper": "plunger",
  "nitro-hack": "plunger",
  "electro-shield": "plunger",
  "rubber-ball": "plunger",
  "switch": "bowling",
};

/** What gift boxes give. Times are seconds on the race clock, and positions count from 1. */
export class Boxes {
  readonly #drawOrder: readonly number[];
  readonly #totalsByRank: readonly Int32Array[];
  readonly #random: () => number;
  /** Each kart's latest buckets, newest last. */
  readonly #recentBuckets: readonly Int8Array[];
  readonly #drawn: Slot = { type: "nothing", count: 0 };
  #section: Section | null = null;
  #poolTotals: Int32Array | null = null;
  #avoidsRepeats = true;

  constructor(odds: Odds, kartCount: number, random: () => number, withLeader = false) {
    const rows = rowsForField(withLeader ? odds.leaderTables : odds.tables, kartCount);
    this.#drawOrder = odds.drawOrder;
    this.#random = random;
    this.#totalsByRank = Array.from(
      { length: kartCount },
      (_, at) => runningTotals(weightsAtRank(rows, at + 1, kartCount, withLeader), odds.drawOrder),
    );
    this.#recentBuckets = this.#totalsByRank.map(() => new Int8Array(REMEMBERED_BUCKETS).fill(-1));
  }

  rebuild(section: Section): void {
    if (section === this.#section) return;
    this.#section = section;
    this.#avoidsRepeats = !hasRule(section, "boxOverride");
    this.#poolTotals = boxesUsePool(section)
      ? runningTotals(poolAsWeights(section.pool), this.#drawOrder)
      : null;
  }

  /** An ordinary box: adds to a stack of the same type, and replaces any other. */
  open(kart: number, position: number, clock: number, slot: Slot): void {
    const roll = this.#avoidsRepeats ? this.#rollAvoiding(this.#recentBuckets[kart]) : this.#roll();
    this.contentsFor(roll, position, clock, this.#drawn);
    addToSlot(slot, this.#drawn, Infinity);
  }

  /** With global powerups: draws what a box shows, at the start and each time it is taken. */
  fillShown(clock: number, contents: Slot): void {
    this.contentsFor(this.#roll(), 1, clock, contents, clock < OPENING_SECONDS);
  }

  contentsFor(roll: number, position: number, clock: number, out: Slot, opening = false): void {
    const totals = this.#poolTotals ?? this.#totalsByRank[position - 1];
    const outcome = OUTCOMES[outcomeOfRoll(totals, this.#drawOrder, roll)];
    const type = outcome?.type ?? "nothing";
    const tooEarly = type === "rubber-ball" && clock < NO_RUBBER_BALL_SECONDS;
    const swapped = (opening ? OPENING_SWAPS[type] : undefined) ?? (tooEarly ? "zipper" : null);
    out.type = swapped ?? type;
    out.count = swapped ? 1 : outcome?.count ?? 0;
  }

  #roll(): number {
    return Math.floor(this.#random() * BUCKETS * BUCKET_SIZE);
  }

  #rollAvoiding(recent: Int8Array): number {
    let roll = this.#roll();
    for (let tries = 1; tries < MAX_TRIES && recent.includes(bucketOf(roll)); tries++) {
      roll = this.#roll();
    }
    recent.copyWithin(0, 1)[REMEMBERED_BUCKETS - 1] = bucketOf(roll);
    return roll;
  }
}

function bucketOf(roll: number): number {
  return Math.floor(roll / BUCKET_SIZE);
}

/** A count that is already over the cap is kept. */
export function addToSlot(slot: Slot, gift: Slot, cap: number): void {
  if (gift.type === "nothing") return;
  slot.count = slot.type === gift.type
    ? Math.max(slot.count, Math.min(slot.count + gift.count, cap))
    : gift.count;
  slot.type = slot.count === 0 ? "nothing" : gift.type;
}
