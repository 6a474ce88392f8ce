import { Flag, ListOrdered, type LucideIcon, MapPin } from "lucide-preact";

interface Guide {
  icon: LucideIcon;
  job: string;
  steps: readonly string[];
  page: string;
  action: string;
}

export const GUIDES: readonly Guide[] = [
  {
    icon: MapPin,
    job: "Add pits to a track",
    steps: [
      "Pick a track below, or drop your own.",
      "Drag out a pit row beside the road, or let Suggest pits place one.",
      "Drive through it, then save.",
    ],
    page: "track",
    action: "Place pits",
  },
  {
    icon: ListOrdered,
    job: "Organize a race",
    steps: [
      "Lay the rules on the lap timeline.",
      "Drag the tyre curves, and see on Strategy which plan wins.",
      "Hand out one pack, or a link.",
    ],
    page: "rules",
    action: "Write the rules",
  },
  {
    icon: Flag,
    job: "Try it yourself",
    steps: [
      "Steer with the arrow keys, WASD, a gamepad or touch.",
      "Drive over a tyre stack to change tyres.",
      "Add opponents, or a second player.",
    ],
    page: "drive",
    action: "Go to the grid",
  },
];
