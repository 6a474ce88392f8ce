// How the track page is set up at the moment. None of it is part of the event or its history.
import { computed, signal } from "@preact/signals";
import type { Finding } from "../../checks/finding.ts";
import type { TrackFinding } from "../../checks/track/source.ts";
import { preference } from "../../editor/browser-storage.ts";
import { eventOf } from "../../editor/event.ts";
import { findingsOf, isAbout } from "../../editor/track/findings.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import type { RaceLayer } from "../../editor/track/race-data.ts";
import { DEFAULT_COMPOUND, defaultStopTime, type NewItem } from "../../formats/track/item-edits.ts";
import { FUEL_COMPOUND, type ItemKind, type ItemOrigin } from "../../formats/track/items.ts";
import { isCheat } from "../../formats/tuning/compounds.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { workspace } from "../workspace.ts";

const { compounds } = eventOf(workspace);
const { trackReport } = findingsOf(workspace);
const { course, scenery } = trackOf(workspace);
const { items, select } = itemsOf(workspace);

/** An item that has no place yet. */
export interface ItemChoice {
  kind: ItemKind;
  compound: number;
}

export type Tool =
  | { does: "select" | "row" | "lane" | "drive" }
  | ({ does: "place" } & ItemChoice)
  | { does: "race-data"; layer: RaceLayer };

export const SELECT_TOOL: Tool = { does: "select" };

export const tool = signal<Tool>(SELECT_TOOL);

/** In seconds. */
export const newStopTimes = signal({
  tyres: defaultStopTime(DEFAULT_COMPOUND),
  fuel: defaultStopTime(FUEL_COMPOUND),
});

export function newItem({ kind, compound }: ItemChoice, position: Vec3): NewItem & ItemChoice {
  const { tyres, fuel } = newStopTimes.peek();
  return { kind, compound, position, stopTime: compound === FUEL_COMPOUND ? fuel : tyres };
}

/** The compounds that players can pick and a fuel pump, which are also what a pit row holds. */
export const pitChoices = computed((): ItemChoice[] =>
  [
    ...compounds.value.filter((one) => one.selectable && !isCheat(one)).map(({ id }) => id),
    FUEL_COMPOUND,
  ]
    .map((compound) => ({ kind: "tyre-change", compound }))
);

export const LAYERS = {
  driveline: { label: "Driveline" },
  checks: { label: "Check lines" },
  grid: { label: "Start grids (reverse in orange)" },
  reach: { label: "Pick-up reach", help: "For the middle of Tux's kart." },
  walls: { label: "Invisible walls" },
  surfaces: { label: "Surfaces" },
  cutAway: { label: "Cut away roofs", help: "In the top view, over the nearest road." },
} as const;

export type Layer = keyof typeof LAYERS;

export const shownLayers = preference<readonly Layer[]>("track-layers", [
  "driveline",
  "checks",
  "grid",
  "reach",
]);

export function toggleLayer(layer: Layer): void {
  const others = shownLayers.peek().filter((shown) => shown !== layer);
  shownLayers.value = others.length < shownLayers.peek().length ? others : [...others, layer];
}

/** What the camera was last asked to show. */
export const lookRequest = signal<{ points: readonly Vec3[]; keepZoom?: boolean } | null>(null);

export function lookAt(points: readonly Vec3[]): void {
  lookRequest.value = { points };
}

/** Points that take in the road, or without a driveline the items, or else the main model. */
export function wholeTrack(): Vec3[] {
  const { quadGraph, instances = [] } = scenery.peek() ?? {};
  if (quadGraph) return quadGraph.quads.flatMap(({ corners }) => corners);
  const places = items.peek().map(({ landing }) => landing.position);
  if (places.length > 1) return places;
  const bounds = instances[0]?.levels[0].model.bounds;
  return bounds ? [bounds.min, bounds.max] : [[0, 0, 0]];
}

export const sideTab = signal<"items" | "assistant" | "file" | "publish">("items");

// These tools have their controls there.
tool.subscribe(({ does }) => ["lane", "race-data"].includes(does) && (sideTab.value = "items"));

export type DrawerTab = "problems" | "source" | "changes";

/** Null while the bottom panel is closed. */
export const drawerTab = signal<DrawerTab | null>(null);

export const sourceFile = signal<ItemOrigin>("scene");

export const sourcePlace = signal<Pick<Finding, "line" | "range"> | null>(null);

export function showInSource(
  file: ItemOrigin,
  { line, range }: Pick<Finding, "line" | "range">,
): void {
  sourceFile.value = file;
  sourcePlace.value = { line, range };
  drawerTab.value = "source";
}

/** The places on the track that a finding is about. */
export function placesOf({ position, outlines = [], check = -1 }: TrackFinding): Vec3[] {
  return [
    ...position ? [position] : [],
    ...outlines.flat(),
    ...course.peek()?.checks[check]?.wall?.corners ?? [],
  ];
}

const lastShown = signal<TrackFinding | null>(null);

/** Those whose outlines are drawn: the one last shown, and every missed check line. */
export const drawnFindings = computed(() =>
  (trackReport.value?.findings ?? []).filter((one) =>
    one === lastShown.value || one.check !== undefined
  )
);

export function showOnTrack(finding: TrackFinding): void {
  lastShown.value = finding;
  const subjects = items.peek().filter((item) => isAbout(finding, item));
  select(subjects);
  lookAt(placesOf(finding).concat(subjects.map(({ landing }) => landing.position)));
}

/** What the pit assistant wants drawn on the track. */
export interface PitDrawings {
  paths: { points: readonly Vec3[]; compound: number; failed: boolean }[];
  /** Items of a suggestion that has not been accepted. */
  previews: { position: Vec3; compound: number }[];
}

export const NO_DRAWINGS: PitDrawings = { paths: [], previews: [] };

export const pitDrawings = signal(NO_DRAWINGS);
