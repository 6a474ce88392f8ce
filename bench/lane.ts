// `lane --auto` on every installed race track, and the stock game's karts racing past each lane.
// Name tracks to run only those, and add --no-races to leave the game out.
import { loadTrack } from "../formats/track/load-track.ts";
import { fitLane } from "../lane/fit.ts";
import { type LaneSuggestions, suggestLanes } from "../lane/suggest.ts";
import { addLane, readTexts } from "../lane/texts.ts";
import { laneInstances } from "../lane/track.ts";
import type { LaneSite } from "../lane/trial.ts";
import type { TrackFiles } from "../lib/files.ts";
import { buildCourse, racedCourses } from "../sim/track/course.ts";
import { benchTrack, cpuSeconds, RACE_TRACKS, record } from "./measure.ts";

interface Comparison {
  races: number;
  slower: number;
  finished: boolean;
  newComplaints: string[];
}

// The tests carry no types, and a computed address keeps them out of the type check.
const support = (path: string): string => new URL(`../tests/${path}`, import.meta.url).href;
const { compareRaces } = await import(support("support/four-karts.ts"));
const { savedAs } = await import(support("lane/site.ts"));

async function recordRaces(
  usual: TrackFiles,
  changed: TrackFiles,
  reverse: boolean,
): Promise<void> {
  const { races, slower, finished, newComplaints }: Comparison = await compareRaces(
    usual,
    changed,
    reverse,
  );
  const name = `${usual.ident} ${reverse ? "in reverse" : "forwards"}`;
  const way = `${slower < 0 ? "faster" : "slower"} over ${races} ${races > 1 ? "races" : "race"}`;
  record(`${name}, ${way}`, finished ? 100 * Math.abs(slower) : Infinity, "%", { atMost: 3 });
  for (const complaint of new Set(newComplaints)) {
    record(`${name}, “${complaint}”`, 1, "", { atMost: 0 });
  }
}

/** False if the track gets no lane. */
async function measure(files: TrackFiles): Promise<boolean> {
  let site!: LaneSite, found!: LaneSuggestions;
  const seconds = await cpuSeconds(async () => {
    const track = await loadTrack(files);
    site = { track, texts: await readTexts(files.folder, track.info) };
    found = suggestLanes(site, { most: 1 });
  });
  record(`${files.ident} loaded, ${found.reason ?? "lane proved"}`, seconds, "s", { atMost: 10 });
  if (found.reason) return false;
  const [{ lane }] = found.lanes;
  const course = buildCourse(site.track);
  const remake = (): unknown => fitLane(course, lane.plan) && laneInstances(lane);
  record(`${files.ident}, lane fitted and meshed`, 1000 * await cpuSeconds(remake, 41), "ms", {
    atMost: 50,
  });
  const changed = savedAs({ ...site, files }, addLane(site.texts, lane, course));
  for (const { reverse } of Deno.args.includes("--no-races") ? [] : racedCourses(site.track)) {
    await recordRaces(files, changed, reverse);
  }
  return true;
}

const named = Deno.args.filter((arg) => !arg.startsWith("--"));
let served = 0;
for (const ident of named.length > 0 ? named : RACE_TRACKS) {
  if (await measure(await benchTrack(ident))) served++;
}
record("tracks with a lane", served, "", named.length > 0 ? undefined : { atLeast: 18 });
