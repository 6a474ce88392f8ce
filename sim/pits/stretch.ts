// Driving only the part of a lap that a pit route lies in.
import type { Kart } from "../kart/kart.ts";
import type { Race } from "../race/race.ts";
import { levelPose, type Pose } from "../track/pose.ts";
import type { LapLine } from "./lap-line.ts";
import type { PitRoute } from "./planner.ts";

/** Metres to get up to speed in, of which the first must be plain road. */
const RUN_UP = { length: 110, plain: 60 };

/** One kart on a stretch of the lap, measured along the road whatever the checks make of it. */
export class Run {
  readonly kart: Kart;
  progress = 0;

  constructor(readonly race: Race) {
    this.kart = race.karts[0];
  }

  get checkState(): string {
    const { completed, active } = this.kart.body.laps;
    return `${completed} ${active.join("")}`;
  }

  step(): void {
    const place = this.kart.body.place!;
    const before = place.distance;
    this.race.step();
    const { lapLength } = place.driveline;
    const moved = place.distance - before;
    this.progress += moved - lapLength * Math.round(moved / lapLength);
  }
}

/** A standing start just before a jump or a loop would end in a rescue, so it goes further back. */
export function runUpPose(lap: LapLine, { firstIndex }: PitRoute, metres = RUN_UP.length): Pose {
  const latest = lap.indexAfter(firstIndex, -Math.min(metres, lap.length / 3));
  const needed = lap.indexAfter(0, RUN_UP.plain);
  let start = latest;
  for (let index = latest + needed, plain = 0; index > latest - lap.points.length / 3; index--) {
    plain = lap.at(index).cell ? plain + 1 : 0;
    if (plain <= needed) continue;
    start = index;
    break;
  }
  const { position, heading } = lap.at(start);
  return levelPose(position.toVec3(), heading);
}
