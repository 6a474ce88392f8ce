// Apart from the proof itself, so that a page can judge one without loading the simulation.
import { isPitItem } from "../../formats/track/items.ts";
import type { RaceItem } from "../race/pickup.ts";
import type { PitProof } from "./proof.ts";

const SERVICES: readonly PitProof["outcome"][] = ["tyres", "fuel", "kart"];

/** Served at racing speed and back with the lap, with no other pit item taken and no time gained. */
export function passesProof(proof: PitProof, items: readonly RaceItem[]): boolean {
  const { outcome, careful, lapKept, rescued, fasterThanStayingOut, touched } = proof;
  return SERVICES.includes(outcome) && lapKept && !careful && !rescued && !fasterThanStayingOut &&
    !touched.some((item) => isPitItem(items[item]));
}
