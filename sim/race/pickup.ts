import { emptySlot, type Slot } from "../../formats/powerups.ts";
import type { TrackItem } from "../../formats/track/items.ts";
import type { Animation } from "../../formats/track/track.ts";
import { length3 } from "../../lib/maths.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import type { Kart } from "../kart/kart.ts";
import type { KartSize } from "../motion/chassis.ts";
import type { Vector } from "../vector.ts";

/** An item as the track's files give it: the race drops it onto the ground. */
export type RaceItem =
  & Pick<TrackItem, "kind" | "position">
  & Partial<Pick<TrackItem, "drop" | "ctf" | "compound" | "stopTime" | "attached">>;

interface PickupSpec {
  /** In metres, beyond the kart's box. */
  reach: number;
  /** The share of the kart's width and length that counts. */
  grace: number;
  returnSeconds: number;
}

export const PICKUP_SPECS = {
  "tyre-change": { reach: Math.sqrt(0.2), grace: 1, returnSeconds: 2 },
  "item": { reach: 0.55, grace: 1, returnSeconds: 3 },
  "banana": { reach: 0.55, grace: 1, returnSeconds: 2 },
  "small-nitro": { reach: 0.25, grace: 1, returnSeconds: 1.5 },
  "big-nitro": { reach: 0.8, grace: 1, returnSeconds: 1.5 },
  "gum": { reach: 0.9, grace: 0.5, returnSeconds: 2 },
  "small-gum": { reach: 0.675, grace: 0.5, returnSeconds: 2 },
} as const satisfies Record<string, PickupSpec>;

export type PickupKind = keyof typeof PICKUP_SPECS;

const VERTICAL_GRACE = 1;
const LONGEST_REACH = Math.max(...Object.values(PICKUP_SPECS).map(({ reach }) => reach));

/** A kart of this size touches nothing that is further from it. */
export function pickingReach({ width, length }: KartSize): number {
  return LONGEST_REACH + length3(width / 2, length / 2, VERTICAL_GRACE);
}

/** Something on the track that a kart can drive over. */
export class Pickup {
  declare readonly original: PickupKind;
  declare readonly position: Vector;
  /** What it is now, which a switch changes for a while. */
  declare kind: PickupKind;
  declare spec: PickupSpec;
  /** Its place in the race's `items`, or -1 for dropped gum. */
  index = -1;
  compound = -1;
  stopTime = 0;
  /** With global powerups, what the box shows. */
  readonly contents: Slot = emptySlot();
  /** Kept away by the policy, or a pump while fuel is off. */
  banned = false;
  /** Until it comes back. */
  returnTicks = 0;
  /** What it moves with, and where it was dropped. */
  carrier: { animation: Animation; home: Vec3 } | null = null;
  /** The kart that dropped it. */
  owner: Kart | null = null;
  /** Until this tick it spares its owner, or everyone if it has none. */
  armedAt = -Infinity;

  constructor(original: PickupKind, position: Vector) {
    this.original = original;
    this.position = position;
    this.kind = original;
    this.spec = PICKUP_SPECS[original];
  }

  get present(): boolean {
    return this.returnTicks === 0 && !this.banned;
  }

  get isGum(): boolean {
    return this.kind === "gum" || this.kind === "small-gum";
  }

  become(kind: PickupKind): void {
    this.kind = kind;
    this.spec = PICKUP_SPECS[kind];
  }

  /** Measured in the kart's drawn frame, which a skid turns. */
  touches({ body, model, skid }: Kart): boolean {
    const { position, forward, right, up } = body;
    const { reach, grace } = this.spec;
    const x = this.position.x - position.x;
    const y = this.position.y - position.y;
    const z = this.position.z - position.z;
    const ahead = x * forward.x + y * forward.y + z * forward.z;
    const aside = x * right.x + y * right.y + z * right.z;
    const farthest = reach + (model.width + model.length) / 2;
    if (ahead * ahead + aside * aside > farthest * farthest) return false;
    const cos = Math.cos(skid.visualAngle);
    const sin = Math.sin(skid.visualAngle);
    const dx = Math.max(0, Math.abs(aside * cos - ahead * sin) - grace * model.width / 2);
    const dy = Math.max(0, Math.abs(x * up.x + y * up.y + z * up.z) - VERTICAL_GRACE);
    const dz = Math.max(0, Math.abs(ahead * cos + aside * sin) - grace * model.length / 2);
    return dx * dx + dy * dy + dz * dz < reach * reach;
  }
}
