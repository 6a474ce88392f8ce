import { DATA_FILES, type TrackCard } from "../formats/installation.ts";
import { describeCard } from "../formats/track/folder.ts";
import { scanXml } from "../formats/xml/scan.ts";
import { childrenNamed, firstChild, type XmlElement } from "../formats/xml/tree.ts";
import { decodeText } from "../lib/encoding.ts";
import { readOr } from "../lib/problem.ts";
import { folderSource, readWithinLimit } from "./disk-source.ts";
import { findDataFile, type GameFolders, installedTracks } from "./find-game.ts";

async function readOverlayRoot(game: GameFolders): Promise<XmlElement | null> {
  const path = findDataFile(game, DATA_FILES.overlay);
  const text = path ? await readWithinLimit(path, path).then(decodeText, () => "") : "";
  return readOr(() => scanXml(text, DATA_FILES.overlay).root, null);
}

export async function trackCards(game: GameFolders): Promise<TrackCard[]> {
  const overlay = await readOverlayRoot(game);
  const cards: TrackCard[] = [];
  for (const [ident, folder] of installedTracks(game)) {
    const card = await describeCard(ident, async (path) => await folderSource(folder).read(path));
    const entry = overlay && firstChild(overlay, ident);
    if (entry) card.pitCount += childrenNamed(entry, "tyre-change").length;
    cards.push(card);
  }
  return cards.sort((a, b) => a.name.localeCompare(b.name));
}
