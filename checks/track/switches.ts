import type { CheckedRace } from "./race.ts";
import { type TrackFinding, trackFinding } from "./source.ts";

/** What the installed game's own settings take away from this race. */
export function* switchFindings({ switches, settings }: CheckedRace): Generator<TrackFinding> {
  if (!switches) return;
  const { file, line, hasElement, changers, wear } = switches;
  const off = (message: string): TrackFinding =>
    trackFinding("game-switched-off", message, { file, line });
  if (!hasElement) {
    yield off(
      'Without <tme-rules enable-tyre-changers="true" enable-tyre-degradation="true"/>, the game has no pits, wear or fuel use.',
    );
    return;
  }
  if (!changers) yield off("enable-tyre-changers is not true, so the game hides every pit.");
  if (!wear && settings.fuelMode !== "off") {
    yield off("enable-tyre-degradation is not true, so fuel never burns and tyres do not wear.");
  }
}
