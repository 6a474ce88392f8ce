import { along } from "../lib/vec3.ts";
import type { Kart } from "../sim/kart/kart.ts";
import { Random } from "../sim/random.ts";
import { toTicks } from "../sim/tick.ts";
import type { Course } from "../sim/track/course.ts";
import { Vector } from "../sim/vector.ts";
import { Garage } from "./garage.ts";
import { PART_NAMES, type PartName, partsFor } from "./parts.ts";
import { fly, Shadow, turnOnTheSpot } from "./stunts.ts";

const SPACING = 32;
const REACH = { plain: 1.9, magnet: 14 };
const RETURN_TICKS = toTicks(15);
/** Of the road's width, to either side of its middle. */
const SPREAD = 0.25;
const DROP_HEIGHT = 1;

interface LoosePart {
  name: PartName;
  position: Vector;
  /** Until it is back, after it has been collected. */
  ticksAway: number;
}

/** Parts lie all round the lap, and every other one is a stat part. */
function scatter(course: Course, random: Random): LoosePart[] {
  const stats = partsFor("stat");
  const others = PART_NAMES.filter((name) => !stats.includes(name));
  const { driveline } = course;
  const count = Math.max(2 * others.length, Math.round((driveline?.lapLength ?? 0) / SPACING));
  const start = course.startPose(0);
  return Array.from({ length: count }, (_, index) => {
    const distance = (index + 0.7) / count * (driveline?.lapLength ?? count * SPACING / 4);
    const node = driveline?.mainLoop.findLast((node) => node.distance <= distance);
    const side = (2 * random.next() - 1) * SPREAD;
    const middle = node
      ? along(node.entry, node.forward, distance - node.distance)
      : along(start.position, start.forward, distance);
    const spot = node ? along(middle, node.right, side * node.width) : middle;
    const { position } = course.dropItem({
      position: along(spot, node?.normal ?? start.up, DROP_HEIGHT),
    });
    const names = index % 2 === 0 ? others : stats;
    return {
      name: names[(index >> 1) % names.length],
      position: Vector.from(position),
      ticksAway: 0,
    };
  });
}

/** The rules of free play, laid over an ordinary race from outside. */
export class Playground {
  readonly parts: LoosePart[];
  readonly garages: Garage[];
  readonly #shadows: Map<Kart, Shadow>;

  constructor(
    course: Course,
    karts: readonly Kart[],
    private readonly onCollect: (garage: Garage, name: PartName) => void = () => {},
  ) {
    this.parts = scatter(course, new Random(1));
    this.garages = karts.map((kart) => new Garage(kart));
    const { driveline } = course;
    this.#shadows = new Map(driveline && karts.map((kart) => [kart, new Shadow(kart, driveline)]));
  }

  /** Before each tick, once the players' controls are written. */
  step(): void {
    for (const part of this.parts) if (part.ticksAway > 0) part.ticksAway--;
    for (const garage of this.garages) {
      const { kart } = garage;
      garage.stepAbility(kart.controls.fire && kart.slot.type === "nothing");
      turnOnTheSpot(kart);
      fly(kart, garage.fitted.sides === "wings", garage.active === "jets");
      this.#shadows.get(kart)?.follow();
      this.#collect(garage);
    }
  }

  #collect(garage: Garage): void {
    const reach = garage.active === "magnet" ? REACH.magnet : REACH.plain;
    for (const part of this.parts) {
      if (part.ticksAway > 0 || part.position.distanceTo(garage.kart.body.position) > reach) {
        continue;
      }
      if (!garage.collect(part.name)) continue;
      part.ticksAway = RETURN_TICKS;
      this.onCollect(garage, part.name);
    }
  }
}
