// What is drawn around karts: shadows, compound bands, tyre marks, sparks, flames, shields and attachments.
import {
  Color,
  ConeGeometry,
  DataTexture,
  Group,
  LinearFilter,
  Matrix4,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { clamp } from "../../lib/maths.ts";
import type { KartLook } from "../../sim/telemetry/kart-look.ts";
import type { KartFigure, SharedWheels } from "./kart-figure.ts";
import { compoundBand, plainTyre, RUBBER } from "./own-kart.ts";
import { DUST, type ParticleKind, Particles, SMOKE, SPARKS } from "./particles.ts";
import { Copies, Props } from "./props.ts";

/** Twenty karts, and as many ghosts again. */
const MOST_KARTS = 48;
const MOST_MARKS = 1500;
const PARTICLES_WITHIN = 70;
const SIDES = [-1, 1];
const EXHAUST = { x: 0.17, y: 0.28, z: -0.68 };
const PER_SECOND = { sparks: 150, smoke: 22, dust: 45 };
const ABOVE_GROUND = 0.02;
const SHADOW_FADES_BY = 12;
const FLAMES = {
  nitro: new Color("#2f9dff"),
  zipper: new Color("#ff7a14"),
  core: new Color("#fff6d8"),
};
const SHIELDS = { "gum-shield": new Color("#ff7ac2"), "electro-shield": new Color("#4fd8ff") };
const CARRIED = {
  parachute: { at: new Vector3(0, 0.5, -1), size: 0.6, pitch: -1.3 },
  anchor: { at: new Vector3(0, 0.2, -1.15), size: 0.7, pitch: 1.2 },
  bomb: { at: new Vector3(0, 0.75, -0.7), size: 0.55, pitch: 0 },
  swatter: { at: new Vector3(0.45, 0.95, 0), size: 1, pitch: 0 },
};
const ON_GROUND = { depthWrite: false, polygonOffset: true, polygonOffsetFactor: -3 };

const matrix = new Matrix4();
const point = new Vector3();
const velocity = new Vector3();

function translucent(opacity: number, rest: MeshBasicMaterialParameters = {}): MeshBasicMaterial {
  return new MeshBasicMaterial({ transparent: true, opacity, depthWrite: false, ...rest });
}

function flat(width: number, length: number): PlaneGeometry {
  return new PlaneGeometry(width, length).rotateX(-Math.PI / 2);
}

/** Opaque in the middle of a rounded square, and clear at its edge. */
function softEdge(): DataTexture {
  const size = 32;
  const texels = new Uint8Array(4 * size * size).map((_, at) => {
    const [x, y] = [(at >> 2) % size, (at >> 2) / size | 0].map((to) => 2 * to / (size - 1) - 1);
    return 255 * clamp(2.4 * (1 - (x ** 4 + y ** 4) ** 0.25), 0, 1);
  });
  const texture = new DataTexture(texels, size, size);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export class KartEffects {
  readonly props: Props = new Props();
  readonly particles: Particles = new Particles();
  readonly wheels: SharedWheels = {
    tyres: new Copies(plainTyre(), new MeshBasicMaterial({ color: RUBBER }), 4 * MOST_KARTS),
    // Unlit, so that a compound can be told by night.
    bands: new Copies(compoundBand(), new MeshBasicMaterial(), 4 * MOST_KARTS),
  };
  readonly group: Group;

  readonly #shadows = new Copies(
    flat(1.3, 1.95),
    translucent(0.55, { ...ON_GROUND, color: "black", alphaMap: softEdge() }),
    MOST_KARTS,
  );
  readonly #marks = new Copies(
    flat(0.13, 1),
    translucent(0.3, { ...ON_GROUND, color: "black" }),
    MOST_MARKS,
  );
  readonly #flames = new Copies(
    new ConeGeometry(1, 1, 8).translate(0, 0.5, 0).rotateX(-Math.PI / 2),
    translucent(0.7),
    4 * MOST_KARTS,
  );
  readonly #bubbles = new Copies(new SphereGeometry(1, 20, 12), translucent(0.28), MOST_KARTS);
  /** Where each kart's last pair of marks ended. */
  readonly #trails = new WeakMap<KartLook, Vector3[]>();
  #marksLaid = 0;
  #time = 0;

  constructor() {
    this.#flames.renderOrder = this.#bubbles.renderOrder = 1;
    this.group = new Group().add(this.#shadows, this.#marks, this.#flames, this.#bubbles)
      .add(this.wheels.tyres, this.wheels.bands, this.props.group, this.particles.mesh);
  }

  beginFrame(seconds: number): void {
    this.#time += seconds;
    this.particles.advance(seconds);
    this.props.empty();
    this.#shadows.empty();
    this.#flames.empty();
    this.#bubbles.empty();
  }

  /** `distance` is to the nearest camera. */
  add(look: KartLook, figure: KartFigure, seconds: number, distance: number): void {
    const { footing } = figure;
    this.#addShadow(look, footing);
    this.#addAttachment(look, footing);
    if (look.nitroFlame || look.zipperFlame) this.#addFlames(look, footing);
    const touching = look.clearance === 0 && distance < PARTICLES_WITHIN;
    this.#layMarks(look, figure, touching && look.skidding);
    if (!touching) return;
    if (look.skidding) this.#spray(SMOKE, PER_SECOND.smoke * seconds, look, figure);
    if (look.roughness > 0) {
      this.#spray(DUST, PER_SECOND.dust * seconds * Math.abs(look.pace), look, figure);
    }
    const sparks = SPARKS[Math.min(look.sparkLevel, SPARKS.length) - 1];
    if (sparks) this.#spray(sparks, PER_SECOND.sparks * seconds, look, figure);
  }

  #addShadow({ clearance }: KartLook, footing: Matrix4): void {
    const size = 1 - clearance / SHADOW_FADES_BY;
    if (size <= 0) return;
    matrix.makeScale(size, 1, size).setPosition(0, ABOVE_GROUND - clearance, 0);
    this.#shadows.put(matrix.premultiply(footing));
  }

  #addAttachment({ attachment }: KartLook, footing: Matrix4): void {
    if (attachment === "none") return;
    const wobble = Math.sin(9 * this.#time);
    if (attachment === "gum-shield" || attachment === "electro-shield") {
      matrix.makeScale(0.8, 0.75 + 0.02 * wobble, 1.05).setPosition(0, 0.35, 0);
      this.#bubbles.put(matrix.premultiply(footing), SHIELDS[attachment]);
    } else {
      const { at, size, pitch } = CARRIED[attachment];
      this.props.put(attachment, at, size, 0.1 * wobble, pitch + 0.15 * wobble, footing);
    }
  }

  #addFlames(look: KartLook, footing: Matrix4): void {
    for (const side of SIDES) {
      const length = 0.55 + 0.12 * Math.sin(70 * this.#time + side);
      matrix.makeScale(0.085, 0.085, length)
        .setPosition(side * EXHAUST.x, EXHAUST.y + look.hop, EXHAUST.z).premultiply(footing);
      this.#flames.put(matrix, look.nitroFlame ? FLAMES.nitro : FLAMES.zipper);
      this.#flames.put(matrix.scale(point.setScalar(0.55)), FLAMES.core);
    }
  }

  /** What leaves the rear wheels keeps most of the kart's speed, or it would be gone unseen. */
  #spray(
    kind: ParticleKind,
    count: number,
    look: KartLook,
    { rearWheels, footing }: KartFigure,
  ): void {
    velocity.copy(look.forward).multiplyScalar(0.84 * look.speed).add(look.up);
    for (const wheel of rearWheels) {
      this.particles.emit(kind, count, placed(wheel, footing), velocity);
    }
  }

  #layMarks(look: KartLook, { rearWheels, footing }: KartFigure, marking: boolean): void {
    let ends = this.#trails.get(look);
    if (!marking) return void this.#trails.delete(look);
    if (!ends) this.#trails.set(look, ends = rearWheels.map((at) => placed(at, footing).clone()));
    for (let wheel = 0; wheel < ends.length; wheel++) {
      const from = ends[wheel];
      const length = from.distanceTo(placed(rearWheels[wheel], footing));
      if (length < 0.3) continue;
      matrix.identity().lookAt(point, from, velocity.copy(look.up))
        .scale(velocity.set(1, 1, length)).setPosition(from.lerp(point, 0.5));
      from.copy(point);
      this.#marks.replace(this.#marksLaid++ % MOST_MARKS, matrix);
      this.#marks.count = Math.min(this.#marksLaid, MOST_MARKS);
    }
  }
}

function placed(wheel: Vector3, footing: Matrix4): Vector3 {
  return point.set(wheel.x, ABOVE_GROUND, wheel.z).applyMatrix4(footing);
}
