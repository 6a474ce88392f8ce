import { Disc3, Map as MapIcon } from "lucide-preact";
import type { JSX } from "preact";
import { isEdited } from "../../editor/documents.ts";
import { sceneKey } from "../../editor/draft.ts";
import { openTrack } from "../../editor/drafts.ts";
import { draft, trackRef } from "../../editor/event.ts";
import { trackKey, type TrackRef } from "../../editor/track-ref.ts";
import { navigate } from "../shell/navigation.ts";

export interface Tile {
  track: TrackRef;
  name: string;
  /** The line under the name. */
  byline: string;
  picture: string | null;
  hasPits: boolean;
}

export function TrackTile({ track, name, byline, picture, hasPits }: Tile): JSX.Element {
  const key = trackKey(track);
  const open = (): void => {
    openTrack(track, name);
    navigate("track");
  };
  return (
    <li>
      <button
        type="button"
        class="home-tile"
        aria-current={key === trackKey(trackRef.value)}
        onClick={open}
      >
        <span class="home-tile-picture">
          <MapIcon size={32} aria-hidden />
          {picture && (
            <img
              src={picture}
              alt=""
              loading="lazy"
              onError={(event) => event.currentTarget.hidden = true}
            />
          )}
        </span>
        <strong>{name}</strong>
        <small>{byline}</small>
        <span class="home-tile-marks">
          {hasPits && (
            <span class="badge" data-tone="good">
              <Disc3 size={12} aria-hidden /> Pits
            </span>
          )}
          {isEdited(draft.value.documents[sceneKey(key)]) && (
            <span class="badge" data-tone="warning">Unsaved</span>
          )}
        </span>
      </button>
    </li>
  );
}
