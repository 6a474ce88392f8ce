// Where the check lines stand along the lap, and the sectors between them.
import { along } from "../../lib/vec3.ts";
import type { Kart } from "../kart/kart.ts";
import { anchorOf } from "../track/check-ring.ts";
import type { CourseCheck } from "../track/course-checks.ts";
import type { Course } from "../track/course.ts";
import type { DriveNode } from "../track/drive-node.ts";
import type { Driveline } from "../track/driveline.ts";
import { NOSE_HEIGHT } from "../track/lap-counter.ts";
import { locate } from "../track/place.ts";
import { Vector } from "../vector.ts";
import { type LapTrace, timeAtDistance } from "./lap-recorder.ts";

/** Of the lap. Check lines that stand closer together make one sector. */
const SHORTEST_SECTOR = 0.06;
/** In metres. A line that crosses the road at a slant is passed this much later at one end. */
const PASSED_BY = 40;
const HALVINGS = 12;

/** Metres from the start line at which the main road's middle goes through a check line. */
function crossingDistance({ wall }: CourseCheck, { mainLoop }: Driveline): number | undefined {
  const nose = ({ entry, normal }: DriveNode): Vector =>
    Vector.from(along(entry, normal, NOSE_HEIGHT));
  for (const [at, node] of wall ? mainLoop.entries() : []) {
    const [from, to] = [nose(node), nose(mainLoop[(at + 1) % mainLoop.length])];
    if (!wall!.isCrossed(from, to)) continue;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = new Vector().copy(from).mix(to, 0.5);
      (wall!.isCrossed(from, middle) ? to : from).copy(middle);
    }
    return node.distance + node.along(to);
  }
}

export class Sectors {
  /** In metres from the start line. The last is the lap's length. */
  readonly ends: number[] = [];
  /** By check. Cannons have no part in counting laps. */
  readonly #distances: number[] = [];

  constructor({ checks, driveline }: Course) {
    if (!driveline) return;
    const { lapLength } = driveline;
    const crossings = checks.map((check) => crossingDistance(check, driveline));
    this.#distances = checks.map((check, index) => {
      if (check.flight) return -Infinity;
      if (check.source.kind === "lap") return Infinity;
      return crossings[index] ?? locate(driveline, anchorOf(check, driveline)).distance;
    });
    const shortest = SHORTEST_SECTOR * lapLength;
    for (const end of this.#distances.filter((_, at) => crossings[at]).sort((a, b) => a - b)) {
      if (end > (this.ends.at(-1) ?? 0) + shortest && end < lapLength - shortest) {
        this.ends.push(end);
      }
    }
    this.ends.push(lapLength);
  }

  /** The seconds of each sector that the lap has finished. Null for one that it began inside. */
  timesOf(trace: LapTrace): (number | null)[] {
    const { samples, record } = trace;
    if (samples.length === 0) return [];
    const reached = this.ends.slice(0, -1).filter((end) => end <= samples.at(-1)!.distance);
    const splits = reached.map((end) => timeAtDistance(trace, end));
    if (record) splits.push(record.time);
    return splits.map((split, at) =>
      samples[0].distance > (this.ends[at - 1] ?? PASSED_BY) ? null : split - (splits[at - 1] ?? 0)
    );
  }

  /** The kart has left behind every check that it could fire, so its lap cannot count. */
  isMissedBy({ body }: Kart): boolean {
    const distance = body.raceDistance - body.laps.completed * this.ends.at(-1)!;
    const waiting = this.#distances.filter((at, check) => body.laps.active[check] && at >= 0);
    return waiting.length > 0 && waiting.every((at) => at + PASSED_BY < distance);
  }
}
