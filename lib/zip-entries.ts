// fflate's own zip readers do not do for files from strangers: one trusts an entry's stated size
// and inflates on past it, and the streaming one takes chance bytes in an entry for its end.
import { Inflate } from "fflate";
import { decodeText } from "./encoding.ts";
import type { Bytes } from "./files.ts";

const END_RECORD = { mark: 0x06054b50, bytes: 22, longestComment: 0xffff };
const ZIP64_LOCATOR = { mark: 0x07064b50, bytes: 20 };
const DIRECTORY_RECORD = { mark: 0x02014b50, bytes: 46 };
const LOCAL_RECORD_BYTES = 30;
const ZIP64_FIELD = 1;
const IN_ZIP64_FIELD = 0xffffffff;
const ENCRYPTED = 1;
const [STORED, DEFLATED] = [0, 8];
/** Deflate packs 1032 to 1 at most, so one step unpacks no more than 16 MB. */
const STEP_BYTES = 16_384;

export interface ZipEntry {
  name: string;
  /** As the zip states it. */
  size: number;
  unpack(): Bytes;
}

function long(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

function findDirectory(view: DataView): { at: number; count: number } {
  let end = view.byteLength - END_RECORD.bytes;
  const earliest = Math.max(0, end - END_RECORD.longestComment);
  while (end >= earliest && view.getUint32(end, true) !== END_RECORD.mark) end--;
  if (end < earliest) throw new Error("it has no list of files");
  const locator = end - ZIP64_LOCATOR.bytes;
  if (locator < 0 || view.getUint32(locator, true) !== ZIP64_LOCATOR.mark) {
    return { at: view.getUint32(end + 16, true), count: view.getUint16(end + 10, true) };
  }
  const record = long(view, locator + 8);
  return { at: long(view, record + 48), count: long(view, record + 32) };
}

/** An entry's unpacked size, packed size and place, wherever the zip keeps them. */
function measures(view: DataView, record: number, extras: number, extrasEnd: number): number[] {
  let at = extras;
  while (at < extrasEnd && view.getUint16(at, true) !== ZIP64_FIELD) {
    at += 4 + view.getUint16(at + 2, true);
  }
  return [24, 20, 42].map((offset) => view.getUint32(record + offset, true))
    .map((value) => value === IN_ZIP64_FIELD ? long(view, (at += 8) - 4) : value);
}

function inflate(packed: Bytes, size: number): Bytes | null {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((part) => {
    if (filled + part.length <= size) bytes.set(part, filled);
    filled += part.length;
  });
  for (let at = 0; at < packed.length && filled <= size; at += STEP_BYTES) {
    stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
  }
  return filled === size ? bytes : null;
}

/** Throws a plain error with the cause if the zip is damaged. */
export function* zipEntries(zip: Bytes): Generator<ZipEntry> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const short = (at: number): number => view.getUint16(at, true);
  let packedInAll = 0;
  let { at, count } = findDirectory(view);
  for (; count > 0; count--) {
    if (view.getUint32(at, true) !== DIRECTORY_RECORD.mark) {
      throw new Error("its list of files is broken");
    }
    const [flags, method] = [short(at + 8), short(at + 10)];
    const extras = at + DIRECTORY_RECORD.bytes + short(at + 28);
    const extrasEnd = extras + short(at + 30);
    const name = decodeText(zip.subarray(at + DIRECTORY_RECORD.bytes, extras));
    const [size, packedSize, local] = measures(view, at, extras, extrasEnd);
    packedInAll += LOCAL_RECORD_BYTES + packedSize;
    if (packedInAll > zip.length) throw new Error("its entries overlap");
    const unpack = (): Bytes => {
      if (flags & ENCRYPTED) throw new Error(`"${name}" needs a password`);
      if (method !== STORED && method !== DEFLATED) {
        throw new Error(`"${name}" is packed by another method than Deflate`);
      }
      const start = local + LOCAL_RECORD_BYTES + short(local + 26) + short(local + 28);
      const packed = zip.subarray(start, start + packedSize);
      const bytes = method === STORED ? packed.slice() : inflate(packed, size);
      if (bytes?.length !== size) throw new Error(`"${name}" is not of the size that it states`);
      return bytes;
    };
    yield { name, size, unpack };
    at = extrasEnd + short(at + 32);
  }
}
