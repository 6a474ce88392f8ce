import { decodeText } from "../../lib/encoding.ts";
import type { FileSource } from "../../lib/files.ts";
import type { TrackCard } from "../installation.ts";
import { INFO_FILE, readTrackInfo, SCENE_FILE } from "./info.ts";
import { isPitItem, readSceneItems } from "./items.ts";

/** A broken file must not hide its track from the list: opening the track explains the fault. */
export async function describeCard(ident: string, read: FileSource["read"]): Promise<TrackCard> {
  const info = await read(INFO_FILE).then(decodeText).then(readTrackInfo).catch(() => null);
  const items = await read(info?.sceneFile ?? SCENE_FILE).then(decodeText).then(readSceneItems)
    .catch(() => []);
  return {
    ident,
    name: info?.name || ident,
    designer: info?.designer ?? "",
    screenshot: info?.screenshot || null,
    pitCount: items.filter(isPitItem).length,
    isRace: info?.isRaceTrack ?? true,
  };
}
