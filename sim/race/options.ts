import type { Odds } from "../../formats/odds/odds.ts";
import type { Policy } from "../../formats/policy/policy.ts";
import type { RaceSettings } from "../../formats/race-settings.ts";
import type { Tuning } from "../../formats/tuning/tuning.ts";
import type { KartModel, KartSetup } from "../kart/models.ts";
import type { Course } from "../track/course.ts";
import type { Pose } from "../track/pose.ts";
import type { RaceItem } from "./pickup.ts";
import type { Driver } from "./state.ts";

export interface Entrant extends KartSetup {
  driver?: Driver;
  /** Starts here, with a lap under way, instead of on the grid. */
  pose?: Pose;
  /** False passes through changers and pumps. So do the game's own drivers, but not in January. */
  takesChangers?: boolean;
}

export interface RaceOptions {
  course: Course;
  tuning: Tuning;
  /** In grid order. */
  entrants: readonly Entrant[];
  /** In the game's order: the overlay's, then the scene's. */
  items?: readonly RaceItem[];
  /** False leaves out boxes, bananas and nitro cans. Changers and pumps stay. */
  powerups?: boolean;
  /**
   * False keeps the track still, for figures that must not depend on when a kart comes by. Karts
   * then pass through moving and loose objects. Moving ground and attached items stay in place.
   */
  movingObjects?: boolean;
  policy?: Policy;
  odds?: Odds;
  /** The course decides the direction, whatever `reverse` says here. */
  settings?: Partial<RaceSettings>;
  seed?: number;
  /** False starts at "Go", without a start boost. */
  countdown?: boolean;
  /** Laps already behind everyone, for the policy and the lap count: 19 starts on lap 20. */
  startLap?: number;
  /** Nobody finishes. The settings' laps still decide the policy's grants. */
  endless?: boolean;
  /** The karts that a kart changer can hand out. The three stock ones by default. */
  models?: readonly KartModel[];
}
