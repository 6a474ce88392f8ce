// Scenes on the demo's start straight, which runs along z at x = 0. The mod was driven through the
// same scenes by the same `controlsAt`, and tests/fixtures/mod/scenes.csv has what it did.
import { clamp } from "../../lib/maths.ts";
import { idleControls } from "../../sim/kart/controls.ts";
import { modelOfClass } from "../../sim/kart/models.ts";
import { createRace } from "../../sim/race/race.ts";
import { TICK, toTicks } from "../../sim/tick.ts";
import { levelPose } from "../../sim/track/pose.ts";
import { CHEAT } from "../support/race.ts";

const [START, FINISH] = [-95, 90];
const CRUISE = 26;

/** `ahead` is from the start, and `lane` is the x that it keeps to, or a function of the time. */
function kart(ahead, more = {}) {
  const { x = 0, lane = x } = more;
  return { kartClass: "medium", speed: CRUISE, heading: 0, ...more, x, lane, z: START + ahead };
}

/** Presses fire at each of the times. */
const firing = (holds, times = [0.5], backwards = false) => ({ holds, times, backwards });
/** The thrower then steers round its victim. */
const thrownAt = (victim, holds, times = [0.5]) => [
  kart(20, victim),
  kart(0, { lane: (now) => now < times.at(-1) + 0.1 ? 0 : 3, ...firing(holds, times) }),
];
const pullingOut = (time) => [kart(6), kart(0, { lane: (now) => now < time ? 0 : 4 })];
const banana = (z) => ({ items: [{ kind: "banana", position: [0, 0.3, START + z] }] });
const changer = (x, z) => ({
  kind: "tyre-change",
  compound: CHEAT,
  stopTime: 5,
  position: [x, 0.3, START + z],
});

/** Each scene's karts, leader first. */
export const SCENES = {
  "cake": { karts: thrownAt({}, "cake") },
  "cake, light": { karts: thrownAt({ kartClass: "light" }, "cake") },
  "cake, heavy": { karts: thrownAt({ kartClass: "heavy" }, "cake") },
  "cake's blast": { karts: [kart(22, { x: 3 }), kart(20), kart(0, { x: -3, ...firing("cake") })] },
  "cake, backwards": { karts: [kart(20, firing("cake", [0.5], true)), kart(0)] },
  "cake, shielded": { karts: thrownAt(firing("bubblegum", [0.2]), "cake") },
  "mini cake": { karts: thrownAt({}, "mini-wish", [0.9, 1]) },
  "bowling": { karts: thrownAt({}, "bowling") },
  "bowling, backwards": { karts: [kart(20, firing("bowling", [0.5], true)), kart(0)] },
  "plunger": { karts: [kart(20), kart(0, { x: 1.5, ...firing("plunger") })] },
  "plunger, backwards": {
    karts: [kart(20, firing("plunger", [0.5], true)), kart(0, { holds: "zipper" })],
  },
  "swatter": { karts: [kart(1), kart(0, { x: 2, ...firing("swatter") })] },
  "gum": { karts: [kart(20, firing("bubblegum", [0.5], true)), kart(0)] },
  "gum, shielded": {
    karts: [kart(20, firing("bubblegum", [0.5], true)), kart(0, firing("bubblegum", [0.2]))],
  },
  "rubber ball": { karts: [kart(30), kart(0, { x: 3, ...firing("rubber-ball") })] },
  "parachute": {
    karts: [kart(20, { x: -3 }), kart(10), kart(0, { x: 3, ...firing("parachute") })],
  },
  "anchor": { karts: [kart(20), kart(0, { x: 3, ...firing("anchor") })] },
  "nitro hack": { karts: [kart(20, { nitro: 2 }), kart(0, { x: 3, ...firing("nitro-hack") })] },
  "electro-shield": { karts: [kart(0, firing("electro-shield"))] },
  "mini zipper": { karts: [kart(0, firing("mini-wish", [0.3, 0.5]))] },
  "switch": {
    karts: [kart(0, firing("switch", [0.2]))],
    items: [{ kind: "item", position: [0, 0.3, START + 24] }],
  },
  "banana, parachute": { karts: [kart(0)], ...banana(24) },
  "banana, anchor": { karts: [kart(0)], ...banana(27.5) },
  "banana, bomb and another": {
    karts: [kart(0)],
    items: [31, 45].flatMap((z) => banana(z).items),
  },
  "slipstream, 0.7 s": { karts: pullingOut(0.7) },
  "slipstream, 1.3 s": { karts: pullingOut(1.3) },
  "slipstream, 2 s": { karts: pullingOut(2) },
  "slipstream, 3 s": { karts: pullingOut(3) },
  "slipstream, far": { karts: [kart(10), kart(0, { lane: (now) => now < 3 ? 0 : 4 })] },
  "slipstream, too far": { karts: [kart(18), kart(0, { lane: (now) => now < 3 ? 0 : 4 })] },
  "contact, from behind": { karts: [kart(8, { speed: 12 }), kart(0, { x: 0.1 })] },
  "contact, on a corner": { karts: [kart(8, { speed: 12 }), kart(0, { x: 0.6 })] },
  "contact, with a crawler": { karts: [kart(12, { speed: 2 }), kart(0, { x: -0.3 })] },
  "contact, near miss": { karts: [kart(8, { speed: 12 }), kart(0, { x: 1.05 })] },
  "contact, on the other corner": { karts: [kart(6, { speed: 16 }), kart(0, { x: -0.5 })] },
  "contact, light into heavy": {
    karts: [kart(10, { speed: 5, kartClass: "heavy" }), kart(0, { x: 0.5, kartClass: "light" })],
  },
  "contact, heavy into light": {
    karts: [kart(10, { speed: 5, kartClass: "light" }), kart(0, { x: 0.5, kartClass: "heavy" })],
  },
  "contact, leaning for 3 s": {
    karts: [kart(0.2), kart(0, { x: 2, lane: (now) => now < 3 ? 0 : 3 })],
  },
  "contact, side by side": {
    karts: [kart(0.2), kart(0, { x: 2, lane: (now) => now < 1 ? -1 : 3 })],
  },
  "contact, heavy on light": {
    karts: [
      kart(0.2, { kartClass: "light" }),
      kart(0, { kartClass: "heavy", x: 2, lane: (now) => now < 1 ? -1 : 3 }),
    ],
  },
  "contact, light on heavy": {
    karts: [
      kart(0.2, { kartClass: "heavy" }),
      kart(0, { kartClass: "light", x: 2, lane: (now) => now < 1 ? -1 : 3 }),
    ],
  },
  "changers, five across the road": {
    karts: [kart(0)],
    items: [-4, -2, 0, 2, 4].map((x) => changer(x, 30)),
  },
  "changers, a gap between two": { karts: [kart(0)], items: [changer(-0.9, 30), changer(0.9, 30)] },
  "changers, five in a line": {
    karts: [kart(0)],
    items: [30, 32, 34, 36, 38].map((z) => changer(0, z)),
  },
  "changers, parked on one": { karts: [kart(0, { speed: 0, waits: 7 })], items: [changer(0, 0.5)] },
};

