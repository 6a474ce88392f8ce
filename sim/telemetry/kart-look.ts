import type { ReplayFrame } from "../../formats/replay.ts";
import { compoundColour, type CompoundInfo } from "../../formats/tuning/compounds.ts";
import { clamp, indexAt, lerp } from "../../lib/maths.ts";
import type { AttachmentType } from "../kart/attachment.ts";
import type { Kart } from "../kart/kart.ts";
import { RIDE_HEIGHT } from "../motion/chassis.ts";
import { Vector } from "../vector.ts";

/** Ghosts have no tuning, and pace only scales what is drawn. */
const TYPICAL_TOP_SPEED = 26;
const between = new Vector();

/** All that can be seen or heard of a kart, at a moment that may fall between two ticks. */
export class KartLook {
  readonly position = new Vector();
  /** Where it really points. It is drawn turned from this by `skidAngle`. */
  readonly forward = new Vector(0, 0, 1);
  readonly up = new Vector(0, 1, 0);
  skidAngle = 0;
  hop = 0;
  /** Metres of air under the wheels. */
  clearance = 0;
  speed = 0;
  /** The speed as a share of the kart's unboosted top speed. */
  pace = 0;
  steer = 0;
  skidding = false;
  sparkLevel = 0;
  nitroFlame = false;
  zipperFlame = false;
  /** From 0 on road or in the air to 1 on ground that stops the kart. */
  roughness = 0;
  /** From 0 to 1 through an explosion, and otherwise 0. */
  thrown = 0;
  squashed = false;
  lookingBack = false;
  attachment: AttachmentType = "none";
  tyreColour = "gray";

  readonly #before = { position: new Vector(), forward: new Vector(), up: new Vector(), angle: 0 };
  #compound: CompoundInfo | null = null;

  /** Call before a tick, so that `follow` can blend across it. */
  remember({ body, skid }: Kart): void {
    this.#before.position.copy(body.position);
    this.#before.forward.copy(body.forward);
    this.#before.up.copy(body.up);
    this.#before.angle = skid.visualAngle;
  }

  /** Shows the kart `share` of the way through the last tick. */
  follow(kart: Kart, share: number): void {
    const { body, skid, boosts, tyres } = kart;
    this.position.copy(this.#before.position).mix(body.position, share);
    this.forward.copy(this.#before.forward).mix(body.forward, share).normalize();
    this.up.copy(this.#before.up).mix(body.up, share).normalize();
    this.skidAngle = lerp(this.#before.angle, skid.visualAngle, share);
    this.hop = skid.hopHeight;
    this.clearance = kart.grounded ? 0 : Math.max(0, body.altitude - RIDE_HEIGHT);
    this.speed = kart.speed;
    this.pace = kart.speed / kart.stats.engine.maxSpeed || 0;
    this.steer = kart.steer;
    this.skidding = skid.state === "skidding";
    this.sparkLevel = skid.level;
    this.nitroFlame = kart.nitro.burning;
    this.zipperFlame = boosts.force > 0 && !boosts.nitro.full && !kart.limited;
    this.roughness = kart.grounded ? clamp(1 - (body.surface?.maxSpeed ?? 1), 0, 1) : 0;
    this.thrown = kart.stunTicks > 0 ? 1 - kart.stunTicks / kart.stunLength : 0;
    this.squashed = kart.squashed;
    this.lookingBack = kart.controls.lookBack;
    this.attachment = kart.attachment.type;
    if (tyres.compound !== this.#compound) this.tyreColour = compoundColour(tyres.compound);
    this.#compound = tyres.compound;
  }

  /** Shows a recording at a time, and says whether the recording lasts that long. */
  replay(frames: readonly ReplayFrame[], time: number): boolean {
    const index = indexAt(frames, "time", time);
    const from = frames[index];
    const to = frames[index + 1] ?? from;
    const share = clamp((time - from.time) / (to.time - from.time) || 0, 0, 1);
    this.position.setVec3(from.position).mix(between.setVec3(to.position), share);
    this.forward.setVec3(from.forward).mix(between.setVec3(to.forward), share).normalize();
    this.up.setVec3(from.up).mix(between.setVec3(to.up), share).normalize();
    this.speed = lerp(from.speed, to.speed, share);
    this.pace = this.speed / TYPICAL_TOP_SPEED;
    this.steer = lerp(from.steering, to.steering, share);
    this.sparkLevel = from.sparkLevel;
    this.nitroFlame = from.nitroFlame;
    this.zipperFlame = from.zipperFlame;
    return time <= to.time;
  }

  toFrame(time: number): ReplayFrame {
    const right = between.setCross(this.up, this.forward).scale(Math.sin(this.skidAngle));
    return {
      time,
      position: this.position.toVec3(),
      forward: right.addScaled(this.forward, Math.cos(this.skidAngle)).toVec3(),
      up: this.up.toVec3(),
      speed: this.speed,
      steering: this.steer,
      nitroFlame: this.nitroFlame,
      zipperFlame: this.zipperFlame,
      sparkLevel: this.sparkLevel,
    };
  }
}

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
