import { TICK } from "../tick.ts";
import { ZERO } from "../vector.ts";
/** What a kart asks of its tyres and its tank on one tick. */
export class Load {
  /** Signed, in m/s. */
  speed = 0;
  grounded = true;
  /** The ground's top-speed fraction, as far as the tyres are told. */
  ground = 1;
  /** An item zipper or the start boost is running. Boost pads do not count. */
  zipper = false;
  throttle = 0;
  brakePressure = ZERO;
  /** The steering asked for, in 1/m, before tyres and fuel alter it. */
  curvature = 0;
  skidding = false;
  skidLevel = 0;
  wearMultiplier = 1;
  fuelMultiplier = 0;
}

const STEP = Math.fround(TICK);
const PERIOD = Math.fround(0.3);
const KEPT_SAMPLES = 5;
const IMPLAUSIBLE = 2300;
const DEEP_GROUND_BELOW = 0.5;

/**
 * The acceleration figure that wears traction: the smallest change against the last five speeds,
 * sampled every 0.3 s but divided by one tick. The clock has 32 bits, which decides the ticks that
 * samples fall on.
 */
export class SpeedSampler {
  acceleration = 0;
  #clock = 0;
  /** Newest first. */
  readonly #speeds = new Float64Array(KEPT_SAMPLES);
  #count = 0;

  reset(): void {
    this.acceleration = 0;
    this.#clock = 0;
    this.#count = 0;
  }

  step(load: Load): void {
    const clock = Math.fround(this.#clock + STEP);
    this.#clock = clock;
    // Exact for 32-bit operands, and far quicker than `%`.
    if (clock - Math.floor(clock / PERIOD) * PERIOD < STEP) this.#sample(load);
  }

  #sample({ speed, ground, zipper }: Load): void {
    const speeds = this.#speeds;
    for (let age = 0; age < this.#count; age++) {
      const change = (speed - speeds[age]) / STEP;
      const smallest = Math.abs(change) < Math.min(Math.abs(this.acceleration), IMPLAUSIBLE);
      if (age === 0 || smallest) this.acceleration = change;
    }
    if (ground < DEEP_GROUND_BELOW && !zipper) this.acceleration = 0;
    speeds.copyWithin(1, 0)[0] = speed;
    this.#count = Math.min(this.#count + 1, KEPT_SAMPLES);
  }
}
