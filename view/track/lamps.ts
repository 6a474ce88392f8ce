import { Frustum, Matrix4, Sphere, Vector3 } from "three";
import { matrixAt } from "../../formats/track/animation.ts";
import type { Lamp } from "../../formats/track/track.ts";
import { clamp } from "../../lib/maths.ts";
import type { SceneUniforms } from "../game-shading.ts";
import type { Stage } from "../stage.ts";

/** The game's light for each unit of a lamp's energy. */
const BRIGHTNESS = 20;
/** A lamp dims over this distance before a nearer one takes its place. */
const FADE_METRES = 15;

/** The pair that the game's karts switch on at night, as one. */
const HEADLIGHT = { colour: [255, 255, 255], energy: 0.4, reach: 5 } as const;

interface PlacedLamp {
  lamp: Pick<Lamp, "colour" | "energy" | "reach" | "animation">;
  lit: Sphere;
  /** From the camera's frame. */
  seenAt: Vector3;
  distance: number;
}

function placed(lamp: PlacedLamp["lamp"], place: Vector3): PlacedLamp {
  return { lamp, lit: new Sphere(place, lamp.reach), seenAt: new Vector3(), distance: 0 };
}

/** A track has hundreds of lamps. Each picture gets the nearest of those that light any of it. */
export class Lamps {
  readonly #ofScene: PlacedLamp[];
  #all: PlacedLamp[];
  readonly #frustum = new Frustum();
  readonly #toCamera = new Matrix4();
  readonly #toScreen = new Matrix4();

  constructor(lamps: readonly Lamp[], private readonly uniforms: SceneUniforms) {
    this.#all = this.#ofScene = lamps.filter(({ energy, reach }) => energy > 0 && reach > 0)
      .map((lamp) => placed(lamp, new Vector3(...lamp.position)));
  }

  /** They move as their owner moves `places`, and replace those set before. */
  setHeadlights(places: readonly Vector3[]): void {
    this.#all = this.#ofScene.concat(places.map((place) => placed(HEADLIGHT, place)));
  }

  setTime(seconds: number): void {
    for (const { lamp, lit } of this.#all) {
      if (lamp.animation) lit.center.fromArray(matrixAt(lamp.animation, seconds), 12);
    }
  }

  choose({ camera, world, detail }: Stage): void {
    this.#toCamera.multiplyMatrices(camera.matrixWorldInverse, world.matrix);
    this.#toScreen.multiplyMatrices(camera.projectionMatrix, this.#toCamera);
    this.#frustum.setFromProjectionMatrix(this.#toScreen);
    const inSight = this.#all.filter(({ lit }) => this.#frustum.intersectsSphere(lit));
    for (const placed of inSight) {
      placed.distance = placed.seenAt.copy(placed.lit.center).applyMatrix4(this.#toCamera).length();
    }
    inSight.sort((a, b) => a.distance - b.distance);

    const limit = inSight[detail.lamps]?.distance ?? Infinity;
    const { lamps: { value: rows }, lampCount } = this.uniforms;
    lampCount.value = Math.min(inSight.length, detail.lamps);
    for (let at = 0; at < lampCount.value; at++) {
      const { lamp: { colour, energy, reach }, seenAt, distance } = inSight[at];
      const strength = BRIGHTNESS * energy * clamp((limit - distance) / FADE_METRES, 0, 1);
      seenAt.toArray(rows, 8 * at);
      rows[8 * at + 3] = reach;
      for (let part = 0; part < 3; part++) rows[8 * at + 4 + part] = strength * colour[part] / 255;
    }
  }
}
