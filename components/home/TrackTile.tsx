import { Disc3, Map as MapIcon } from "lucide-preact";
import type { JSX } from "preact";
import { trackKey, type TrackRef } from "../../editor/game-files.ts";
import { navigate } from "../shell/navigation.ts";
import { trackRef, workspace } from "../workspace.ts";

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
    workspace.showTrack({ key, name });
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
          {workspace.unsaved.value.some((document) => document.track?.key === key) && (
            <span class="badge" data-tone="warning">Unsaved</span>
          )}
        </span>
      </button>
    </li>
  );
}
