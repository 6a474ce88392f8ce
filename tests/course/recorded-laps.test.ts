// Each test prints its errors, which are the figures in docs/accuracy.md.
import assert from "node:assert/strict";
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import { DRIVING_STYLES } from "../../sim/driver/styles.ts";
import { driveLaps } from "../../sim/race/solo.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { installedTrack } from "../support/courses.ts";
import { sharedCsv, sharedText, testWith } from "../support/needs.ts";
import { CHEAT } from "../support/race.ts";

const NEEDS = ["game", "shared"];

const januaryTuning = () => readTuning(sharedText("samples/characteristics/2026-01.xml"));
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

testWith(
  NEEDS,
  "the median lap on nine more tracks is within 5% of one of the game's runs",
  async () => {
    const olivermath = sharedCsv("traces/laps/olivermath.csv")
      .filter((row) => row.compound === CHEAT && row.start_offset === 0)
      .map((row) => ({ ...row, track: "olivermath" }));
    const tracks = groups(
      sharedCsv("traces/laps/cheat_other_tracks.csv").concat(olivermath),
      (row) => row.track,
    );
    assert.equal(tracks.length, 9);
    for (const rows of tracks) {
      const runs = groups(rows, (row) => row.seed).map((run) => run.map((row) => row.lap_time));
      const laps = driveLaps({
        course: buildCourse(await installedTrack(rows[0].track)),
        tuning: januaryTuning(),
        settings: { laps: runs[0].length },
        kart: { compound: CHEAT },
      });
      const ours = median(laps.map((lap) => lap.time));
      const errors = runs.map((run) => percentOff(ours, median(run)));
      console.log(`${rows[0].track}: ${errors.map((error) => `${error.toFixed(1)}%`).join(", ")}`);
      assert.ok(errors.some((error) => Math.abs(error) < 5), rows[0].track);
    }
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
