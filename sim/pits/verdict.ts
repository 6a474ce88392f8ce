// Apart from the proof itself, so that a page can judge one without loading the simulation.
import { isPitItem } from "../../formats/track/items.ts";
import type { RaceItem } from "../race/options.ts";
import type { PitProof } from "./proof.ts";

/** It got there at racing speed and back with the lap, took no other pit item, and gained nothing by it. */
export function passesProof(proof: PitProof, items: readonly RaceItem[]): boolean {
  return proof.reached && !proof.careful && proof.lapKept && !proof.rescued &&
    !proof.fasterThanStayingOut &&
    !proof.touched.some((item) => isPitItem(items[item]));
}
