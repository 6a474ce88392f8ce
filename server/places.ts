// Turns the page's addresses into files on disk. An address is looked up in a listing, or else
// must be one of a few plain names, so no spelling of a path can leave the game's folders.
import { join } from "node:path";
import { DATA_FILES, type FileAddress, POLICY_FILE_NAME } from "../formats/installation.ts";
import { LICENCE_FILE } from "../formats/track/info.ts";
import { GENERATED_FILES, LANE_FILE } from "../lane/names.ts";
import { type DiskSource, entriesOf, folderSource, gameSource } from "./disk-source.ts";
import { findDataFile, type GameFolders, installedTracks } from "./find-game.ts";

const USUAL_TRACK_FILE =
  /^(?:(?:scene|track|quads|graph|materials)\.xml|screenshot\.jpg|licenses\.txt)$/;
const PICTURE = /^[^/]+\.(?:png|jpe?g)$/i;
/** A track.xml may name other files for its scene, quads and graph. */
const EDITED_TRACK_FILE = /^(?:[^/]*(?:scene|quads|graph)[^/]*|track|materials)\.xml$/i;

type Listing = Pick<DiskSource, "paths" | "locate">;

function listingOf(files: Map<string, string>): Listing {
  return { paths: [...files.keys()], locate: (path) => files.get(path) };
}

export class Places {
  private readonly listings = new Map<string, Listing>();

  constructor(private readonly game: GameFolders) {}

  /** Lists the place afresh. Null if there is no such place. */
  list(place: string): Listing | null {
    const listing = this.readListing(place);
    if (listing) this.listings.set(place, listing);
    return listing;
  }

  readable({ place, path }: FileAddress): string | undefined {
    return this.listings.get(place)?.locate(path) ?? this.list(place)?.locate(path);
  }

  /** Only the kinds of file that Pitwall edits. One that is not there must have a usual name. */
  writable({ place, path }: FileAddress): string | undefined {
    const { game } = this;
    const found = this.list(place)?.locate(path);
    if (place === "rules") {
      if (found) return /\.xml$/i.test(path) ? found : undefined;
      return POLICY_FILE_NAME.test(path) ? join(game.rules, path) : undefined;
    }
    if (place === "data") {
      const isDataFile = game.roots.length > 0 && Object.values<string>(DATA_FILES).includes(path);
      return found ?? (isDataFile ? join(game.roots[0], path) : undefined);
    }
    const folder = this.trackFolder(place);
    if (folder && [LANE_FILE, ...GENERATED_FILES].includes(path)) {
      return found ?? join(folder, path);
    }
    if (folder && !found && USUAL_TRACK_FILE.test(path)) return join(folder, path);
    return folder && [EDITED_TRACK_FILE, PICTURE, LICENCE_FILE].some((names) => names.test(path))
      ? found
      : undefined;
  }

  private trackFolder(place: string): string | undefined {
    return place.startsWith("track:") ? installedTracks(this.game).get(place.slice(6)) : undefined;
  }

  private readListing(place: string): Listing | null {
    const { game } = this;
    if (place === "assets") return gameSource(game.roots);
    if (place === "data") {
      return listingOf(
        new Map(
          Object.values(DATA_FILES).flatMap((name) => {
            const path = findDataFile(game, name);
            return path ? [[name, path] as const] : [];
          }),
        ),
      );
    }
    if (place === "rules") {
      const files = entriesOf(game.rules).filter((entry) => entry.isFile());
      return listingOf(new Map(files.map(({ name }) => [name, join(game.rules, name)])));
    }
    const folder = this.trackFolder(place);
    return folder ? folderSource(folder) : null;
  }
}
