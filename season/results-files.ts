// Tells a file of results from the rest. Apart from the readers, so that a drop need not load them.
import { decodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";

export const DATABASE_NAME = /\.(?:db3?|sqlite3?)$/i;
/** The game keeps its earlier logs as stdout.log.1 and so on. */
const RECORDING_NAME = /\.(?:replay|tmerun|log(?:\.\d+)?)$/i;

export function startsAsReplay(text: string): boolean {
  return /^\s*version:\s*\d/i.test(text.slice(0, 100));
}

/** `start` is the file's first few thousand bytes. */
export function holdsResults(name: string, start: Bytes): boolean {
  const text = decodeText(start);
  return DATABASE_NAME.test(name) || RECORDING_NAME.test(name) || startsAsReplay(text) ||
    /^SQLite format 3|\[RunRecord\]|^\[info +\] /m.test(text);
}
