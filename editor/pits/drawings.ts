import { signal } from "@preact/signals";
import type { Vec3 } from "../../lib/vec3.ts";

/** What the pit assistant wants drawn on the track. */
export interface PitDrawings {
  paths: { points: readonly Vec3[]; tone: "good" | "bad" }[];
  /** Items of a suggestion that has not been accepted. */
  previews: { position: Vec3; compound: number }[];
}

export const NO_DRAWINGS: PitDrawings = { paths: [], previews: [] };

export const pitDrawings = signal(NO_DRAWINGS);
