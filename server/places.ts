// Turns the page's addresses into files on disk. An address is only ever looked up in a listing,
// never joined to a folder, so no spelling of a path can leave the game's folders.
import { join } from "node:path";
import { DATA_FILES, type FileAddress, POLICY_FILE_NAME } from "../formats/installation.ts";
import { type DiskSource, entriesOf, folderSource, gameSource } from "./disk-source.ts";
import { findDataFile, type GameFolders, installedTracks } from "./find-game.ts";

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

  /** Only the kinds of file that Pitwall edits, and only policy files may be new. */
  writable(address: FileAddress): string | undefined {
    const { place, path } = address;
    if (place === "assets" || !/^[^/]+\.xml$/i.test(path)) return undefined;
    const found = this.list(place)?.locate(path);
    if (place === "rules") {
      return found ?? (POLICY_FILE_NAME.test(path) ? join(this.game.rules, path) : undefined);
    }
    return place === "data" || /scene/i.test(path) ? found : undefined;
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
    const folder = place.startsWith("track:") && installedTracks(game).get(place.slice(6));
    return folder ? folderSource(folder) : null;
  }
}
