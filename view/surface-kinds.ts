import type { Surface } from "../formats/track/track.ts";

/** The kinds of ground that matter to a driver, as the surface view and its legend show them. */
export const SURFACE_KINDS = {
  road: { label: "Full speed", colour: "#9aa5b1" },
  slow: { label: "Slow", colour: "#e0a526" },
  boost: { label: "Boost", colour: "#19c8e6" },
  rescue: { label: "Out of bounds", colour: "#d92c3a" },
} as const;

export type SurfaceKind = keyof typeof SURFACE_KINDS;

export function surfaceKind(surface: Surface): SurfaceKind {
  if (surface.reset) return "rescue";
  if (surface.zipper) return "boost";
  return surface.maxSpeed < 1 ? "slow" : "road";
}

export const INVISIBLE_WALL_COLOUR = "#e055f5";
