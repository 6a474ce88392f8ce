// Each test prints its errors, which are the figures in docs/accuracy.md.
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { DRIVING_STYLES } from "../../sim/driver/styles.ts";
import { driveLaps } from "../../sim/race/solo.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { installedTrack } from "../support/courses.ts";
import { januaryTuning } from "../support/mod-runs.ts";
import { sharedCsv, testWith } from "../support/needs.ts";
import { CHEAT } from "../support/race.ts";
import assert from "node:assert/strict";

const NEEDS = ["game", "shared"];

const percentOff = (ours, theirs) => 100 * (ours / theirs - 1);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const largest = (errors) => Math.max(...errors.map(Math.abs));
const groups = (rows, keyOf) => [...Map.groupBy(rows, keyOf).values()];

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

for (const ident of ["hacienda", "lighthouse", "scotland"]) {
  testWith(NEEDS, `every stint on ${ident} is within 3% in time and 10% in wear`, async () => {
    const [course, tuning] = [buildCourse(await installedTrack(ident)), januaryTuning()];
    const recorded = sharedCsv(`traces/laps/${ident}.csv`).filter((row) => row.start_offset === 0);
    const errors = groups(recorded, (row) => `${row.compound} ${row.fuel_on}`).map((rows) => {
      const { compound, fuel_on, ...theirs } = rows.at(-1);
      const settings = { laps: rows.length, fuelMode: fuel_on ? "on" : "off" };
      const laps = driveLaps({ course, tuning, settings, kart: { compound } });
      assert.equal(laps.length, rows.length);
      const ours = laps.at(-1);
      const { maxLifeTraction, maxLifeTurning } = compoundWithId(
        kartStats(tuning).compounds,
        compound,
      );
      return {
        time: percentOff(ours.endTime, sum(rows.map((row) => row.lap_time))),
        traction: percentOff(maxLifeTraction - ours.traction, maxLifeTraction - theirs.traction),
        turning: percentOff(maxLifeTurning - ours.turning, maxLifeTurning - theirs.turning),
      };
    });
    assert.equal(errors.length, 7);
    for (const [figure, limit] of Object.entries({ time: 3, traction: 10, turning: 10 })) {
      const sizes = errors.map((error) => Math.abs(error[figure]));
      console.log(
        `${figure}: median ${median(sizes).toFixed(1)}%, worst ${largest(sizes).toFixed(1)}%`,
      );
      assert.ok(largest(sizes) < limit, figure);
    }
  });
}

/** Whether a kart clips a wall turns on centimetres, so only the laps with the fewest crashes count. */
function typicalLap(laps) {
  const crashes = ({ wallHits, rescues }) => wallHits + rescues;
  const fewest = Math.min(...laps.map(crashes));
  return median(laps.filter((lap) => crashes(lap) === fewest).map(({ time }) => time));
}

testWith(
  NEEDS,
  "the typical lap of each of nine more tracks is within 4%, and 2% on average",
  async () => {
    const olivermath = sharedCsv("traces/laps/olivermath.csv")
      .filter((row) => row.compound === CHEAT && row.start_offset === 0)
      .map((row) => ({ ...row, track: "olivermath" }));
    const recorded = sharedCsv("traces/laps/cheat_other_tracks.csv").concat(olivermath);
    const errors = [];
    for (const [ident, rows] of Map.groupBy(recorded, (row) => row.track)) {
      const solo = { course: buildCourse(await installedTrack(ident)), tuning: januaryTuning() };
      const ours = groups(rows, (row) => row.seed).flatMap(({ 0: { seed }, length: laps }) =>
        driveLaps({ ...solo, seed, settings: { laps }, kart: { compound: CHEAT } })
      );
      assert.equal(ours.length, rows.length, ident);
      const theirs = rows.map((row) => ({ ...row, time: row.lap_time, wallHits: row.wall_hits }));
      const flying = ({ lap }) => lap > 1;
      errors.push(percentOff(typicalLap(ours.filter(flying)), typicalLap(theirs.filter(flying))));
      console.log(`${ident}: ${errors.at(-1).toFixed(1)}%`);
    }
    assert.equal(errors.length, 9);
    assert.ok(largest(errors) < 4);
    assert.ok(sum(errors.map(Math.abs)) / errors.length < 2);
  },
);

testWith(
  NEEDS,
  "every style finishes three laps of all 21 tracks, in both directions",
  async () => {
    const tuning = januaryTuning();
    const tally = new Map(Object.keys(DRIVING_STYLES).map((style) => [style, []]));
    for (const { track: ident, lap_length } of sharedCsv("game/track-figures.csv")) {
      const track = await installedTrack(ident);
      for (const reverse of track.info.allowsReverse ? [false, true] : [false]) {
        const course = buildCourse(track, { reverse });
        for (const [style, all] of tally) {
          const laps = driveLaps({ course, tuning, style, settings: { laps: 3 } });
          const what = `${ident}${reverse ? " in reverse" : ""}, ${style}`;
          assert.equal(laps.length, 3, what);
          // A lap that is driven twice has missed a check line.
          assert.ok(laps.every(({ distance }) => distance < 1.3 * lap_length), what);
          all.push(...laps);
        }
      }
    }
    for (const [style, laps] of tally) {
      const clean = laps.filter(({ wallHits, rescues }) => wallHits + rescues === 0).length;
      const rescued = laps.filter(({ rescues }) => rescues > 0).length;
      console.log(`${style}: ${laps.length} laps, ${clean} clean, ${rescued} with a rescue`);
      if (style !== "game") assert.ok(clean > 0.9 * laps.length, style);
    }
  },
);
