import { InputError } from "./problem.ts";

const MB = 1024 * 1024;

/** Input past one of these is refused. Each is far above the largest real file. */
export const LIMITS = {
  zipBytes: 500 * MB,
  unpackedBytes: 1000 * MB,
  files: 20_000,
  xmlCharacters: 32 * MB,
  xmlDepth: 200,
  xmlElements: 500_000,
  xmlAttributes: 2_000_000,
  meshBytes: 200 * MB,
  /** How many times its own size a .b3dz may unpack to. */
  meshPacking: 100,
  meshParts: 10_000,
  meshDepth: 100,
  libraries: 1000,
  placedObjects: 300_000,
  /** The text of a track's libraries, counted each time that one is placed. */
  placedCharacters: 32 * MB,
  quads: 50_000,
  edges: 200_000,
  checks: 1000,
  solidTriangles: 5_000_000,
  laps: 1000,
  karts: 20,
  policyCharacters: 200_000,
  policySections: 1000,
  /** Ids from 123 mean fuel and kart swaps. */
  compounds: 122,
  /** In one section of a tuning, such as its classes. */
  tuningLayers: 200,
  linkCharacters: 500_000,
  replayCharacters: 128 * MB,
  /** A server's database, a replay or a log. */
  resultsBytes: 256 * MB,
  /** Pit items that one drive-through proof takes. */
  provedPits: 60,
  /** Of one rule. The rest are counted, and not listed. */
  listedFindings: 1000,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MB)} MB`;
}

function sizeLimitOf(file: string): number {
  if (/\.xml$/i.test(file)) return LIMITS.xmlCharacters;
  return /\.(?:spm|b3dz?)$/i.test(file) ? LIMITS.meshBytes : LIMITS.unpackedBytes;
}

/** Refuses a file before it is read. By default its extension chooses the limit. */
export function limitSize(size: number, file: string, limit: number = sizeLimitOf(file)): void {
  if (size <= limit) return;
  const message = `It is larger than ${megabytes(limit)}, which is the limit.`;
  throw new InputError({ file, message });
}

export function limitFileCount(count: number, file: string): void {
  if (count <= LIMITS.files) return;
  const message = `It holds more than ${LIMITS.files} files, which is the limit.`;
  throw new InputError({ file, message });
}
