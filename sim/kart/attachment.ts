import { toTicks } from "../tick.ts";

export type AttachmentType =
  | "none"
  | "parachute"
  | "anchor"
  | "bomb"
  | "swatter"
  | "gum-shield"
  | "electro-shield";

/** The one thing that a kart carries or drags. A new one replaces the old. */
export class Attachment {
  type: AttachmentType = "none";
  /** Left to run. */
  ticks = 0;
  /** A gum shield that came from a mini-wish. */
  mini = false;
  /** A parachute falls off at this speed. */
  releaseSpeed = 0;
  /** The index of the kart that passed a bomb on, which cannot get it straight back. */
  passedBy = -1;
  /** A swatter strikes again once `ticks` is down to this. */
  readyAt = 0;

  get shields(): boolean {
    return this.type === "gum-shield" || this.type === "electro-shield";
  }

  set(type: AttachmentType, seconds: number): void {
    this.type = type;
    this.ticks = toTicks(seconds);
    this.mini = false;
    this.passedBy = -1;
  }
}
