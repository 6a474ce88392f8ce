import type { RaceSettings } from "../../formats/race-settings.ts";
import type { KartRules } from "../policy/engine.ts";
import type { Random } from "../random.ts";
import type { Course } from "../track/course.ts";
import type { Pose } from "../track/pose.ts";
import type { KartEvent } from "./events.ts";
import type { Garage } from "./garage.ts";
import type { KartModel } from "./models.ts";

/** How one kart starts. */
export interface KartSetup {
  /** The model's ident by default. */
  name?: string;
  /** Tux by default. `modelOfClass` gives one for any class. */
  model?: KartModel;
  /** From 0, the default, to 48. */
  handicap?: number;
  /** 3 by default, which is medium. 0 picks one at random, as in the game's menu. */
  compound?: number;
  /** Life left, in percent. New by default. */
  tractionPercent?: number;
  turningPercent?: number;
  /** In litres. A full tank by default. */
  fuel?: number;
}

/** What the race gives each of its karts. */
export interface KartContext {
  index: number;
  garage: Garage;
  settings: RaceSettings;
  course: Course;
  pose: Pose;
  rules: KartRules;
  random: Random;
  report: (event: KartEvent) => void;
}
