/** Says which track is open. It can be sent to a worker, which opens the files for itself. */
export type TrackRef =
  | { source: "demo" }
  | { source: "installed"; ident: string }
  | DroppedTrack;

export interface DroppedTrack {
  source: "dropped";
  id: string;
  ident: string;
  files: ReadonlyMap<string, Blob>;
}

export const DEMO_TRACK: TrackRef = { source: "demo" };

export function trackKey(track: TrackRef): string {
  if (track.source === "demo") return "demo";
  return track.source === "installed" ? `installed:${track.ident}` : `dropped:${track.id}`;
}

/** A scene.xml that was dropped without its folder. Any other dropped track has a track.xml. */
export function isSceneAlone(track: TrackRef): boolean {
  return track.source === "dropped" && track.files.size === 1 && track.files.has("scene.xml");
}
