// The balancer on every race track with its suggested pits: 20 laps, and the tuning left as it is.
import { NORMAL_POLICY } from "../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import { readSceneItems } from "../formats/track/items.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { listCompounds } from "../formats/tuning/compounds.ts";
import { balance } from "../sim/balance/balance.ts";
import { DEFAULT_LEVERS, LEVERS } from "../sim/balance/changes.ts";
import { DEFAULT_GOAL } from "../sim/balance/goal.ts";
import { describeChange } from "../sim/balance/words.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { writePlan } from "../sim/strategy/plan.ts";
import { DEFAULT_DRIVER } from "../sim/strategy/setup.ts";
import { buildCourse } from "../sim/track/course.ts";
import { cpuSeconds, RACE_TRACKS, record } from "./measure.ts";
import { withSuggestedPits } from "./suggested-pits.ts";

const tuning = builtInTuning();
const compounds = listCompounds(tuning);
const levers = DEFAULT_LEVERS.filter((lever) => lever !== "life");
const idents = Deno.args.length > 0 ? Deno.args : RACE_TRACKS;
const times: number[] = [];
let [met, withoutFiles] = [0, 0];

for (const ident of idents) {
  const track = await withSuggestedPits(ident);
  const seconds = await cpuSeconds(() => {
    const result = balance({
      planner: new PitPlanner(buildCourse(track), readSceneItems(track.sceneText)),
      tuning,
      policy: NORMAL_POLICY,
      settings: { ...DEFAULT_RACE_SETTINGS, laps: 20 },
      driver: DEFAULT_DRIVER,
    }, { goal: DEFAULT_GOAL, levers });
    const { changes, strategies, after } = result;
    met += Number(result.met);
    withoutFiles += Number(result.met && changes.every(({ lever }) => !LEVERS[lever].file));
    console.log(`${ident}: ${result.met ? "met" : "NOT MET"}, ${(100 * after.gap).toFixed(2)}%`);
    console.log(`  ${changes.map((change) => describeChange(change, compounds)).join(". ")}`);
    console.log(`  ${strategies.map(({ plan }) => writePlan(plan, compounds)).join(" | ")}`);
  });
  console.log(`  ${seconds.toFixed(1)} s`);
  times.push(seconds);
}

times.sort((a, b) => a - b);
record("Tracks balanced", met, `of ${idents.length}`, { atLeast: Math.min(18, idents.length) });
record("Of those, with no file for the players", withoutFiles, "");
record("A proposal, median track", times[times.length >> 1], "s", { atMost: 10 });
record("A proposal, slowest track", times.at(-1)!, "s", { atMost: 10 });
