import { INPUT } from "../../../formats/policy/vocabulary.ts";
import { clamp } from "../../../lib/maths.ts";
import { Aim } from "../../driver/aim.ts";
import type { Kart } from "../../kart/kart.ts";
import type { PitDriver } from "../../pits/pit-driver.ts";
import type { Race } from "../race.ts";

/** An item has been missed once the kart is this many metres past it. */
export const OVERSHOOT = 1;
/** After this many seconds, or this many metres from the item, it leaves it for the next lap. */
const GIVES_UP = { seconds: 20, metres: 30 };
/** In m/s, either way. */
const SHUNTING_SPEED = 4;
/** In shares of full lock: it backs up until the item is within the first, and again past the second. */
const LOCK = { goesOn: 0.6, backsUp: 1.1 };
/** So close to straight ahead, in metres, an item is taken without any steering. */
const IN_PATH = 0.4;
const STEERING_GAIN = 2;

/** Backs up for a changer or pump that the kart was pushed past, as a player would. */
export class SecondTry {
  readonly #aim = new Aim();
  #item: number | undefined;
  #deadline = 0;
  #backing = false;

  /** False, with the controls untouched, when there is nothing to go back for. */
  drive(kart: Kart, { clock }: Race, { nextItem, metresToGo, planner }: PitDriver): boolean {
    const overshot = metresToGo < -OVERSHOOT ? nextItem : undefined;
    if (overshot !== this.#item) this.#deadline = clock + GIVES_UP.seconds;
    this.#item = overshot;
    if (overshot === undefined || clock > this.#deadline || !canGoBack(kart)) return false;
    const position = planner.positions[overshot];
    if (position.distanceTo(kart.body.position) > GIVES_UP.metres) return false;
    this.#shunt(kart, this.#aim.at(kart, position));
    return true;
  }

  #shunt(kart: Kart, { ahead, right, curvature }: Aim): void {
    const { controls, speed } = kart;
    const steering = curvature / kart.curvature(SHUNTING_SPEED) || 0;
    const tooTight = Math.abs(steering) > (this.#backing ? LOCK.goesOn : LOCK.backsUp);
    const backing = this.#backing = ahead < 0 || (tooTight && Math.abs(right) > IN_PATH);
    controls.skid = controls.nitro = controls.rescue = false;
    controls.brake = backing ? speed > -SHUNTING_SPEED : speed > SHUNTING_SPEED + 1;
    controls.throttle = !backing && speed < SHUNTING_SPEED ? 1 : 0;
    // In reverse, the nose swings away from the side that is steered to.
    controls.steer = clamp(STEERING_GAIN * steering * (ahead < 0 ? 0 : Math.sign(speed)), -1, 1);
  }
}

function canGoBack({ rules, body, pit }: Kart): boolean {
  return body.animation === null && !pit.choosing && !rules.pace.limited &&
    (rules.forbiddenInputs & INPUT.brake) === 0;
}
