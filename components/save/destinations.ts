import type { FileKind } from "../../editor/documents.ts";

interface Destination {
  title: string;
  /** For a download, where its path on this machine is not known. */
  goes: string;
  /** How long a saved change lasts, and when the game sees it. */
  lasts: string;
  /** What to know of a file that began as Pitwall's default, and not as the user's own. */
  ifBuiltIn?: string;
}

const DATA_FOLDER = "over the file of that name in the game's data folder";

export const DESTINATIONS: Record<FileKind, Destination> = {
  scene: {
    title: "Track",
    goes: "over the file of that name in the track's folder",
    lasts: "An update of the add-on replaces this file. Pits in the overlay database survive that.",
  },
  overlay: {
    title: "Overlay database",
    ifBuiltIn:
      "This holds only your entries. If your game has an overlay database, open that first, or its other tracks lose their pits.",
    goes: DATA_FOLDER,
    lasts: "It survives add-on updates, but not a game update. Restart the game to see it.",
  },
  policy: {
    title: "Rules",
    goes: "in config-TME/rules, inside the game's settings folder",
    lasts: "The game lists it under Rules on the track screen.",
  },
  tuning: {
    title: "Tyres and karts",
    ifBuiltIn:
      "This is written for the current version of the mod only. For an older one, use “Carry into my file…” on the Tyres page.",
    goes: DATA_FOLDER,
    lasts: "A game update replaces this file. Restart the game to see it.",
  },
  odds: {
    title: "Box odds",
    goes: DATA_FOLDER,
    lasts: "A game update replaces this file. Restart the game to see it.",
  },
};
