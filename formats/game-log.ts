// What the game prints while it runs with `--check-debug`. The stock game and the mod write alike.

export type LogEntry =
  /** The menus' files are read, and the track is next. */
  | { type: "loading" }
  /** The track is loaded. */
  | { type: "racing" }
  | { type: "check"; check: number; time: number }
  /** The first of a race begins lap 1. */
  | { type: "lap" }
  /** The race is over. */
  | { type: "profile" }
  | Complaint;

export interface Complaint {
  type: "complaint";
  level: "warn" | "error" | "fatal";
  /** The part of the game that complains, such as `CheckManager`. */
  part: string;
  text: string;
}

/** Not called fatal. Without a start, the artists' mode that logs the checks lets the kart fly. */
const ENDS_RACE = /^(?:No valid starting position|Can't find track named)/;
const LINE = /\[(\w+) *\] ([^:]*): (.*)/;

/** Undefined for a line that says nothing about the race. */
export function readLogLine(line: string): LogEntry | undefined {
  const [, level, part, text] = LINE.exec(line) ?? [];
  if (text && ENDS_RACE.test(text)) return { type: "complaint", level: "fatal", part, text };
  if (level === "warn" || level === "error" || level === "fatal") {
    return { type: "complaint", level, part, text: text.trim() };
  }
  if (part === "RaceManager" && text.startsWith("Nb of karts")) return { type: "loading" };
  if (part === "Track" && text.startsWith("Overall scene complexity")) return { type: "racing" };
  if (part === "profile") return { type: "profile" };
  if (part !== "CheckStructure") return;
  const [, check, time] = /^Check structure (\d+) triggered .* at (\d+\.\d+)/.exec(text) ?? [];
  if (check) return { type: "check", check: Number(check), time: Number(time) };
  if (/ new lap \d+ triggered/.test(text)) return { type: "lap" };
}

/** Of one kart's race, gathered line by line. */
export class GameLog {
  stage: "starting" | "loading" | "racing" | "over" = "starting";
  /** The race time at each crossing of the line. The first begins lap 1. */
  readonly crossings: number[] = [];
  lastCheck?: { check: number; time: number };
  /** Each once. Those from before the track is loaded are about the menus, unless they are fatal. */
  readonly complaints: Complaint[] = [];

  static readonly #MOST_COMPLAINTS = 100;

  get laps(): number {
    return Math.max(0, this.crossings.length - 1);
  }

  get fatal(): Complaint | undefined {
    return this.complaints.find(({ level }) => level === "fatal");
  }

  add(line: string): void {
    const entry = readLogLine(line);
    if (entry?.type === "loading" || entry?.type === "racing") this.stage = entry.type;
    else if (entry?.type === "profile") this.stage = "over";
    else if (entry?.type === "check") this.lastCheck = { check: entry.check, time: entry.time };
    else if (entry?.type === "lap") this.crossings.push(this.lastCheck?.time ?? 0);
    else if (entry?.type === "complaint" && this.#isNews(entry)) this.complaints.push(entry);
  }

  #isNews({ level, text }: Complaint): boolean {
    if (level === "fatal") return true;
    return (this.stage === "loading" || this.stage === "racing") &&
      this.complaints.length < GameLog.#MOST_COMPLAINTS &&
      !this.complaints.some((known) => known.text === text);
  }
}

export interface GameRun {
  /** `closed` is an orderly end: the player quit, or the race's time ran out before the last lap. */
  end: "finished" | "closed" | "crashed" | "time-limit" | "cancelled";
  /** The exit status, or the name of the signal. */
  status: string;
  log: GameLog;
}
