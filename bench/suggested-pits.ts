// Installed tracks with the best row of pits that Pitwall suggests for each.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { suggestPits } from "../checks/track/suggest-pits.ts";
import { addItems } from "../formats/track/item-edits.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import type { Track } from "../formats/track/track.ts";
import { applyChanges } from "../lib/text.ts";
import { benchTrack } from "./measure.ts";

/** Suggesting takes seconds, so the scenes are kept in the folder `PITWALL_SCENES`, if it is set. */
export async function withSuggestedPits(ident: string): Promise<Track> {
  const track = await loadTrack(await benchTrack(ident));
  const folder = Deno.env.get("PITWALL_SCENES");
  const kept = folder && join(folder, `${ident}.xml`);
  if (kept && existsSync(kept)) return { ...track, sceneText: Deno.readTextFileSync(kept) };
  const { rows: [row], reason } = suggestPits({ track }, { most: 1 });
  if (!row) throw new Error(`${ident}: ${reason}`);
  const changes = addItems(track.sceneText, { origin: "scene" }, row.items);
  const sceneText = applyChanges(track.sceneText, changes);
  if (kept) Deno.writeTextFileSync(kept, sceneText);
  return { ...track, sceneText };
}
