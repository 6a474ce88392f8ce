// Chooses the changer for each compound and the pump, and groups those that lie together.
import { existsInRaces, FUEL_COMPOUND, isPitItem } from "../../formats/track/items.ts";
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { clamp } from "../../lib/maths.ts";
import type { PitPlanner } from "../pits/planner.ts";
import { locate } from "../track/place.ts";
import { racingCompounds } from "./setup.ts";

/** Items this close along the road, in metres, are taken in one visit. */
const SAME_SITE = 90;
/** A site on the line itself would make a leg of no length. */
const OFF_THE_LINE = 0.001;

export interface PitSite {
  /** Of its first item, as a share of the lap on which a kart turns off for it. */
  at: number;
  /** The item that gives each compound, with the pump as `FUEL_COMPOUND`, in the road's order. */
  items: Map<number, number>;
}

export interface PitLayout {
  sites: PitSite[];
  /** Compounds, or the pump, that are on the track but that the driver cannot use. */
  unusable: number[];
}

interface Candidate {
  item: number;
  compound: number;
  distance: number;
}

function candidatesOf(planner: PitPlanner, stats: KartStats, wantsFuel: boolean): Candidate[] {
  const racing = racingCompounds(stats);
  return planner.items.flatMap((read, item) => {
    const { compound: id = 0, kind, ctf = false } = read;
    if (!isPitItem(read) || !existsInRaces({ kind, ctf }) || id < 1 || id > FUEL_COMPOUND) {
      return [];
    }
    const tyre = compoundWithId(stats.compounds, id);
    if (id === FUEL_COMPOUND ? !wantsFuel : !racing.includes(tyre)) return [];
    const { distance } = locate(planner.course.driveline!, planner.positions[item].toVec3());
    return { item, compound: id === FUEL_COMPOUND ? id : tyre.id, distance };
  }).sort((a, b) => a.distance - b.distance);
}

/** `isOneTrip` joins items that are further apart, but cannot be taken by two separate trips. */
function groupsOf(
  candidates: readonly Candidate[],
  lapLength: number,
  isOneTrip: (first: Candidate, second: Candidate) => boolean = () => false,
): Candidate[][] {
  const together = (first: Candidate, second: Candidate): boolean =>
    (second.distance - first.distance + lapLength) % lapLength < SAME_SITE ||
    isOneTrip(first, second);
  const groups: Candidate[][] = [];
  for (const [index, candidate] of candidates.entries()) {
    if (index > 0 && together(candidates[index - 1], candidate)) groups.at(-1)!.push(candidate);
    else groups.push([candidate]);
  }
  const spansLine = groups.length > 1 && together(candidates.at(-1)!, candidates[0]);
  if (spansLine) groups.at(-1)!.push(...groups.shift()!);
  return groups;
}

function siteOf(planner: PitPlanner, group: readonly Candidate[]): PitSite {
  const { lapLength } = planner.course.driveline!;
  const [{ item, distance }] = group;
  const turnsOffBeforeLine = planner.trips([item])![0].leavesAt - distance > lapLength / 2;
  return {
    at: clamp(turnsOffBeforeLine ? 1 : distance / lapLength, OFF_THE_LINE, 1 - OFF_THE_LINE),
    items: new Map(group.map(({ compound, item }) => [compound, item])),
  };
}

/** Where several items give the same, one at the best-stocked site with the shortest stop wins. */
export function findPitSites(planner: PitPlanner, stats: KartStats, wantsFuel: boolean): PitLayout {
  const { lapLength } = planner.course.driveline!;
  const candidates = candidatesOf(planner, stats, wantsFuel);
  const variety = (group: Candidate[]): number =>
    new Set(group.map(({ compound }) => compound)).size;
  const stopTime = ({ item }: Candidate): number => planner.items[item].stopTime ?? 0;
  const chosen = new Map<number, Candidate>();
  for (const group of groupsOf(candidates, lapLength).sort((a, b) => variety(b) - variety(a))) {
    for (const candidate of group.toSorted((a, b) => stopTime(a) - stopTime(b))) {
      if (chosen.has(candidate.compound)) continue;
      const route = planner.route([candidate.item]);
      if (typeof route !== "string" && route.keepsLap) chosen.set(candidate.compound, candidate);
    }
  }
  const used = candidates.filter((candidate) => chosen.get(candidate.compound) === candidate);
  const isOneTrip = (first: Candidate, second: Candidate): boolean =>
    (second.distance - first.distance + lapLength) % lapLength < lapLength / 2 &&
    planner.trips([first.item, second.item])?.length === 1;
  return {
    sites: groupsOf(used, lapLength, isOneTrip).map((group) => siteOf(planner, group))
      .sort((a, b) => a.at - b.at),
    unusable: [...new Set(candidates.map(({ compound }) => compound))].filter((id) =>
      !chosen.has(id)
    ),
  };
}

export function hasPump(sites: readonly PitSite[]): boolean {
  return sites.some(({ items }) => items.has(FUEL_COMPOUND));
}
