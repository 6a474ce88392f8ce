// What a computer driver does about a kart that gets nowhere.
import { along, scale } from "../../lib/vec3.ts";
import { overrule } from "../kart/controls.ts";
import type { Kart } from "../kart/kart.ts";
import type { Body } from "../motion/body.ts";
import { GLANCE, GLANCE_TICKS, toTicks } from "../tick.ts";
import { Vector } from "../vector.ts";

/** In m/s. The game's AI gives up below the first, where a wary driver creeps on up a steep hill. */
const CRAWL = { speed: 2, warySpeed: 0.5, seconds: 2 };
/** Hits closer together than `apart` are one. So many over `from` to `to` seconds mean trouble. */
const HITS = { apart: 0.2, count: 3, from: 3, to: 4 };
/** The game has no rule for a kart that circles: one that drives this far to no gain is stuck. */
const WASTED_DISTANCE = 200;
/** In metres beyond the end of a check line. */
const SLIP_REACH = 3;

/** It backs out when full throttle has left it this slow, in m/s, for so many seconds. */
const BLOCKED = {
  byWall: { speed: 1.5, seconds: 0.35 },
  otherwise: { speed: 0.5, seconds: 0.8 },
};
const WALL_MEMORY_TICKS = toTicks(1.5);
/** In metres and seconds, and how often within so many metres of one place. */
const BACKING = { metres: 2.5, seconds: 1.5, tries: 3, clearOf: 10 };
/** It stops backing where there is no road within `below` of a point so far behind it. */
const LOOKING_BACK = { metres: 2, above: 1, below: 2.5 };

/** Decides when a computer driver gives up and presses the rescue key. */
export class StuckWatch {
  #time = 0;
  #crawlTime = 0;
  readonly #hitTimes: number[] = [];
  #furthest = -Infinity;
  #drivenSinceGain = 0;

  /** Call at each glance while the kart is free to move. */
  isStuck({ body, cap, crashTicks }: Kart, wary: boolean): boolean {
    if (crashTicks > 0 && slipsPastLine(body)) return true;
    const speed = Math.abs(body.speed);
    this.#time += GLANCE;
    const crawl = Math.min(wary ? CRAWL.warySpeed : CRAWL.speed, cap / 2);
    this.#crawlTime = body.speed < crawl ? this.#crawlTime + GLANCE : 0;
    this.#drivenSinceGain += speed * GLANCE;
    // A large step back is a lap lost at a check line, from where progress counts afresh.
    const gain = body.raceDistance - this.#furthest;
    if (gain > 0 || gain < -WASTED_DISTANCE) {
      this.#furthest = body.raceDistance;
      this.#drivenSinceGain = 0;
    }
    return this.#crawlTime > CRAWL.seconds || this.#drivenSinceGain > WASTED_DISTANCE ||
      (!wary && body.ticksSinceWall < GLANCE_TICKS && this.#keepsHitting());
  }

  /** The kart is slow on purpose. */
  excuse(): void {
    this.#crawlTime = this.#hitTimes.length = 0;
  }

  reset(): void {
    this.excuse();
    this.#drivenSinceGain = 0;
    this.#furthest = -Infinity;
  }

  #keepsHitting(): boolean {
    const times = this.#hitTimes;
    if (this.#time - (times.at(-1) ?? -Infinity) < HITS.apart) return false;
    while (times.length > 0 && this.#time - times[0] > HITS.to) times.shift();
    times.push(this.#time);
    return times.length >= HITS.count && this.#time - times[0] > HITS.from;
  }
}

/** A crash can knock a kart round the end of a check line, and a rescue costs less than the lap. */
function slipsPastLine({ laps, place, progress: { nose } }: Body): boolean {
  return !place?.onRoad &&
    laps.checks.some(({ source, wall, flight }, at) =>
      laps.active[at] && source.kind === "activate" && !flight && wall?.isBeside(nose, SLIP_REACH)
    );
}

/** Reverses away from a wall or a bank, as a player would before reaching for the rescue key. */
export class BackingOut {
  #blockedTime = 0;
  #metresLeft = 0;
  #secondsLeft = 0;
  #tries = 0;
  readonly #blockedAt = new Vector(Infinity, 0, 0);

  /** Call after a pilot has set the controls. True if it has changed them. */
  drive(kart: Kart): boolean {
    const { body, cap, controls, inputs, speed } = kart;
    if (this.#metresLeft <= 0 || this.#secondsLeft <= 0) {
      const blocked = body.ticksSinceWall < WALL_MEMORY_TICKS ? BLOCKED.byWall : BLOCKED.otherwise;
      const isBlocked = inputs.throttle > 0 && Math.abs(speed) < Math.min(blocked.speed, cap / 2);
      this.#blockedTime = isBlocked ? this.#blockedTime + GLANCE : 0;
      if (this.#blockedTime < blocked.seconds || !this.#begin(body)) return false;
    }
    this.#secondsLeft -= GLANCE;
    if (!hasGroundBehind(body)) this.#metresLeft = 0;
    this.#metresLeft += Math.min(speed, 0) * GLANCE;
    // In reverse, the nose swings away from the side that is steered to.
    const steer = controls.steer < 0 ? 1 : -1;
    Object.assign(overrule(kart), { steer, throttle: 0, brake: true, skid: false, nitro: false });
    return true;
  }

  reset(): void {
    this.#blockedTime = this.#metresLeft = this.#tries = 0;
  }

  #begin({ position }: Body): boolean {
    if (position.distanceTo(this.#blockedAt) > BACKING.clearOf) {
      this.#blockedAt.copy(position);
      this.#tries = 0;
    }
    if (this.#tries >= BACKING.tries) return false;
    this.#metresLeft = ++this.#tries * BACKING.metres;
    this.#secondsLeft = this.#tries * BACKING.seconds;
    this.#blockedTime = 0;
    return true;
  }
}

function hasGroundBehind({ course, position, forward, up }: Body): boolean {
  const { metres, above, below } = LOOKING_BACK;
  const from = along(along(position.toVec3(), forward.toVec3(), -metres), up.toVec3(), above);
  const ground = course.castRay(from, scale(up.toVec3(), -1), { reach: above + below });
  return ground !== null && !ground.surface.reset;
}
