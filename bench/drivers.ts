// Twenty computer karts on every race track in both directions, with items and suggested pits.
import { readSceneItems } from "../formats/track/items.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { sum } from "../lib/maths.ts";
import { failsAt, jumpsOf } from "../sim/field/jumps.ts";
import { buildCourse, type Course } from "../sim/track/course.ts";
import { fullFieldRace, type Mishaps, runForMishaps } from "./full-field.ts";
import { RACE_TRACKS, record } from "./measure.ts";
import { withSuggestedPits } from "./suggested-pits.ts";

const tuning = builtInTuning();

/** Those that the check of jumps does not name. */
function classesFor(course: Course): string[] {
  const jumps = jumpsOf(course);
  return [...tuning.classes.keys()].filter((kartClass) =>
    jumps.every((jump) => failsAt(course, jump, { tuning, difficulty: "best", kartClass }) === null)
  );
}

const races: Mishaps[] = [];
for (const ident of Deno.args.length > 0 ? Deno.args : RACE_TRACKS) {
  const track = await withSuggestedPits(ident);
  for (const reverse of [false, true]) {
    const course = buildCourse(track, { reverse });
    const classes = classesFor(course);
    const race = fullFieldRace(course, readSceneItems(track.sceneText), classes);
    const { unfinished, rescues, missedStops } = races[races.push(runForMishaps(race)) - 1];
    console.log(
      `     ${ident}${reverse ? " in reverse" : ""}, ${classes.length} classes: ` +
        `${unfinished} unfinished, ${rescues} rescues, ${missedStops} missed stops`,
    );
  }
}

const total = (name: keyof Mishaps): number => sum(races.map((race) => race[name]));
record("Karts that did not finish", total("unfinished"), "", { atMost: 0 });
record("Rescues that no hit caused", 50 * total("rescues") / total("kartLaps"), "in 50 kart-laps", {
  atMost: 1,
});
record("Stops missed", total("missedStops"), `of ${total("stops")}`, { atMost: 0 });
