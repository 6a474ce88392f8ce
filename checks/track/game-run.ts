// What the real game's log says of a track, as findings.
import type { Complaint, GameRun } from "../../formats/game-log.ts";
import { checkElements } from "../../formats/track/race-layout.ts";
import { descendants } from "../../formats/xml/tree.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { lineFinder } from "../../lib/text.ts";
import { counted } from "../../lib/words.ts";
import { anchorOf } from "../../sim/track/check-ring.ts";
import type { Course } from "../../sim/track/course.ts";
import { directionName } from "./grid.ts";
import type { TrackRule } from "./rules.ts";
import { type Source, type TrackFinding, trackFinding } from "./source.ts";

/** Said of the game's own tracks too, or of changers in the stock game. */
const ROUTINE = /tyre-change|requested sound effect|supplemented newline|deprecated texture/;

const STAGES = {
  starting: "before it came to the track",
  loading: "on loading the track",
  racing: "in the race",
  over: "after the race",
};

/** At the first value that the game quotes, in whichever of the track's files has it. */
function quoting(
  { track }: Course,
  scene: Source,
  { text }: Complaint,
  rule: TrackRule,
  message: string,
): TrackFinding | undefined {
  const quoted = [...text.matchAll(/['"]([^'"]+)['"]/g)].map(([, value]) =>
    value.replace(/\/node\.xml$/, "").split("/").at(-1)!
  );
  for (const value of quoted.filter((value) => value !== "" && value !== track.ident)) {
    const element = descendants(scene.root).find(({ name, attributes }) =>
      name === value || attributes.some((attribute) => attribute.value === value)
    );
    if (element) return scene.at(element, rule, message);
    const other = track.otherTexts.find((it) => it.text.includes(`"${value}"`));
    if (!other) continue;
    const line = lineFinder(other.text)(other.text.indexOf(`"${value}"`));
    return trackFinding(rule, message, { file: other.file, line });
  }
}

function atLastCheck(
  course: Course,
  scene: Source,
  { log: { lastCheck } }: GameRun,
  rule: TrackRule,
  outcome: string,
): TrackFinding {
  const check = course.checks[lastCheck?.check ?? -1];
  if (!check) return trackFinding(rule, outcome, { file: scene.file });
  const when = `${formatDecimal(lastCheck!.time, 1)} s into the race`;
  const message = `${outcome} The last check to fire was ${check.index}, ${when}.`;
  return scene.at(checkElements(scene.root)[check.index], rule, message, {
    position: course.driveline ? anchorOf(check, course.driveline) : undefined,
  });
}

/** `laps` is what a test asked for. A player may stop at any time, so on screen there is none. */
export function* runFindings(
  run: GameRun,
  course: Course,
  scene: Source,
  laps?: number,
): Generator<TrackFinding> {
  const { end, status, log } = run;
  const when = `${STAGES[log.stage]}${course.reverse ? ` ${directionName(course)}` : ""}`;
  if (end === "crashed" && log.fatal) {
    const message = `The game stopped ${when}: ${log.fatal.text}`;
    yield quoting(course, scene, log.fatal, "game-crashed", message) ??
      trackFinding("game-crashed", message, { file: scene.file });
  } else if (end === "crashed" || (end === "closed" && laps && log.stage === "starting")) {
    const how = /^\d+$/.test(status) ? `exited with status ${status}` : `crashed (${status})`;
    yield atLastCheck(course, scene, run, "game-crashed", `The game ${how} ${when}.`);
  } else if (end === "time-limit") {
    const outcome = `The game was stopped at the time limit, ${when}.`;
    yield atLastCheck(course, scene, run, "game-time-limit", outcome);
  } else if (end === "closed" && laps) {
    const outcome = `The game's own driver got ${log.laps} of ${counted(laps, "lap")} counted, ${
      directionName(course)
    }.`;
    yield atLastCheck(course, scene, run, "game-no-laps", outcome);
  }
  for (const complaint of log.complaints) {
    if (complaint === log.fatal || ROUTINE.test(complaint.text)) continue;
    const message = `The game says: ${complaint.text}`;
    const located = quoting(course, scene, complaint, "game-complains", message);
    // On screen it has much to say of its own graphics and menus.
    if (located || laps) {
      yield located ?? trackFinding("game-complains", message, { file: scene.file });
    }
  }
}
