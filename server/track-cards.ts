import type { TrackCard } from "../formats/installation.ts";
import { describeCard } from "../formats/track/folder.ts";
import { folderSource } from "./disk-source.ts";
import { type GameFolders, installedTracks } from "./find-game.ts";

export async function trackCards(game: GameFolders): Promise<TrackCard[]> {
  const cards: TrackCard[] = [];
  for (const [ident, folder] of installedTracks(game)) {
    cards.push(await describeCard(ident, async (path) => await folderSource(folder).read(path)));
  }
  return cards.sort((a, b) => a.name.localeCompare(b.name));
}
