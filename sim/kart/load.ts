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
  brakePressure = 0;
  /** The steering asked for, in 1/m, before tyres and fuel alter it. */
  curvature = 0;
  skidding = false;
  skidLevel = 0;
  wearMultiplier = 1;
  fuelMultiplier = 0;
}
