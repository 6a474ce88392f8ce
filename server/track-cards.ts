import { join } from "node:path";
import { decodeText } from "../formats/encoding.ts";
import { DATA_FILES, type TrackCard } from "../formats/installation.ts";
import { readXmlRoot } from "../formats/xml/scan.ts";
import { attributeText, childrenNamed, firstChild, type XmlElement } from "../formats/xml/tree.ts";
import { readBool } from "../formats/xml/values.ts";
import { findDataFile, type GameFolders, installedTracks } from "./find-game.ts";

/** A broken file must not hide its track from the list: opening the track explains the fault. */
async function rootOrNull(path: string | undefined): Promise<XmlElement | null> {
  try {
    return path ? readXmlRoot(decodeText(await Deno.readFile(path)), path) : null;
  } catch {
    return null;
  }
}

function countPits(parent: XmlElement | null | undefined): number {
  return parent ? childrenNamed(parent, "tyre-change").length : 0;
}

export async function trackCards(game: GameFolders): Promise<TrackCard[]> {
  const overlay = await rootOrNull(findDataFile(game, DATA_FILES.overlay));
  const cards: TrackCard[] = [];
  for (const [ident, folder] of installedTracks(game)) {
    const track = await rootOrNull(join(folder, "track.xml"));
    const text = (name: string) => track ? attributeText(track, name) : undefined;
    if (readBool(text("internal")) || readBool(text("cutscene"))) continue;
    const scene = await rootOrNull(join(folder, "scene.xml"));
    cards.push({
      ident,
      name: text("name")?.split("|")[0] || ident,
      designer: text("designer") ?? "",
      screenshot: text("screenshot") || null,
      pitCount: countPits(scene) + countPits(overlay && firstChild(overlay, ident)),
      isRace: !readBool(text("arena")) && !readBool(text("soccer")),
    });
  }
  return cards.sort((a, b) => a.name.localeCompare(b.name));
}
