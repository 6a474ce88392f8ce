import {
  Color,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  type Vector3Like,
} from "three";
import { Random } from "../../sim/random.ts";

export interface ParticleKind {
  colour: Color;
  /** How much it hides of what is behind it. Glowing things hide little and add their light. */
  cover: number;
  opacity: number;
  seconds: number;
  radius: number;
  /** Metres of radius a second. */
  growth: number;
  /** The most that each part of its velocity differs from the one asked for. */
  scatter: number;
  gravity: number;
}

const CAPACITY = 1024;

const VERTEX_SHADER = `
  attribute vec4 ball;
  attribute vec4 paint;
  varying vec2 corner;
  varying vec4 colour;
  void main() {
    vec4 centre = modelViewMatrix * vec4(ball.xyz, 1.0);
    corner = position.xy;
    // One that drifts into the camera would fill the picture.
    colour = paint * smoothstep(0.8, 2.2, -centre.z);
    gl_Position = projectionMatrix * (centre + vec4(corner * ball.w, 0.0, 0.0));
  }`;

const FRAGMENT_SHADER = `
  varying vec2 corner;
  varying vec4 colour;
  void main() {
    gl_FragColor = colour * (1.0 - smoothstep(0.25, 1.0, length(corner)));
  }`;

/** Every spark, puff and blast of a race, in one draw call. The oldest make way for new ones. */
export class Particles {
  readonly mesh: Mesh;

  readonly #geometry = new InstancedBufferGeometry();
  /** Centre and radius. */
  readonly #balls = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);
  readonly #paints = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);
  /** Velocity and age. */
  readonly #motions = new Float32Array(4 * CAPACITY);
  readonly #kinds: (ParticleKind | null)[] = Array(CAPACITY).fill(null);
  readonly #random = new Random(1);
  #next = 0;

  constructor() {
    const square = new PlaneGeometry(2, 2);
    this.#geometry.setIndex(square.index).setAttribute("position", square.attributes.position)
      .setAttribute("ball", this.#balls).setAttribute("paint", this.#paints);
    this.#geometry.instanceCount = CAPACITY;
    const material = new ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = new Mesh(this.#geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 2;
  }

  /** A fraction of a particle is the chance of one more. */
  emit(kind: ParticleKind, count: number, from: Vector3Like, velocity: Vector3Like): void {
    for (let left = count; left > this.#random.next(); left--) {
      const at = 4 * this.#next;
      this.#kinds[this.#next] = kind;
      this.#balls.setXYZW(this.#next, from.x, from.y, from.z, kind.radius);
      this.#motions[at] = velocity.x + this.#spread(kind.scatter);
      this.#motions[at + 1] = velocity.y + this.#spread(kind.scatter);
      this.#motions[at + 2] = velocity.z + this.#spread(kind.scatter);
      this.#motions[at + 3] = 0;
      this.#next = (this.#next + 1) % CAPACITY;
    }
  }

  advance(seconds: number): void {
    let anyAlive = false;
    for (let index = 0; index < CAPACITY; index++) {
      const kind = this.#kinds[index];
      if (kind) this.#move(index, kind, seconds);
      anyAlive ||= kind !== null;
    }
    this.mesh.visible = anyAlive;
    this.#balls.needsUpdate = this.#paints.needsUpdate = true;
  }

  #move(index: number, kind: ParticleKind, seconds: number): void {
    const at = 4 * index;
    const balls = this.#balls.array;
    const age = this.#motions[at + 3] += seconds;
    this.#motions[at + 1] -= kind.gravity * seconds;
    for (let axis = 0; axis < 3; axis++) balls[at + axis] += this.#motions[at + axis] * seconds;
    balls[at + 3] = age < kind.seconds ? kind.radius + kind.growth * age : 0;
    if (age >= kind.seconds) this.#kinds[index] = null;
    const { r, g, b } = kind.colour;
    const strength = kind.opacity * (1 - (age / kind.seconds) ** 2);
    this.#paints.setXYZW(index, r * strength, g * strength, b * strength, kind.cover * strength);
  }

  #spread(most: number): number {
    return (2 * this.#random.next() - 1) * most;
  }
}

/** The shader writes its colours to the screen as they are. */
function shown(colour: string): Color {
  return new Color(colour).convertLinearToSRGB();
}

const GLOW = { cover: 0.7, opacity: 1, growth: 0, gravity: 0 };
const PUFF = { cover: 1, seconds: 0.5, radius: 0.1, growth: 0.7, scatter: 0.7, gravity: -1.2 };

/** Yellow, red and purple, as the game shows the three skid bonuses. */
export const SPARKS: readonly ParticleKind[] = ["#ffd21f", "#ff3b1d", "#c653ff"].map((colour) => (
  { ...GLOW, colour: shown(colour), seconds: 0.26, radius: 0.04, scatter: 1.7, gravity: 9 }
));
export const SMOKE: ParticleKind = { ...PUFF, colour: shown("#e6e8ec"), opacity: 0.3 };
export const DUST: ParticleKind = { ...PUFF, colour: shown("#b09a72"), opacity: 0.45 };
export const BLAST: ParticleKind = {
  ...GLOW,
  colour: shown("#ff8a1e"),
  seconds: 0.55,
  radius: 0.25,
  growth: 1,
  scatter: 4.5,
};
