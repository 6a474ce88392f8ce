import type { Slot } from "../../../formats/powerups.ts";

/** A count that a top-up has made negative is emptied by one use. */
export function spendOne(slot: Slot): void {
  slot.count = Math.max(0, slot.count - 1);
  if (slot.count === 0) slot.type = "nothing";
}
