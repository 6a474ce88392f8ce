import type { Controls } from "../../sim/kart/controls.ts";

/** The game's buttons 0 to 5, then the triggers, Start and the cross of a standard pad. */
const BUTTONS = {
  fire: 0,
  nitro: 1,
  skid: 2,
  rescue: 3,
  lookBack: 4,
  pause: 5,
  brake: 6,
  throttle: 7,
  start: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
} as const;

const DEAD_ZONE = 0.15;
/** A stick held hard to one side sags, which must not brake. */
const STICK_BRAKES_FROM = 0.6;

export const GAMEPAD_HELP =
  "Left stick to steer. Triggers, or the stick, for the pedals. A item, B nitro, X skid, Y rescue, " +
  "left bumper to look back, right bumper or Start to pause.";

function pressure(pad: Gamepad, button: number): number {
  return pad.buttons[button]?.value ?? 0;
}

function isDown(pad: Gamepad, button: number): boolean {
  return pad.buttons[button]?.pressed ?? false;
}

function axis(pad: Gamepad, index: number): number {
  const value = pad.axes[index] ?? 0;
  return Math.sign(value) * Math.max(0, Math.abs(value) - DEAD_ZONE) / (1 - DEAD_ZONE);
}

/** Adds what the pad does to what the keys have already written. */
export function addGamepad(pad: Gamepad, controls: Controls): void {
  const pulledBack = axis(pad, 1);
  controls.steer ||= axis(pad, 0) || pressure(pad, BUTTONS.right) - pressure(pad, BUTTONS.left);
  controls.throttle = Math.max(
    controls.throttle,
    -pulledBack,
    pressure(pad, BUTTONS.throttle),
    pressure(pad, BUTTONS.up),
  );
  controls.brake ||= pulledBack > STICK_BRAKES_FROM || isDown(pad, BUTTONS.brake) ||
    isDown(pad, BUTTONS.down);
  controls.fire ||= isDown(pad, BUTTONS.fire);
  controls.nitro ||= isDown(pad, BUTTONS.nitro);
  controls.skid ||= isDown(pad, BUTTONS.skid);
  controls.rescue ||= isDown(pad, BUTTONS.rescue);
  controls.lookBack ||= isDown(pad, BUTTONS.lookBack);
}

export function asksForPause(pad: Gamepad | null): boolean {
  return pad !== null && (isDown(pad, BUTTONS.pause) || isDown(pad, BUTTONS.start));
}
