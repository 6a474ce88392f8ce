/** What a player's hands do. A computer driver has these and nothing else. */
export interface Controls {
  /** From 0 to 1. */
  throttle: number;
  /** From -1 (left) to 1 (right). */
  steer: number;
  /** Also reverses, once the kart has stopped. */
  brake: boolean;
  skid: boolean;
  /** At a pump it chooses the amount of fuel instead. */
  nitro: boolean;
  /** Each press uses one item. */
  fire: boolean;
  /** Items fired while looking back are thrown backwards. */
  lookBack: boolean;
  rescue: boolean;
}

/** Steers, skids and brakes on each tick, by what its driver saw at the last glance. */
export interface Reflex {
  react(): void;
}

/** A kart's controls, to be changed and then held until the next glance. */
export function overrule(kart: { controls: Controls; reflex: Reflex | null }): Controls {
  kart.reflex = null;
  return kart.controls;
}

export function idleControls(): Controls {
  return {
    throttle: 0,
    steer: 0,
    brake: false,
    skid: false,
    nitro: false,
    fire: false,
    lookBack: false,
    rescue: false,
  };
}
