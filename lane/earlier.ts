// What a track had before an export, and whether the export has dropped any of it.
import { isPitItem, readSceneItems } from "../formats/track/items.ts";
import { hasMarks } from "./marks.ts";
import { mapRoles, type Role, ROLES, type TrackTexts } from "./texts.ts";

/** A track's files as they were last saved, and as they were before Pitwall first changed them. */
export interface Earlier {
  saved: TrackTexts;
  base?: TrackTexts;
}

/** Null for a version that is not known. */
export interface LastSave {
  saved: string | null;
  base: string | null;
}

export async function earlierFrom(
  paths: Record<Role, string>,
  read: (path: string) => Promise<LastSave>,
): Promise<Earlier> {
  const kept = await Promise.all(ROLES.map((role) => read(paths[role])));
  const textsOf = (version: keyof LastSave): TrackTexts =>
    mapRoles((role) => kept[ROLES.indexOf(role)][version]);
  return { saved: textsOf("saved"), base: textsOf("base") };
}

/** Whether an export or an update has dropped all the pits, or a part of the lane. */
export function wasDropped(now: TrackTexts, { saved }: Earlier): boolean {
  const hasPits = ({ scene }: TrackTexts): boolean => readSceneItems(scene ?? "").some(isPitItem);
  const laneIsWhole = now.lane !== null &&
    [now.scene, now.quads, now.graph, now.materials].every((text) => hasMarks(text ?? ""));
  return (hasPits(saved) && !hasPits(now)) || (descriptionIn(now, saved) !== null && !laneIsWhole);
}

/** One that an export left behind no longer counts once the track has been saved without it. */
export function descriptionIn(now: TrackTexts, saved: TrackTexts): string | null {
  if (hasMarks(now.scene ?? "")) return now.lane ?? saved.lane;
  return saved.scene === null || hasMarks(saved.scene) ? saved.lane ?? now.lane : null;
}
