import { useSignal } from "@preact/signals";
import { FolderOpen, PackageOpen, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { idIn } from "../../editor/documents.ts";
import { DEMO } from "../../editor/draft.ts";
import { openTrackFiles, trackKey, type TrackRef } from "../../editor/game-files.ts";
import type { TrackCard } from "../../formats/installation.ts";
import { describeCard } from "../../formats/track/folder.ts";
import { ADDON_PREFIX } from "../../formats/track/ident.ts";
import { isPitItem, readSceneItems } from "../../formats/track/items.ts";
import { readOverlayItems } from "../../formats/track/overlay.ts";
import { messageOf, readOr } from "../../lib/problem.ts";
import { openPickedFiles } from "../shell/drop.ts";
import { FileButton } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { SearchField, Segmented } from "../ui/Field.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { documents, workspace } from "../workspace.ts";
import { type Tile, TrackTile } from "./TrackTile.tsx";

const FILTERS = [
  { value: "race", label: "Race tracks" },
  { value: "pits", label: "With pits" },
  { value: "all", label: "All" },
] as const;

/** Made once per track and kept for the life of the page, as its picture's address is. */
const ownTiles = new Map<string, Promise<Tile>>();

async function readOwnTile(track: TrackRef): Promise<Tile> {
  const { ident, folder } = await openTrackFiles(track, null);
  const { name, screenshot, pitCount } = await describeCard(ident, folder.read);
  const bytes = screenshot && await folder.read(screenshot).catch(() => null);
  return {
    track,
    name,
    byline: track.source === "demo" ? "Built in" : "From your files",
    picture: bytes ? URL.createObjectURL(new Blob([bytes], { type: "image/png" })) : null,
    hasPits: pitCount > 0,
  };
}

function ownTile(track: TrackRef): Promise<Tile> {
  const key = trackKey(track);
  if (!ownTiles.has(key)) ownTiles.set(key, readOwnTile(track));
  return ownTiles.get(key)!;
}

function installedTile({ ident, name, designer, screenshot, pitCount }: TrackCard): Tile {
  return {
    track: { source: "installed", ident },
    name,
    byline: [ident.startsWith(ADDON_PREFIX) && "Add-on", designer].filter(Boolean).join(" · "),
    picture: screenshot &&
      workspace.files!.url("file", { place: `track:${ident}`, path: screenshot }),
    hasPits: pitCount > 0,
  };
}

/** By the overlay and the scene as the draft has them, where a card knows only the saved scene. */
function withDraftPits(tile: Tile): Tile {
  const { track, name } = tile;
  const key = trackKey(track);
  const ident = workspace.identOf(key);
  const scene = workspace.draft.value.documents[idIn({ key, name }, "scene")];
  const items = [
    ...readOr(() => readOverlayItems(documents.overlay.value!.text, ident), []),
    ...scene ? readOr(() => readSceneItems(scene.text), []) : [],
  ];
  return { ...tile, hasPits: items.some(isPitItem) || (!scene && tile.hasPits) };
}

function searchable(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

function DropTile(): JSX.Element {
  return (
    <li class="home-drop">
      <Upload size={22} aria-hidden />
      <span>Drop a track folder, an add-on zip, an event pack or race results anywhere</span>
      <div class="row">
        <FileButton small icon={FolderOpen} folder onFiles={openPickedFiles}>Folder</FileButton>
        <FileButton small icon={PackageOpen} accept=".zip,.xml" onFiles={openPickedFiles}>
          Zip or file
        </FileButton>
      </div>
    </li>
  );
}

export function TrackList(): JSX.Element {
  const search = useSignal("");
  const filter = useSignal<typeof FILTERS[number]["value"]>("race");
  const { dropped } = workspace.contents.value;
  const own = useLoaded(
    () => Promise.all([DEMO, ...dropped].map(({ key }) => ownTile(workspace.refOf(key)))),
    [dropped],
  );
  const cards = useLoaded(() => workspace.files?.trackCards() ?? [], []);
  const installed = (cards.value ?? []).filter(({ isRace }) => isRace || filter.value !== "race");
  const tiles = [...own.value ?? [], ...installed.map(installedTile)].map(withDraftPits).filter((
    tile,
  ) =>
    (tile.hasPits || filter.value !== "pits") &&
    searchable(`${tile.name} ${tile.byline} ${"ident" in tile.track ? tile.track.ident : ""}`)
      .includes(searchable(search.value))
  );
  const error = cards.error ?? own.error;
  return (
    <section class="stack" aria-label="Tracks">
      <div class="row spread">
        <h2>Tracks</h2>
        {!!cards.value?.length && (
          <div class="row">
            <Segmented
              label="Show"
              hideLabel
              options={FILTERS}
              value={filter.value}
              onChange={(to) => filter.value = to}
            />
            <SearchField
              label="Search tracks"
              value={search.value}
              onInput={(to) => search.value = to}
            />
          </div>
        )}
      </div>
      {!!error && <Callout tone="error">{messageOf(error)}</Callout>}
      {workspace.installation.value?.roots.length === 0 && (
        <Callout>
          The game was not found in its usual places. Everything works with the demo track; for your
          own tracks, start Pitwall with <code>--game DIR</code> or drop them here.
        </Callout>
      )}
      {tiles.length === 0 && cards.value && own.value && (
        <p class="muted">No track matches. Try another search, or All.</p>
      )}
      <ul class="home-tiles">
        <DropTile />
        {tiles.map((tile) => <TrackTile key={trackKey(tile.track)} {...tile} />)}
      </ul>
    </section>
  );
}
