export const DRIVING_STYLES = {
  game: {
    label: "Game AI",
    help: "Drives like the game's own opponents: skids often, takes any fork, ignores tyre wear.",
  },
  smooth: {
    label: "Smooth",
    help: "Keeps to the racing line and never skids, which is kindest to the tyres.",
  },
  attacking: {
    label: "Attacking",
    help: "Keeps to the racing line and skids for every boost: faster, and harder on the tyres.",
  },
} as const;

export type DrivingStyle = keyof typeof DRIVING_STYLES;
