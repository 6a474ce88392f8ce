import type { DocumentKind } from "../../editor/documents.ts";

export type FileKind = Exclude<DocumentKind, "settings">;

interface Destination {
  title: string;
  /** For a download, where its path on this machine is not known. */
  goes: string;
  /** How long a saved change lasts, and when the game sees it. */
  lasts: string;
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
    goes: DATA_FOLDER,
    lasts: "A game update replaces this file. Restart the game to see it.",
  },
  odds: {
    title: "Box odds",
    goes: DATA_FOLDER,
    lasts: "A game update replaces this file. Restart the game to see it.",
  },
};
