import type { Replay, ReplayFrame } from "../formats/replay.ts";
import { kartColour } from "../lib/colour.ts";
import type { Controls } from "../sim/kart/controls.ts";
import type { Kart } from "../sim/kart/kart.ts";
import type { Race } from "../sim/race/race.ts";
import { type ReplayedLaps, ReplayedRace } from "../sim/race/replayed-race.ts";
import type { Driver } from "../sim/race/state.ts";
import { Ghost, KartLook } from "../sim/telemetry/kart-look.ts";
import { timeAtDistance } from "../sim/telemetry/lap-recorder.ts";
import { Sectors } from "../sim/telemetry/sectors.ts";
import { TICK, TICKS_PER_SECOND } from "../sim/tick.ts";
import { Seat } from "./seat.ts";
import type { DriveSetup } from "./setup.ts";

const PLAYER_COLOURS = ["#19c9a0", "#ff8a2a"];
/** Kart-ticks for one frame of a jump ahead, which keeps the page answering. */
const SEEK_WORK = 12_000;
/** Once the players are in, the others get this many times as long again to finish. */
const PATIENCE = 1.5;

interface ControlSource {
  writeTo(player: number, controls: Controls): void;
}

/** A race in real time, with the people who drive or watch it. It needs no screen. */
export class DriveSession {
  readonly looks: readonly KartLook[];
  readonly colours: readonly string[];
  readonly sectors: Sectors;
  /** False for a replay that recorded none. */
  readonly hasTyres: boolean;
  ghosts: Ghost[] = [];
  /** Of the replay that drives along as ghosts, the winner first. */
  replayedLaps: readonly ReplayedLaps[] = [];
  /** Run before each tick, once the players' controls are written. */
  readonly beforeTick = new Set<() => void>();
  /** How far the clock is into the next tick. */
  share = 0;
  /** The race time that it is running to as fast as it can, or null. */
  seekingTo: number | null = null;
  showsBestLap = true;

  readonly #bestGhost: Ghost;
  /** While watching, every kart is timed, so that its laps are there when it is followed. */
  readonly #watched: readonly Seat[];
  #replayed = new Map<Ghost, readonly ReplayFrame[]>();

