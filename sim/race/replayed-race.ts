import type { Replay, ReplayFrame } from "../../formats/replay.ts";
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import type { Tuning } from "../../formats/tuning/tuning.ts";
import { indexAt } from "../../lib/maths.ts";
import type { Kart } from "../kart/kart.ts";
import { TUX } from "../kart/models.ts";
import { KartLook } from "../telemetry/kart-look.ts";
import { LapRecorder, type LapTrace, TICKS_PER_SAMPLE } from "../telemetry/lap-recorder.ts";
import type { Course } from "../track/course.ts";
import type { RaceItem } from "./pickup.ts";
import { Race } from "./race.ts";

/** A recording may end this many metres short of the line, since its rows are 0.1 s apart. */
const LAST_ROW_REACH = 6;

interface Venue {
  course: Course;
  tuning: Tuning;
  items?: readonly RaceItem[];
}

type Points = Record<"traction" | "turning", number>;

/** By compound. The race's tuning is not in the replay, so the most points seen stand for a new set. */
function newSetsOf({ karts }: Replay): Map<number, Points> {
  const most = new Map<number, Points>();
  for (const { tyres } of karts.flatMap(({ frames }) => frames)) {
    if (!tyres) continue;
    const { traction, turning } = most.get(tyres.compound) ?? tyres;
    most.set(tyres.compound, {
      traction: Math.max(traction, tyres.traction),
      turning: Math.max(turning, tyres.turning),
    });
  }
  return most;
}

/** A race of the real game. Its karts are put where the replay has them, and nothing is simulated. */
export class ReplayedRace extends Race {
  /** The stock game records none. */
  readonly hasTyres: boolean;
  readonly #look = new KartLook();
  readonly #lastTime: number;
  readonly #newSets: Map<number, Points>;

  constructor({ course, tuning, items }: Venue, readonly replay: Replay) {
    super({
      course,
      tuning,
      items,
      // A replay does not say which boxes were taken.
      powerups: false,
      settings: { laps: replay.laps, fuelMode: "off" },
      countdown: false,
      entrants: replay.karts.map(({ ident, driver, frames: [{ tyres }] }) => ({
        name: driver,
        model: { ...TUX, ident },
        compound: tyres && Math.max(1, tyres.compound),
      })),
    });
    this.hasTyres = replay.karts.every(({ frames }) => frames[0].tyres);
    this.#newSets = newSetsOf(replay);
    this.#lastTime = Math.max(...replay.karts.map(({ frames }) => frames.at(-1)!.time));
    for (const kart of this.karts) this.#pose(kart);
    // The header has the winner's official time, which is a little off the rows' clock.
    let offset: number | undefined;
    this.listen((event) => {
      if (event.type !== "finish") return;
      offset ??= replay.time - this.clock;
      if (Math.abs(offset) < 1) event.kart.finishTime = this.clock + offset;
    });
  }

  override get over(): boolean {
    return super.over || this.clock > this.#lastTime;
  }

  override step(): void {
    this.tick++;
    for (const kart of this.karts) this.#pose(kart);
    this.countLaps();
  }

  #pose(kart: Kart): void {
    const { frames } = this.replay.karts[kart.index];
    const { body } = kart;
    const look = this.#look;
    const hasEnded = !look.replay(frames, this.clock);
    body.position.copy(look.position);
    body.forward.copy(look.forward);
    body.up.copy(look.up);
    body.progress.jump(body);
    kart.speed = hasEnded ? 0 : look.speed;
    kart.steer = look.steer;
    kart.skid.level = look.sparkLevel;
    kart.nitro.burning = look.nitroFlame;
    kart.boosts.force = Number(look.zipperFlame);
    // By distance, since the check lines may have been edited after the race.
    const line = (body.laps.completed + 1) * (this.course.driveline?.lapLength ?? Infinity);
    if (body.raceDistance + (hasEnded ? LAST_ROW_REACH : 0) >= line) body.laps.completed++;
    this.#fitTyres(kart, frames[indexAt(frames, "time", this.clock)]);
  }

  #fitTyres({ tyres, stats, log }: Kart, { tyres: recorded }: ReplayFrame): void {
    if (!recorded || recorded.compound < 1) return;
    const compound = compoundWithId(stats.compounds, recorded.compound);
    if (!compound.fittable) return;
    const { lives, compound: before } = tyres;
    const whole = this.#newSets.get(recorded.compound)!;
    const percentOf = (life: "traction" | "turning"): number =>
      100 * recorded[life] / whole[life] || 0;
    tyres.fit(compound, percentOf("traction"), percentOf("turning"));
    // Lives only ever rise at a changer.
    const isChanged = compound !== before || tyres.tractionPercent > lives.tractionPercent + 0.1;
    if (isChanged && this.tick > 0) log.addStop("tyres", this.clock, lives);
  }
}

/** The laps of one kart of a replay. */
export interface ReplayedLaps {
  driver: string;
  hasTyres: boolean;
  traces: LapTrace[];
}

/** The winner first. */
export function replayedLaps(venue: Venue, replay: Replay): ReplayedLaps[] {
  const race = new ReplayedRace(venue, replay);
  const recorders = race.karts.map((kart) => new LapRecorder(kart));
  race.listen((event) => event.type === "lap" && recorders[event.kart.index].endLap(event.record));
  while (!race.over) {
    for (const recorder of race.tick % TICKS_PER_SAMPLE === 0 ? recorders : []) {
      if (!recorder.kart.finished) recorder.sample(race.clock - recorder.kart.log.lapStart);
    }
    race.step();
  }
  return race.order.map(({ name, index }) => ({
    driver: name,
    hasTyres: race.hasTyres,
    traces: recorders[index].traces.filter(({ record }) => record),
  }));
}
