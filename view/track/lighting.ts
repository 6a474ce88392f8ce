import { Color, DirectionalLight, type Frustum, Group, HemisphereLight, type Vector3 } from "three";
import type { Colour, Track } from "../../formats/track/track.ts";
import type { SceneUniforms } from "../game-shading.ts";
import type { ImageStore } from "../images.ts";
import type { Stage } from "../stage.ts";
import { Lamps } from "./lamps.ts";
import { linearColour, loadSkyLight } from "./sky.ts";
import { SunShadow } from "./sun-shadow.ts";

// These three are the game's: how much of the sky's pictures or of the ambient colour becomes
// light, and how thick fog is for the distance at which it starts.
const SKY_GAIN = Math.PI / 4;
const AMBIENT_GAIN = Math.PI;
const FOG_STARTS_PER_DEPTH = 40;

/** The least light from above by which the ground can be read without lamps. */
const WORKING_LIGHT = 0.3;
/** Our markers and our own kart are lit alike on every track. three.js divides light by π. */
const MARKER_LIGHT = { sky: 0.8 * Math.PI, ground: "#d2d2d2", sun: 0.6 * Math.PI };

/** The game takes the colours of sun and fog as linear already. */
function plainColour(colour: Colour): Color {
  return new Color().fromArray(colour).multiplyScalar(1 / 255);
}

/** The sun, sky light, lamps and fog of one track. */
export class Lighting {
  readonly group: Group;
  readonly lamps: Lamps;

  readonly #sun = new DirectionalLight("white", MARKER_LIGHT.sun);
  readonly #shadow: SunShadow | null;
  readonly #lift = new Color();
  #leastLight = WORKING_LIGHT;
  #sky: { above: Color; below: Color };

  constructor(
    private readonly track: Track,
    private readonly uniforms: SceneUniforms,
    private readonly effects: boolean,
  ) {
    const { sunDirection, sunColour, ambient, skyLight, fog } = track.environment;
    this.#sun.position.set(...sunDirection);
    this.#shadow = effects && track.info.hasShadows ? new SunShadow(this.#sun) : null;
    this.lamps = new Lamps(effects ? track.lamps : [], uniforms);
    const around = new HemisphereLight("white", MARKER_LIGHT.ground, MARKER_LIGHT.sky);
    this.group = new Group().add(around, this.#sun, this.#sun.target);
    uniforms.sunLight.value.copy(plainColour(sunColour));
    if (fog) uniforms.hazeColour.value.copy(plainColour(fog.colour));
    const even = skyLight
      ? new Color().setScalar(WORKING_LIGHT)
      : linearColour(ambient).multiplyScalar(AMBIENT_GAIN);
    this.#sky = { above: even, below: even };
  }

  async load(images: ImageStore): Promise<void> {
    const sky = this.effects && await loadSkyLight(this.track.environment.skyLight, images);
    if (!sky) return;
    for (const side of Object.values(sky)) side.multiplyScalar(SKY_GAIN);
    this.#sky = sky;
  }

  /** From here on, nights are as dark as the game's wherever lamps can be drawn. */
  lightForRacing(headlights: readonly Vector3[]): void {
    if (!this.effects) return;
    this.#leastLight = 0;
    if (!this.track.info.isDuringDay) this.lamps.setHeadlights(headlights);
  }

  /** Before each picture. Returns the part of the track in which shadows are drawn, if any. */
  prepare(stage: Stage, foggy: boolean): Frustum | undefined {
    const { skyLight, groundLight, haze } = this.uniforms;
    const { above, below } = this.#sky;
    this.#lift.setScalar(Math.max(0, this.#leastLight - (above.r + above.g + above.b) / 3));
    skyLight.value.addColors(above, this.#lift);
    groundLight.value.addColors(below, this.#lift);

    const { fog } = this.track.environment;
    if (fog && foggy) {
      const density = 1 / (FOG_STARTS_PER_DEPTH * Math.max(fog.start, 0.001));
      haze.value.set(fog.start, Math.max(fog.end, fog.start + 1), fog.max, density);
    } else haze.value.set(0, 1, 0, 0);
    this.lamps.choose(stage);
    return this.#shadow?.follow(stage);
  }

  dispose(): void {
    this.#sun.dispose();
  }
}
