import assert from "node:assert/strict";
import { withSuggestedPits } from "../../bench/suggested-pits.ts";
import { resolveEvent } from "../../event/event.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { createDriver } from "../../sim/driver/driver.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { createRace } from "../../sim/race/race.ts";
import { driveAlone } from "../../sim/race/solo.ts";
import { ModelBuilder } from "../../sim/strategy/build-model.ts";
import { asDriven, drivenOutlook, rankDrives } from "../../sim/strategy/driven.ts";
import { fitRun } from "../../sim/strategy/fit-run.ts";
import { LegTimer } from "../../sim/strategy/leg-timer.ts";
import { plansAsCsv } from "../../sim/strategy/outlook-csv.ts";
import { outlookOf } from "../../sim/strategy/outlook.ts";
import { drivePlan, planDriver } from "../../sim/strategy/plan-driver.ts";
import { readPlan } from "../../sim/strategy/plan.ts";
import { predict } from "../../sim/strategy/predict.ts";
import { testWith } from "../support/needs.ts";
import { sampleTrackFiles } from "../support/sample-tracks.ts";
import { builderOf, demoPlanner, plannerOf } from "../support/strategy.ts";

let short;
const shortRace = async () => short ??= builderOf(await demoPlanner(), { laps: 4 });

Deno.test("plans are ranked by their drives, and every time is the drive's", async () => {
  const builder = await shortRace();
  const estimated = outlookOf(builder);
  const drives = estimated.contenders.map(({ plan }) => drivePlan(builder.setup, plan));
  // The favourite loses a minute on its last lap, and the second never finishes.
  drives[0].at(-1).endTime += 60;
  drives[1].pop();
  const { plans, driven, compounds, limitations } = rankDrives(builder, estimated, drives);
  const driveOf = ({ plan }) => drives[estimated.contenders.findIndex((one) => one.plan === plan)];
  assert.ok(driven);
  assert.equal(plans[0].time, Math.min(...drives.slice(2).map((laps) => laps[3].endTime)));
  for (const one of plans) {
    assert.deepEqual(one.laps.map(({ time }) => time), driveOf(one).map(({ time }) => time));
    assert.equal(one.gap, driveOf(one)[3].endTime - plans[0].time);
  }
  const gaps = drives.map((laps) => laps[3]?.endTime - plans[0].time);
  assert.ok(compounds.every(({ gap }) => gaps.includes(gap)));
  assert.match(limitations.at(-1).message, /could not finish 1 of the plans/);
});

Deno.test("a fitted driver's plans stay estimates", async () => {
  const { setup, measured } = await shortRace();
  assert.ok(!drivenOutlook(new ModelBuilder(setup, measured, { pace: 1.1, wear: 1 })).driven);
});

Deno.test("a drive that made other stops than planned shows those that it made", async () => {
  const builder = await shortRace();
  const [planned, late] = ["M, 1 S", "M, 2 S"].map((text) => readPlan(text, builder.compounds));
  const estimate = predict(new LegTimer(builder.build()), planned);
  const { stops, driven } = asDriven(builder, estimate, drivePlan(builder.setup, late));
  assert.deepEqual([stops.map(({ lap }) => lap), driven.asPlanned], [[2], false]);
});

