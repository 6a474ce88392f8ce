// Any file that holds results, told by its content.
import { RUN_TAG } from "../formats/run-log.ts";
import { isDatabase, readDatabase } from "../formats/server/database.ts";
import type { RaceRecord } from "../formats/server/race-record.ts";
import { readLoggedResults, readReplayedRace } from "../formats/server/recorded-races.ts";
import { decodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { LIMITS, limitSize } from "../lib/limits.ts";
import { InputError } from "../lib/problem.ts";
import { DATABASE_NAME, startsAsReplay } from "./results-files.ts";

/** Oldest first. */
export async function readResults(bytes: Bytes, file: string): Promise<RaceRecord[]> {
  limitSize(bytes.length, file, LIMITS.resultsBytes);
  if (isDatabase(bytes) || DATABASE_NAME.test(file)) return await readDatabase(bytes, file);
  const text = decodeText(bytes);
  if (startsAsReplay(text) || /\.replay$/i.test(file)) return [readReplayedRace(text, file)];
  if (text.includes(RUN_TAG) || /^\s*S\s/im.test(text.slice(0, 10_000))) {
    return readLoggedResults(text, file);
  }
  const message = /\[(?:info|warn|error) *\]/.test(text)
    ? "This log has no laps in it. A server's own log never has: use a player's stdout.log."
    : "It is not a server's database, a replay or a player's log.";
  throw new InputError({ file, message });
}
