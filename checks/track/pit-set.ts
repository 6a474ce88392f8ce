// A track's pit items taken together.
import { sectionIndexAt } from "../../formats/policy/policy.ts";
import {
  allocatedSets,
  allowsCheat,
  setsAllowed,
  SETTINGS_FILE,
  UNLIMITED_SETS,
} from "../../formats/race-settings.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { compoundLabel, compoundWithId, isCheat } from "../../formats/tuning/compounds.ts";
import type { Compound } from "../../formats/tuning/kart-stats.ts";
import { along, distance, normalize, subtract, type Vec3 } from "../../lib/vec3.ts";
import { listInWords } from "../../lib/words.ts";
import { PICKUP_SPECS } from "../../sim/race/pickup.ts";
import { type CheckedRace, isPump, itemName } from "./race.ts";
import type { TrackRule } from "./rules.ts";
import { metres, type Placed, type TrackFinding, trackFinding } from "./source.ts";

/** The widest and the longest of the game's own karts. */
export const LARGEST_KART = { width: 1.12, length: 1.72 };

/** Any closer, and the widest kart cannot pass over one without touching the other. */
const CLOSEST = Math.floor(LARGEST_KART.width + 2 * PICKUP_SPECS["tyre-change"].reach);
const COMFORTABLE_GAP = 3;
/** Bounds the work when a file piles many items on one spot. */
const MOST_NEIGHBOURS = 8;

interface Located {
  placed: Placed;
  /** Where it ends up, as far as is known. */
  position: Vec3;
}

export function* crowdedPits(pits: readonly Located[], race: CheckedRace): Generator<TrackFinding> {
  const cells = new Map<string, Located[]>();
  for (const pit of pits) {
    const { position } = pit;
    const [east, up, north] = position.map((part) => Math.floor(part / CLOSEST));
    const near = [-1, 0, 1].flatMap((x) =>
      [-1, 0, 1].flatMap((y) =>
        [-1, 0, 1].flatMap((z) => cells.get(`${[east + x, up + y, north + z]}`) ?? [])
      )
    );
    const other = near.find((earlier) => distance(earlier.position, position) < CLOSEST);
    const key = `${[east, up, north]}`;
    cells.set(key, [...cells.get(key) ?? [], pit].slice(-MOST_NEIGHBOURS));
    if (other) yield crowdingFinding(pit, other, race);
  }
}

function crowdingFinding(
  { placed, position }: Located,
  other: Located,
  race: CheckedRace,
): TrackFinding {
  const gap = distance(position, other.position);
  const away = normalize(subtract(position, other.position), [1, 0, 0]);
  const [first, second] = [other.placed, placed].map(({ item }) => itemName(item, race));
  const apart = metres(gap);
  const message = first === second
    ? `This ${second} is ${apart} from another. A kart can touch both at once, so one is spare.`
    : `The ${first} and the ${second} are ${apart} apart. A kart can touch both, and then the driver cannot choose.`;
  const fix = placed.fix(`Move them ${COMFORTABLE_GAP} m apart`, {
    position: along(placed.item.position, away, COMFORTABLE_GAP - gap),
  });
  return placed.finding("pits-too-close", message, { position, fix });
}

/** `report` places a finding about the whole set. `lapLength` is known only with a driveline. */
export function* missingChoices(
  pits: readonly Placed[],
  race: CheckedRace,
  report: (rule: TrackRule, message: string) => TrackFinding,
  lapLength?: number,
): Generator<TrackFinding> {
  const { compounds } = race.stats;
  const offered = new Set(
    pits.filter(({ item }) => item.compound >= 1 && item.compound < FUEL_COMPOUND)
      .map(({ item }) => compoundWithId(compounds, item.compound)),
  );
  const missing: string[] = [];
  for (const [place, compound] of selectable(race).entries()) {
    const sets = setsAllowed(race.settings, place);
    if (offered.has(compound) || sets === 0) continue;
    const name = compoundLabel(compound).toLowerCase();
    if (sets > 0) {
      const message =
        `The race allots ${name} tyres, but no changer fits them, so they can be used only at the start.`;
      yield report("pits-lack-allocated", message);
    } else if (!isCheat(compound)) missing.push(`no ${name} changer`);
  }
  if (!pits.some(({ item }) => isPump(item))) {
    const dryLap = lapLength && lapOfEmptyTank(race, lapLength);
    if (!dryLap) missing.push("no fuel pump");
    else {
      const message =
        `There is no fuel pump, and a tank runs dry on lap ${dryLap} of ${race.settings.laps}. Players would finish at 5 m/s.`;
      yield report("pits-no-fuel", message);
    }
  }
  if (missing.length === 0) return;
  const lack = pits.length === 0 ? "no pits, so nobody can change tyres" : listInWords(missing);
  yield report("pits-incomplete", `The track has ${lack}.`);
}

function selectable({ stats }: CheckedRace): Compound[] {
  return stats.compounds.filter((compound) => compound.selectable);
}

function lapOfEmptyTank(
  { stats, settings, policy }: CheckedRace,
  lapLength: number,
): number | undefined {
  if (settings.fuelMode === "off") return;
  let litres = stats.fuel.capacity;
  for (let lap = 0; lap < settings.laps; lap++) {
    const { fuelMultiplier } = policy.sections[sectionIndexAt(policy, lap)];
    litres -= lapLength / 1000 * stats.fuel.consumption * fuelMultiplier;
    if (litres < 0) return lap + 1;
  }
}

export function* allocationFindings(race: CheckedRace): Generator<TrackFinding> {
  const { settings } = race;
  if (allowsCheat(settings, race.stats.compounds)) {
    const message =
      "The CHEAT tyre is allowed. Players start on it by default and it never slows, so it can beat every real plan. Ban it in the race settings.";
    yield trackFinding("cheat-allowed", message, { file: SETTINGS_FILE });
  }
  const sets = allocatedSets(settings, race.stats.compounds)
    .filter(({ compound }) => !isCheat(compound)).map(({ sets }) => sets);
  if (settings.wildcards === 0 && sets.length > 0 && sets.every((count) => count === 0)) {
    const message = "The race allots no tyres at all, so everyone starts on a set with 5% life.";
    yield trackFinding("allocation-empty", message, { file: SETTINGS_FILE });
  } else if (settings.wildcards > 0 && sets.some((count) => count !== UNLIMITED_SETS)) {
    const message =
      "Changers accept a wildcard without spending it, so the race's limits on sets do not bind.";
    yield trackFinding("allocation-wildcard", message, { file: SETTINGS_FILE });
  }
}