  /** `computerFor` makes the driver that takes a kart over. It is null if there can be none. */
  constructor(
    readonly race: Race,
    readonly setup: DriveSetup,
    readonly seats: Seat[],
    readonly computerFor: ((kart: Kart) => Driver) | null,
  ) {
    this.looks = race.karts.map(() => new KartLook());
    this.colours = race.karts.map(({ index }) => {
      const player = setup.watch ? -1 : seats.findIndex(({ kart }) => kart.index === index);
      return PLAYER_COLOURS[player] ??
        kartColour(index);
    });
    this.#watched = (setup.watch ? race.karts : []).map((kart) =>
      kart === seats[0].kart ? seats[0] : new Seat(race, kart, { trace: null })
    );
    this.sectors = new Sectors(race.course);
    this.hasTyres = !(race instanceof ReplayedRace) || race.hasTyres;
    this.#bestGhost = new Ghost(seats[0].kart.model.ident);
    this.setReplay(null);
    race.listen((event) => {
      for (const seat of this.timed) seat.hear(event);
      if (event.type === "finish" && !setup.watch) this.#finish(event.kart);
    });
    if (setup.autopilot) this.handOver(true);
    this.seekingTo = setup.watch?.seconds ?? null;
    this.#remember();
    this.#show();
  }

  /** Of the real game, which records no classes, nitro, items or fuel. */
  get isReplay(): boolean {
    return this.race instanceof ReplayedRace;
  }

  /** The karts whose laps are recorded. */
  get timed(): readonly Seat[] {
    return this.setup.watch ? this.#watched : this.seats;
  }

  /** No person has a kart in hand, so time may run faster. */
  get automatic(): boolean {
    return !!this.setup.watch ||
      this.seats.every(({ kart }) => this.race.drivers[kart.index] !== null);
  }

  /** There is nothing left to wait for. */
  get finished(): boolean {
    if (this.seekingTo !== null) return false;
    return this.setup.watch ? this.race.over : this.seats.every(({ kart }) => kart.finished);
  }

  /** Gives the first player's kart to the computer, or takes it back. */
  handOver(toComputer: boolean): void {
    const { kart } = this.seats[0];
    if (!kart.finished) {
      this.race.drivers[kart.index] = toComputer ? this.computerFor?.(kart) ?? null : null;
    }
  }

  /** While watching, moves to another kart. */
  follow(kart: Kart): void {
    this.seats[0] = this.#watched[kart.index];
  }

  /** Seconds behind the replay's winner at the kart's place in the race. */
  gapToReplay({ kart, recorder }: Seat): number | null {
    const lap = Math.max(0, kart.body.laps.completed) + 1;
    const trace = this.replayedLaps[0]?.traces.find((trace) => trace.lap === lap);
    if (!trace || kart.finished || recorder.distance < 0) return null;
    const { endTime, time } = trace.record!;
    return this.race.clock - (endTime - time + timeAtDistance(trace, recorder.distance));
  }

  setReplay(replay: Replay | null, laps: readonly ReplayedLaps[] = []): void {
    this.replayedLaps = laps;
    this.#replayed = new Map(replay?.karts.map(({ ident, frames }) => [new Ghost(ident), frames]));
    this.ghosts = [this.#bestGhost, ...this.#replayed.keys()];
  }

  /** Runs the whole ticks that fit, and leaves the looks between the last two. */
  advance(seconds: number, input: ControlSource): void {
    const due = this.share + seconds * TICKS_PER_SECOND;
    const ticks = Math.floor(due + 1e-6);
    this.share = Math.max(0, due - ticks);
    for (let left = ticks; left > 0; left--) {
      if (left === 1) this.#remember();
      this.#tick(input);
    }
    this.#show();
  }

  /** One frame's worth of the way to `seekingTo`. */
  seek(input: ControlSource): void {
    const { race, seekingTo, setup: { watch } } = this;
    const pending = (): boolean => !race.over && race.clock < seekingTo!;
    for (let work = 0; work < SEEK_WORK && pending(); work += race.karts.length) this.#tick(input);
    if (!pending()) {
      this.seekingTo = null;
      if (watch && watch.kart === undefined) this.follow(race.order[0]);
    }
    this.#remember();
    this.#show();
  }

  #tick(input: ControlSource): void {
    for (let player = 0; player < this.seats.length; player++) {
      const { kart } = this.seats[player];
      if (!this.race.drivers[kart.index]) input.writeTo(player, kart.controls);
    }
    for (const seat of this.timed) seat.beforeTick();
    if (this.beforeTick.size > 0) { for (const prepare of this.beforeTick) prepare(); }
    this.race.step();
  }

  #remember(): void {
    for (const kart of this.race.karts) this.looks[kart.index].remember(kart);
  }

  #show(): void {
    for (const kart of this.race.karts) this.looks[kart.index].follow(kart, this.share);
    const lag = (1 - this.share) * TICK;
    const { best, kart, lapTime } = this.seats[0];
    const racesBest = this.showsBestLap && this.race.karts.length === 1 && !kart.log.partial;
    this.#bestGhost.show(racesBest ? best.trace?.samples : undefined, lapTime - lag);
    for (const [ghost, frames] of this.#replayed) ghost.show(frames, this.race.clock - lag);
  }

  #finish(kart: Kart): void {
    if (!this.seats.some((seat) => seat.kart === kart)) return;
    this.race.drivers[kart.index] ??= this.computerFor?.(kart) ?? null;
    if (this.finished && !this.race.over) this.seekingTo = this.race.clock * (1 + PATIENCE);
  }
}
