import { clamp, radians } from "../../lib/maths.ts";
import type { KartLook } from "../../sim/telemetry/kart-look.ts";
import { Vector } from "../../sim/vector.ts";
import type { Stage } from "../stage.ts";

export type CameraMode = "chase" | "top-down";

// The chase camera's figures are the game's.
const CHASE = { fieldOfView: 80, near: 0.5, targetHeight: 0.5, minDistance: 2, mostReverse: -0.12 };
const LOOK_BACK = { distance: 2, height: 0.92 };
const LAG_SECONDS = { offset: 0.2, frame: 0.125, up: 0.41, overhead: 0.5 };
/** Whatever is more than `headroom` above the kart is cut away, so that roofs hide nothing. */
const TOP_DOWN = { fieldOfView: 50, height: 34, lead: 8, headroom: 4 };
/** A kart that moves this far in one frame was put there, and the camera should not swing. */
const JUMP = 25;
const SKY = new Vector(0, 1, 0);

function follow(seconds: number, lag: number): number {
  return 1 - Math.exp(-seconds / lag);
}

/** In a picture that is taller than wide, the angle holds across it, or no corner would be seen. */
function fitted(degrees: number, aspect: number): number {
  const half = Math.atan(Math.tan(radians(degrees) / 2) / Math.min(1, aspect));
  return 2 * half / radians(1);
}

/** Follows one kart. It keeps moving in every mode, so that a change of mode shows no swing. */
export class KartCamera {
  readonly #position = new Vector(Infinity, 0, 0);
  readonly #offset = new Vector();
  readonly #forward = new Vector();
  readonly #up = new Vector();
  readonly #lensUp = new Vector();
  readonly #heading = new Vector();
  readonly #scratch = new Vector();
  readonly #eye = new Vector();
  readonly #target = new Vector();
  readonly #aim: [number, number, number][] = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];

  advance(look: KartLook, frameSeconds: number): void {
    const seconds = this.#position.distanceTo(look.position) > JUMP ? Infinity : frameSeconds;
    const pace = clamp(look.pace, CHASE.mostReverse, 2);
    const distance = Math.max(CHASE.minDistance, (2.8 + 5.6 * pace) * Math.sqrt(0.2));
    const swing = Math.asin(clamp(look.skidAngle, -1, 1)) / 2;
    this.#scratch.set(-distance * Math.sin(swing), 0.85 + 0.4 * pace, -distance * Math.cos(swing));
    this.#position.copy(look.position);
    this.#offset.mix(this.#scratch, follow(seconds, LAG_SECONDS.offset));
    this.#forward.mix(look.forward, follow(seconds, LAG_SECONDS.frame)).normalize();
    this.#up.mix(look.up, follow(seconds, LAG_SECONDS.frame)).normalize();
    this.#lensUp.mix(look.up, follow(seconds, LAG_SECONDS.up)).normalize();
    this.#heading.mix(look.forward, follow(seconds, LAG_SECONDS.overhead)).flatten(SKY).normalize();
  }

  aim(stage: Stage, look: KartLook, mode: CameraMode): void {
    const overhead = mode === "top-down";
    if (overhead) this.#aimFromAbove();
    else this.#aimFromBehind(look);
    stage.camera.fov = fitted(
      overhead ? TOP_DOWN.fieldOfView : CHASE.fieldOfView,
      stage.camera.aspect,
    );
    stage.camera.near = overhead ? TOP_DOWN.height - TOP_DOWN.headroom : CHASE.near;
    stage.camera.updateProjectionMatrix();
    const up = overhead ? this.#heading : this.#lensUp;
    stage.aim(this.#tuple(0, this.#eye), this.#tuple(1, this.#target), this.#tuple(2, up));
  }

  #aimFromAbove(): void {
    this.#target.copy(this.#position).addScaled(this.#heading, TOP_DOWN.lead);
    this.#eye.copy(this.#target).addScaled(SKY, TOP_DOWN.height);
  }

  #aimFromBehind(look: KartLook): void {
    this.#target.copy(this.#position).addScaled(this.#up, CHASE.targetHeight);
    this.#eye.copy(this.#position);
    if (look.lookingBack) {
      this.#eye.addScaled(look.forward, LOOK_BACK.distance).addScaled(look.up, LOOK_BACK.height);
      return;
    }
    const right = this.#scratch.setCross(this.#up, this.#forward);
    this.#eye.addScaled(right, this.#offset.x).addScaled(this.#up, this.#offset.y)
      .addScaled(this.#forward, this.#offset.z);
  }

  #tuple(slot: number, { x, y, z }: Vector): [number, number, number] {
    const tuple = this.#aim[slot];
    tuple[0] = x;
    tuple[1] = y;
    tuple[2] = z;
    return tuple;
  }
}
