import type { Controls } from "../../sim/kart/controls.ts";
import { preferences } from "../preferences.ts";
import { ACTION_NAMES, type Command, isCommand, type KartAction, keySetOf } from "./actions.ts";
import { addGamepad, asksForPause } from "./gamepad.ts";
import { HeldActions } from "./held-actions.ts";

/** Keyboard, gamepads and touch, turned into the controls of one or two karts. */
export class PlayerInput {
  /** One player drives with both key sets and any pad. Two get a set and a pad each. */
  players = 1;
  readonly held = [new HeldActions(), new HeldActions()];
  /** From -1 to 1, while a finger is on the steering strip. */
  touchSteer = 0;
  /** Two thumbs cannot hold the throttle as well, so after a touch it stays down unless braking. */
  touched = false;

  #keysDown = new Map<string, { action: KartAction; held: HeldActions }>();
  #pads: readonly (Gamepad | null)[] = [];
  #pauseWasDown = false;

  constructor(private readonly onCommand: (command: Command) => void) {}

  /** Says whether the key does anything. With `commandsOnly`, the kart's keys do not. */
  keyDown(code: string, isRepeat = false, commandsOnly = false): boolean {
    const { keys } = preferences.peek();
    const action = ACTION_NAMES.find((name) => keys[name].includes(code));
    if (action === undefined) return false;
    if (isCommand(action)) {
      if (!isRepeat) this.onCommand(action);
      return true;
    }
    if (commandsOnly) return false;
    if (!this.#keysDown.has(code)) {
      const isSecond = keys[action].indexOf(code) === keySetOf(1, this.players);
      const held = this.held[Number(isSecond)];
      held.press(action);
      this.touched = false;
      this.#keysDown.set(code, { action, held });
    }
    return true;
  }

  keyUp(code: string): void {
    const down = this.#keysDown.get(code);
    down?.held.release(down.action);
    this.#keysDown.delete(code);
  }

  /** For when the page stops hearing keys, and would miss their release. */
  releaseAll(): void {
    this.#keysDown.clear();
    this.touchSteer = 0;
    this.touched = false;
    for (const held of this.held) held.releaseAll();
  }

  /** Once a frame, with `navigator.getGamepads()`. */
  pollGamepads(pads: readonly (Gamepad | null)[]): void {
    this.#pads = pads;
    const pauseIsDown = pads.some(asksForPause);
    if (pauseIsDown && !this.#pauseWasDown) this.onCommand("pause");
    this.#pauseWasDown = pauseIsDown;
  }

  writeTo(player: number, controls: Controls): void {
    this.held[player].writeTo(controls);
    if (player === 0 && this.touched) {
      controls.steer ||= this.touchSteer;
      controls.throttle = controls.brake ? 0 : 1;
    }
    let connected = 0;
    for (const pad of this.#pads) {
      if (pad && connected++ % this.players === player) addGamepad(pad, controls);
    }
  }
}
