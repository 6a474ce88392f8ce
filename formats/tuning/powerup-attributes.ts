// Each name is the game's own, in camel case.
import { JANUARY, NOT_NEGATIVE, number } from "./attribute-spec.ts";

// deno-fmt-ignore
export const POWERUP_ATTRIBUTES = {
  item: {
    bonusBoxCap: number(5, "Most items from boxes", "items", "Boxes add to a held item up to this count.", JANUARY, NOT_NEGATIVE),
  },
  zipper: {
    maxSpeedIncrease: number(12, "Zipper speed", "m/s", "Added to top speed."),
    speedGain: number(4, "Zipper kick", "m/s", "Added to the kart's speed at once."),
    force: number(350, "Zipper force", "N", "Added to engine force."),
    duration: number(3.2, "Zipper length", "s", "How long the boost lasts.", NOT_NEGATIVE),
    fadeOutTime: number(1.2, "Zipper fade", "s", "How long it takes to die away.", NOT_NEGATIVE),
  },
  bubblegum: {
    duration: number(1, "Stuck in gum", "s", "How long gum on the road holds a kart.", NOT_NEGATIVE),
    speedFraction: number(0.3, "Speed in gum", "× top speed", "Top speed while stuck.", NOT_NEGATIVE),
    fadeInTime: number(0.01, "Gum fade-in", "s", "How gradually gum slows a kart.", NOT_NEGATIVE),
    torque: number(500, "Gum twist", "N·m", "How hard gum spins a kart."),
    shieldDuration: number(10, "Gum shield", "s", "How long the shield lasts.", NOT_NEGATIVE),
    boostMaxSpeed: number(3.5, "Gum boost speed", "m/s", "Added to top speed when a shielded kart picks up gum.", JANUARY),
    boostAddedSpeed: number(2.2, "Gum boost kick", "m/s", "Added to its speed at once.", JANUARY),
    boostEngineForce: number(1.3, "Gum boost force", "N", "Added to its engine force.", JANUARY),
    boostDuration: number(1, "Gum boost length", "s", "How long the boost lasts.", JANUARY, NOT_NEGATIVE),
    boostFadeOutTime: number(0.1, "Gum boost fade", "s", "How long it takes to die away.", JANUARY, NOT_NEGATIVE),
    collectionDurationMultiplier: number(0.3, "Shield gained from gum", "× shield time", "Picking up gum lengthens the shield by this much.", JANUARY),
    miniBoostMaxSpeed: number(2, "Small gum boost speed", "m/s", "Added to top speed when a shielded kart picks up a small gum.", JANUARY),
    miniBoostAddedSpeed: number(1, "Small gum boost kick", "m/s", "Added to its speed at once.", JANUARY),
    miniBoostEngineForce: number(1.3, "Small gum boost force", "N", "Added to its engine force.", JANUARY),
    miniBoostDuration: number(1, "Small gum boost length", "s", "How long the boost lasts.", JANUARY, NOT_NEGATIVE),
    miniBoostFadeOutTime: number(0.1, "Small gum boost fade", "s", "How long it takes to die away.", JANUARY, NOT_NEGATIVE),
    miniCollectionDurationMultiplier: number(0.15, "Shield gained from small gum", "× shield time", "Picking up a small gum lengthens the shield by this much.", JANUARY),
  },
  electro: {
    duration: number(8, "Electro-shield", "s", "How long the shield and its boost last.", NOT_NEGATIVE),
    maxSpeedIncrease: number(3, "Electro-shield speed", "m/s", "Added to top speed."),
    engineMult: number(1.5, "Electro-shield force", "×", "Multiplies engine force."),
    fadeOutTime: number(0.5, "Electro-shield fade", "s", "How long the boost takes to die away.", NOT_NEGATIVE),
  },
  nitrohack: {
    duration: number(7, "Nitro hack", "s", "How long the user's nitro is stronger.", JANUARY, NOT_NEGATIVE),
    factor: number(1.7, "Nitro hack strength", "×", "Multiplies nitro's speed and force.", JANUARY),
  },
  plunger: {
    bandMaxLength: number(50, "Plunger reach", "m", "The band snaps beyond this length."),
    bandForce: number(1500, "Plunger pull", "N", "How hard the band pulls."),
    bandDuration: number(1, "Plunger pull time", "s", "How long the band pulls.", NOT_NEGATIVE),
    bandSpeedIncrease: number(7, "Plunger speed", "m/s", "Added to top speed while the band pulls."),
    bandFadeOutTime: number(3, "Plunger fade", "s", "How long that speed takes to die away.", NOT_NEGATIVE),
  },
  swatter: {
    duration: number(7, "Swatter", "s", "How long the swatter stays out.", NOT_NEGATIVE),
    distance: number(6.25, "Swatter reach, squared", "m²", "At 6.25 it strikes karts within 2.5 m.", NOT_NEGATIVE),
    squashDuration: number(4, "Squashed for", "s", "How long a struck kart is flat.", NOT_NEGATIVE),
    squashSlowdown: number(0.6, "Speed when squashed", "× top speed", "Top speed of a flat kart.", NOT_NEGATIVE),
  },
  parachute: {
    friction: number(5, "Parachute drag", "×", "Multiplies air drag."),
    duration: number(2.7, "Parachute from a banana", "s", "How long it stays on.", NOT_NEGATIVE),
    durationOther: number(2.1, "Parachute from a rival", "s", "How long it stays on.", NOT_NEGATIVE),
    durationRankMult: number(1.6, "Parachute on the leader", "×", "The leader wears it this much longer."),
    durationSpeedMult: number(1.48, "Parachute at speed", "×", "A fast kart wears it up to this much longer."),
    maxSpeed: number(40, "Parachute reference speed", "m/s", "The speed that counts as fast."),
    lboundFraction: number(0.55, "Parachute release, slow", "× speed", "A slow kart sheds it by braking to this share of its speed."),
    uboundFraction: number(0.35, "Parachute release, fast", "× speed", "A fast kart sheds it by braking to this share of its speed."),
  },
  anvil: {
    duration: number(2, "Anchor", "s", "How long the anchor stays on.", NOT_NEGATIVE),
    weight: number(150, "Anchor mass", "kg", "Added to the kart's mass.", NOT_NEGATIVE),
    speedFactor: number(0.2, "Speed after an anchor", "×", "Multiplies the kart's speed at once."),
  },
  explosion: {
    duration: number(1.5, "Explosion time", "s", "How long a hit kart is out of control.", NOT_NEGATIVE),
    radius: number(6, "Blast radius", "m", "A blast this close hits the kart.", NOT_NEGATIVE),
    invulnerabilityTime: number(7, "Safe after a hit", "s", "No weapon hurts the kart for this long.", NOT_NEGATIVE),
  },
};
