import { sectionPhrases } from "../formats/policy/describe.ts";
import type { Kart } from "../sim/kart/kart.ts";
import type { Race } from "../sim/race/race.ts";
import type { RaceEvent } from "../sim/race/state.ts";
import {
  LapRecorder,
  type LapTrace,
  TICKS_PER_SAMPLE,
  timeAtDistance,
} from "../sim/telemetry/lap-recorder.ts";
import { TICKS_PER_SECOND } from "../sim/tick.ts";
import { announce, type Announcement, announceSection } from "./announcements.ts";
import type { Chime } from "./sound.ts";

const SHOWN_SECONDS = { short: 3, long: 7 };
const MOST_MESSAGES = 3;

interface Message extends Announcement {
  /** The tick at which it goes. */
  until: number;
}

/** Holds the quickest whole lap. It outlives a restart, so it is passed in. */
export interface BestLap {
  trace: LapTrace | null;
}

/** One kart as the person who drives or watches it knows it. */
export class Seat {
  readonly recorder: LapRecorder;
  /** The latest sound that has not been played yet. */
  chime: Chime | null = null;
  #messages: Message[] = [];
  #section = -1;

  constructor(readonly race: Race, readonly kart: Kart, readonly best: BestLap) {
    this.recorder = new LapRecorder(kart);
  }

  get lapTime(): number {
    return Math.max(0, (this.kart.finishTime ?? this.race.clock) - this.kart.log.lapStart);
  }

  /** Seconds behind the best lap at this point of the track. Null with nothing to compare. */
  get gap(): number | null {
    const { best: { trace }, kart, recorder } = this;
    if (!trace || kart.log.partial || kart.finished || recorder.distance < 0) return null;
    return this.lapTime - timeAtDistance(trace, recorder.distance);
  }

  get messages(): Message[] {
    return this.#messages.filter(({ until }) => until > this.race.tick);
  }

  tell(announcement: Announcement): void {
    this.chime = announcement.chime ?? this.chime;
    if (!announcement.title) return;
    const seconds = announcement.long ? SHOWN_SECONDS.long : SHOWN_SECONDS.short;
    const message = { ...announcement, until: this.race.tick + seconds * TICKS_PER_SECOND };
    this.#messages = [...this.messages, message].slice(-MOST_MESSAGES);
  }

  hear(event: RaceEvent): void {
    const announcement = announce(event, this.kart);
    if (event.type === "lap" && event.kart === this.kart) {
      const isBest = this.#keepIfBest(this.recorder.endLap(event.record));
      if (isBest && announcement) announcement.tone = "good";
    }
    if (announcement) this.tell(announcement);
  }

  beforeTick(): void {
    const { race, kart } = this;
    if (race.tick < 0 || kart.finished) return;
    if (race.tick % TICKS_PER_SAMPLE === 0) this.recorder.sample(this.lapTime);
    // On the grid the game has a kart in the last section, which is not worth announcing.
    if (kart.body.laps.completed < 0 || kart.rules.sectionIndex === this.#section) return;
    const isFirst = this.#section < 0;
    this.#section = kart.rules.sectionIndex;
    const { sections } = race.policy.policy;
    if (isFirst && sections.length === 1 && sectionPhrases(sections[0]).length === 0) return;
    this.tell(announceSection(race, this.#section));
  }

  #keepIfBest(trace: LapTrace): boolean {
    const { time, partial } = trace.record!;
    const isBest = !partial && time < (this.best.trace?.record?.time ?? Infinity);
    if (isBest) this.best.trace = trace;
    return isBest;
  }
}
