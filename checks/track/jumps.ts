// A class that pads do nothing for can fall short of a jump, and a fast one overshoot from a cannon.
import type { Difficulty, Tuning } from "../../formats/tuning/tuning.ts";
import { capitalize, listInWords } from "../../lib/words.ts";
import { failsAt, type Jump, jumpsOf, NEW } from "../../sim/field/jumps.ts";
import type { Course } from "../../sim/track/course.ts";
import { placeOfQuad } from "./driveline.ts";
import { directionName } from "./grid.ts";
import { metres, type TrackFinding, trackFinding } from "./source.ts";

/** Of each course and tuning. They bound the work. */
const MOST = { jumps: 8, classes: 12 };

export function* jumpFindings(
  course: Course,
  tuning: Tuning,
  difficulty: Difficulty,
): Generator<TrackFinding> {
  const classes = [...tuning.classes.keys()].slice(0, MOST.classes);
  const longest = jumpsOf(course).sort((a, b) => b.length - a.length).slice(0, MOST.jumps);
  for (const jump of longest) {
    const lives = classes.map((kartClass) =>
      failsAt(course, jump, { tuning, difficulty, kartClass })
    );
    for (const life of new Set(lives)) {
      if (life === null) continue;
      const failing = classes.filter((_, at) => lives[at] === life);
      const who = failing.length === classes.length ? "All" : capitalize(listInWords(failing));
      yield findingAt(course, jump, who, life);
    }
  }
}

function findingAt(course: Course, jump: Jump, who: string, life: number): TrackFinding {
  const { node: { index, corners }, edge, length } = jump;
  const when = life === NEW
    ? "even with new tyres and a long run-up"
    : `once their tyres are down to ${life}%`;
  const what = `the ${metres(length)} jump at quad ${index} ${directionName(course)}`;
  return trackFinding("jump-fails", `${who} karts do not make ${what}, ${when}.`, {
    ...placeOfQuad(course.track, index),
    position: edge,
    outlines: [[...corners, corners[0]]],
  });
}