/** Full throttle, steering for its lane, and any nitro after a second. */
export function controlsAt({ lane, times = [], backwards = false, waits = 0 }, tick, x, heading) {
  const wanted = typeof lane === "function" ? lane(tick * TICK) : lane;
  const fire = times.some((time) => toTicks(time) === tick);
  const steer = clamp(0.25 * (wanted - x) - 4 * heading, -1, 1);
  const throttle = tick * TICK < waits ? 0 : 1;
  const nitro = tick * TICK > 1;
  return { ...idleControls(), throttle, steer, fire, lookBack: fire && backwards, nitro };
}

/** Notes what one kart did, from its place on each tick. */
export class Outcome {
  /** To the end of the straight. */
  seconds = null;
  /** The furthest that it got from where it began, sideways. */
  aside = 0;
  /** Powerups held at the end. */
  holds = 0;

  constructor(readonly start) {}

  note(tick, { x, z }, speed, holds) {
    if (this.seconds !== null) return;
    if (Math.abs(x - this.start.x) > Math.abs(this.aside)) this.aside = x - this.start.x;
    this.holds = holds;
    if (z >= FINISH) this.seconds = tick * TICK - (z - FINISH) / speed;
  }
}

/** The same kart with nobody else there, no items and no powerup. */
export const alone = (start) => ({ karts: [{ ...start, holds: undefined, times: [] }] });

export function playScene({ karts: starts, items }, options) {
  const entrants = starts.map(({ kartClass, x, z, heading }) => ({
    model: modelOfClass(kartClass),
    compound: CHEAT,
    pose: levelPose([x, 0, z], heading),
  }));
  const race = createRace({ ...options, items, entrants, countdown: false, endless: true });
  race.karts.forEach(({ body, slot, nitro }, at) => {
    const { speed, holds, nitro: amount = 0 } = starts[at];
    body.speed = speed;
    nitro.amount = amount;
    if (holds) Object.assign(slot, { type: holds, count: 1 });
  });
  const outcomes = starts.map((start) => new Outcome(start));
  while (outcomes.some(({ seconds }) => seconds === null) && race.clock < 30) {
    race.karts.forEach(({ body: { position, heading, speed }, controls, slot }, at) => {
      outcomes[at].note(race.tick, position, speed, slot.count);
      Object.assign(controls, controlsAt(starts[at], race.tick, position.x, heading));
    });
    race.step();
  }
  return outcomes;
}
