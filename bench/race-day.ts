// Race day's time, and its chances against the winners of many other fields in the full simulation.
import { withWorkers } from "../cli/workers.ts";
import { spread, type Workers } from "../editor/jobs.ts";
import { runRaceDay, WANTED_MARGIN, widestMargin } from "../editor/run-race-day.ts";
import type { RaceDayQuestion } from "../editor/worker/strategy.ts";
import { NEUTRAL_SECTION } from "../formats/policy/policy.ts";
import { RULE } from "../formats/policy/vocabulary.ts";
import { writePolicy } from "../formats/policy/write.ts";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { sum } from "../lib/maths.ts";
import { type Chances, countPlaces } from "../sim/race-day/chances.ts";
import type { Lineup } from "../sim/race-day/contestants.ts";
import { DEFAULT_CROWD } from "../sim/race-day/field-race.ts";
import { AS_THE_COMPUTER } from "../sim/strategy/build-model.ts";
import { DEFAULT_DRIVER } from "../sim/strategy/setup.ts";
import { benchTrack, cpuSeconds, record } from "./measure.ts";
import { withSuggestedPits } from "./suggested-pits.ts";

/** 400 fields know a chance to within 5 points. */
const FIELDS = Number(Deno.env.get("PITWALL_FIELDS") ?? 400);
const PACE_CAR = { ...NEUTRAL_SECTION, startLap: 5, rules: RULE.paceCar, paceCarGap: 1 };

/** An installed track over 20 laps, or "pace-car". */
async function eventOf(name: string): Promise<Pick<RaceDayQuestion, "track" | "spec">> {
  if (name !== "pace-car") {
    const spec = { settings: { ...DEFAULT_RACE_SETTINGS, laps: 20 } };
    return { track: await withSuggestedPits(name), spec };
  }
  return {
    track: await loadTrack(await benchTrack("demo")),
    spec: {
      settings: { ...DEFAULT_RACE_SETTINGS, laps: 10 },
      policy: { file: "policy", text: writePolicy({ sections: [NEUTRAL_SECTION, PACE_CAR] }) },
    },
  };
}

/** As the page has it when its button is pressed. */
async function lineupFor(workers: Workers, question: RaceDayQuestion): Promise<Lineup> {
  const options = { thread: "strategy" };
  const { outlook } = await workers.run("plan", { ...question, afresh: false }, options);
  const inputs = outlook.contenders.map(({ plan }) => ({ ...question, plan }));
  const drives = await spread(workers, "drive", inputs);
  const { plans } = await workers.run("rank", { ...question, outlook, drives }, options);
  return await workers.run("lineup", { ...question, leaders: plans }, options);
}

function meanPlace(places: readonly number[]): number {
  return sum(places.map((share, place) => share * (place + 1))) / sum(places);
}

async function hold(name: string, workers: Workers, question: RaceDayQuestion): Promise<void> {
  const lineup = await lineupFor(workers, question);
  let chances!: Chances;
  const onChances = (soFar: Chances): void =>
    record(`${name}, margin after ${soFar.fullRaces} races`, 100 * widestMargin(soFar), "points");
  const seconds = await cpuSeconds(async () =>
    chances = await runRaceDay(workers, question, lineup, { onChances })
  );
  record(
    `${name}, half the CPU time of ${chances.fullRaces} full races and the quick ones`,
    seconds / 2,
    "s",
    { atMost: 20 },
  );
  record(`${name}, widest margin`, 100 * widestMargin(chances), "points", {
    atMost: 100 * WANTED_MARGIN,
  });
  const plans = lineup.contestants.map(({ alone }) => alone.plan);
  const inputs = Array.from({ length: FIELDS }, (_, field) => ({
    ...question,
    plans,
    lapTime: lineup.lapTime,
    seed: 1000 + field,
  }));
  const { laps } = question.spec.settings;
  const fields = (await spread(workers, "fieldRace", inputs))
    .map((grid) => ({ grid, times: grid.map(({ lapEnds }) => lapEnds[laps - 1] ?? Infinity) }));
  for (const [plan, places] of countPlaces(plans.length, fields).entries()) {
    const { win, places: expected } = chances.plans[plan];
    const [title, won] = [`${name}, plan ${plan + 1}`, places[0] / FIELDS];
    // The fields are a sample too, and have a 95% margin of their own.
    const allowed = 100 * Math.hypot(WANTED_MARGIN, 1.96 * Math.sqrt(win * (1 - win) / FIELDS));
    record(`${title}, chance to win`, 100 * win, "%");
    record(`${title}, won of ${FIELDS} fields`, 100 * won, "%");
    record(`${title}, difference`, 100 * Math.abs(win - won), "points", {
      atMost: Number(allowed.toFixed(1)),
    });
    record(`${title}, mean place expected`, meanPlace(expected), "");
    record(`${title}, mean place in the fields`, meanPlace(places), "");
  }
}

for (const name of Deno.args.length > 0 ? Deno.args : ["hacienda", "pace-car"]) {
  const driver = { driver: DEFAULT_DRIVER, factors: AS_THE_COMPUTER };
  const question = {
    ...await eventOf(name),
    ...driver,
    trackKey: name,
    crowd: DEFAULT_CROWD,
    own: null,
    seed: 1,
  };
  await withWorkers((workers) => hold(name, workers, question));
}