Deno.test("wherever the changer is, stints, laps and CSV book each lap to the same tyres", async () => {
  const { course, lap } = await demoPlanner();
  const { lapLength } = course.driveline;
  const besideRoadAt = (share) => {
    let index = 0;
    while (Math.abs(lap.at(index).lapDistance - share * lapLength) > 3) index++;
    const { position: { x, y, z }, heading } = lap.at(index);
    return [x + 9 * Math.cos(heading), y + 1, z - 9 * Math.sin(heading)];
  };
  for (const [share, firstStint] of [[0.008, 2], [0.03, 1], [0.97, 2]]) {
    const changer = {
      kind: "tyre-change",
      compound: 2,
      stopTime: 1,
      position: besideRoadAt(share),
    };
    const planner = new PitPlanner(course, [changer]);
    const builder = builderOf(planner, { laps: 4 });
    const plan = readPlan("H, 2 S", builder.compounds);
    const estimate = predict(new LegTimer(builder.build()), plan);
    const driver = planDriver(plan, createDriver({ style: "smooth" }), planner, builder.stats);
    const entrants = [{ compound: 4, driver }];
    const race = createRace({ ...builder.setup, course, items: planner.items, entrants });
    const driven = asDriven(builder, estimate, driveAlone(race));
    const stints = [{ compound: 4, laps: firstStint }, { compound: 2, laps: 4 - firstStint }];
    const names = [0, 1, 2, 3].map((at) => at < firstStint ? "HARD" : "SOFT");
    assert.deepEqual(race.results()[0].stints, stints, `at ${share}`);
    for (const outcome of [estimate, driven]) {
      assert.deepEqual(outcome.stints, stints, `at ${share}`);
      const csv = plansAsCsv([outcome], builder.compounds);
      assert.deepEqual([...csv.matchAll(/^"H, 2 S",\d,(\w+)/gm)].map(([, name]) => name), names);
    }
  }
});

Deno.test("one slow lap anywhere in a log is set aside, and does not change the fit", async () => {
  const builder = await shortRace();
  const times = Array.from({ length: 10 }, (_, lap) => 45 + 0.3 * lap + 0.1 * (lap % 2));
  const fitOf = (laps) =>
    fitRun(builder, { startCompound: 3, laps: laps.map((time) => ({ time })) });
  const clean = fitOf(times);
  assert.deepEqual(clean.incidents, []);
  for (const lap of [2, 6, 10]) {
    const { incidents, factors } = fitOf(times.with(lap - 1, 58));
    assert.deepEqual(incidents, [lap]);
    assert.ok(Math.abs(factors.wear / clean.factors.wear - 1) < 0.13, `${factors.wear}`);
  }
});

testWith(["game"], "a pump and a changer whose routes overlap are taken in one visit", async () => {
  const settings = { ...DEFAULT_RACE_SETTINGS, laps: 10, reverse: true, fuelMode: "on" };
  const { course, items } = resolveEvent({ settings }, await withSuggestedPits("cocoa_temple"));
  const builder = builderOf(new PitPlanner(course, items), settings, { kartClass: "heavy" });
  const estimated = outlookOf(builder);
  const { plans } = drivenOutlook(builder, estimated);
  assert.ok(plans.every(({ driven }) => driven.asPlanned));
  assert.ok(plans[0].time <= drivePlan(builder.setup, estimated.plans[1].plan)[9].endTime);
});

testWith(["game", "shared"], "no typed plan on hacienda beats its compound's gap", async () => {
  const builder = builderOf(await plannerOf(sampleTrackFiles("hacienda")), { laps: 20 });
  const { plans: [best], compounds: [, medium, hard] } = outlookOf(builder);
  const gapOf = (text) =>
    predict(new LegTimer(builder.build()), readPlan(text, builder.compounds)).time - best.time;
  assert.ok(medium.gap <= gapOf("M, 6 M, 11 S, 14 S, 17 S") && medium.gap > 40);
  assert.ok(hard.gap <= gapOf("H, 11 S, 14 S, 17 S") && hard.gap > medium.gap);
});

testWith(
  ["game", "shared"],
  "the range of an erratic driver's estimate holds the drive",
  async () => {
    const planner = await plannerOf(sampleTrackFiles("olivermath"));
    const builder = builderOf(planner, { laps: 20 }, { style: "game" });
    const { plans, range: [least, most] } = drivenOutlook(builder);
    for (const { time, driven: { estimate } } of plans) {
      assert.ok(time > least * estimate && time < most * estimate, `${time} for ${estimate}`);
    }
  },
);
