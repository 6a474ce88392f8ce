import type { CourseCheck } from "../track/course-checks.ts";
import type { Course } from "../track/course.ts";
import type { DriveNode } from "../track/drive-node.ts";
import { LAP_CHECK_SHARE, LapCounter } from "../track/lap-counter.ts";
import { Place } from "../track/place.ts";
import type { Pose } from "../track/pose.ts";
import { Vector } from "../vector.ts";
import type { Body } from "./body.ts";

/** How far round the race a kart has come. The game measures this at the kart's nose. */
export class Progress {
  readonly place: Place | null;
  readonly laps: LapCounter;
  readonly nose = new Vector();
  raceDistance = 0;
  /** The last quad that it drove on, from which a rescue counts back. */
  lastRoad: DriveNode | null = null;
  /** The furthest race distance at which it was rescued, and how often it has failed to get on. */
  troubleDistance = -Infinity;
  troubleCount = 0;

  readonly #lastNose = new Vector();

  /** `home` is where a rescue leads on a track without a driveline. */
  constructor(course: Course, readonly home: Pose) {
    this.place = course.driveline && new Place(course.driveline);
    this.laps = new LapCounter(course.checks);
  }

  /** Follows the body's move of one tick. Returns a cannon that it has entered. */
  follow(body: Body): CourseCheck | null {
    const { laps, place } = this;
    const completed = laps.completed;
    this.#lastNose.copy(this.nose);
    this.jump(body);
    if (place !== null && place.onRoad && body.grounded) this.lastRoad = place.node;
    const cannon = laps.advance(this.#lastNose, this.nose, place);
    if (place && laps.completed !== completed) {
      this.raceDistance = laps.completed * place.driveline.lapLength;
      this.#measure(place);
    }
    return cannon;
  }

  /** Finds the body anew, without firing the checks in between. */
  jump(body: Body): void {
    this.nose.copy(body.position).addScaled(body.forward, body.chassis.length / 2);
    if (this.place) this.#measure(this.place.moveTo(this.nose));
  }

  skipToHere(): void {
    if (!this.place) return;
    this.laps.skipTo(this.place.driveline, this.place.node, this.nose);
    this.raceDistance = this.place.distance;
  }

  /** Takes the lap that is nearest to the last reading, unless a missed check has lost it. */
  #measure({ distance, driveline: { lapLength } }: Place): void {
    if (lapLength === 0) return;
    const laps = Math.round((this.raceDistance - distance) / lapLength);
    const lateLimit = this.laps.completed + (distance < LAP_CHECK_SHARE * lapLength ? 1 : 0);
    this.raceDistance = Math.min(laps, lateLimit) * lapLength + distance;
  }
}
