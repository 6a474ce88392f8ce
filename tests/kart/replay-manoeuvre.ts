// Drives a recorded manoeuvre from its controls alone, through the whole race step.
import { readTuning } from "../../formats/tuning/tuning.ts";
import { STOCK_MODELS } from "../../sim/kart/models.ts";
import { TICKS_PER_SECOND } from "../../sim/tick.ts";
import { flatCourse } from "../support/flat-course.ts";
import { sharedCsv, sharedText } from "../support/needs.ts";
import { changer, planeRace } from "../support/race.ts";

export const FUEL_MODES = ["off", "weightless", "on"];
export const PAD = {
  duration: 3.5,
  maxSpeedIncrease: 15,
  speedGain: 4.5,
  fadeOutTime: 3,
  minSpeed: -1,
  engineForce: 250,
};
const STRIPS = {
  offroad: { fromZ: 190, toZ: 290, surface: { maxSpeed: 0.5, slowdownTime: 2 } },
  zipper_pad: { fromZ: 190, toZ: 210, surface: { zipper: PAD } },
};
/** The recordings were made on the centre line. */
const CENTRED_GRID = {
  kartsPerRow: 1,
  forwardsDistance: 1.5,
  sidewardsDistance: 0,
  upwardsDistance: 0.1,
  overrides: [],
};
const GIFT_TIME = 8;

const tunings = new Map();

export function sampleTuning(name) {
  if (!tunings.has(name)) {
    tunings.set(name, readTuning(sharedText(`samples/characteristics/${name}.xml`)));
  }
  return tunings.get(name);
}

/** The grafted runs give Tux one of today's classes, in place of his own. */
function tuningFor(file) {
  const graft = file.match(/_(\w+?)_graft/)?.[1].split("_").at(-1);
  const january = sampleTuning("2026-01");
  if (!graft) return january;
  return { ...january, classes: new Map([["medium", sampleTuning("current").classes.get(graft)]]) };
}

function raceFor({ file, kart, compound, fuel_mode, policy, allocation, changers }) {
  const strip = Object.entries(STRIPS).find(([name]) => file.startsWith(name))?.[1];
  const [sets, wildcards] = allocation.split("; ");
  const race = planeRace({
    course: flatCourse(strip ? [strip] : [], { startGrid: CENTRED_GRID }),
    tuning: tuningFor(file),
    policy,
    settings: {
      fuelMode: FUEL_MODES[fuel_mode],
      allocation: sets.split(" ").map(Number),
      wildcards: Number(wildcards),
      allocationPenalties: file.includes("penalty"),
    },
    items: changers.split(" ; ").filter(Boolean)
      .map((text) => changer(...text.split(" ").map(Number), 0)),
    entrants: [{ compound, model: STOCK_MODELS.find(({ ident }) => ident === kart) }],
  });
  // There the game took the limit from the difficulty in the player's settings, not the race's.
  if (file.includes("saved_easy")) race.karts[0].stats.pitSpeedLimit *= 0.6;
  return race;
}

function setControls(kart, row) {
  Object.assign(kart.controls, {
    throttle: row.throttle,
    steer: row.steer,
    brake: row.brake === 1,
    skid: row.skid !== 0,
    nitro: row.nitro === 1,
    fire: row.fire === 1,
  });
  if (row.t !== GIFT_TIME) return;
  if (row.energy > 0) kart.nitro.amount = Math.round(row.energy);
  if (row.fire) Object.assign(kart.slot, { type: "zipper", count: 1 });
}

function recordHits(race) {
  const hits = [];
  race.listen(({ type, kart }) => {
    if (type !== "changer") return;
    const { tyres, pit, allocation, model, tank } = kart;
    hits.push({
      tick: race.tick,
      kart: model.ident,
      compound: tyres.compound.id,
      traction: tyres.traction,
      turning: tyres.turning,
      fuel: tank.litres,
      pitTicks: pit.ticks,
      wildcards: allocation.wildcards,
      allocation: allocation.sets.slice(1, 4).join(" "),
    });
  });
  return hits;
}

/** `rows` pairs each recorded row with our kart's state at the same moment. */
export function replayManoeuvre(entry) {
  const race = raceFor(entry);
  const [kart] = race.karts;
  const hits = recordHits(race);
  const rows = sharedCsv(`traces/manoeuvres/${entry.file}`).map((real) => {
    while (race.tick < Math.round(real.t * TICKS_PER_SECOND)) race.step();
    const { position: { x, z }, speed, heading } = kart.body;
    setControls(kart, real);
    race.step();
    const { tyres: { traction, turning }, tank, pit, cap } = kart;
    const ours = { x, z, speed, heading, traction, turning, cap, fuel: tank.litres };
    return { real, ours: { ...ours, pit_ticks: pit.ticks, selected: pit.selection } };
  });
  return { race, hits, rows };
}

export function speedError(rows) {
  const squares = rows.map(({ real, ours }) => (real.speed - ours.speed) ** 2);
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / rows.length);
}

/** As a share of the recorded distance. */
export function distanceError(rows) {
  const length = (side) =>
    rows.slice(1).reduce((sum, { [side]: { x, z } }, at) => {
      return sum + Math.hypot(x - rows[at][side].x, z - rows[at][side].z);
    }, 0);
  return Math.abs(length("ours") / length("real") - 1);
}
