import type { ReplayFrame } from "../../formats/replay.ts";
import { KartLook } from "./kart-look.ts";

/** A recording that is driven again beside the race, and touches nothing in it. */
export class Ghost {
  readonly look = new KartLook();
  visible = false;

  /** `ident` names the game's kart that it is drawn as. */
  constructor(readonly ident: string) {}

  /** It is hidden without a recording, and after the end of one. */
  show(frames: readonly ReplayFrame[] | undefined, time: number): void {
    this.visible = frames !== undefined && this.look.replay(frames, time);
  }
}
