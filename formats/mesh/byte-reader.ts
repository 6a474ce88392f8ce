import type { Bytes } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";

const NAMES = new TextDecoder();

/** Reads little-endian values in order, and never past `end`. */
export class ByteReader {
  readonly view: DataView;

  constructor(
    readonly bytes: Bytes,
    readonly file: string,
    public at = 0,
    readonly end: number = bytes.length,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get remaining(): number {
    return this.end - this.at;
  }

  refuse(cause: string): never {
    throw new InputError({ file: this.file, message: `${cause} (at byte ${this.at}).` });
  }

  need(length: number): void {
    if (length < 0 || length > this.remaining) this.refuse("The mesh is cut short or damaged");
  }

  /** Steps over `length` bytes, and returns where they begin. */
  take(length: number): number {
    this.need(length);
    this.at += length;
    return this.at - length;
  }

  /** A reader of the next `length` bytes alone. */
  section(length: number): ByteReader {
    return new ByteReader(this.bytes, this.file, this.take(length), this.at);
  }

  u8(): number {
    return this.bytes[this.take(1)];
  }

  u16(): number {
    return this.view.getUint16(this.take(2), true);
  }

  i32(): number {
    return this.view.getInt32(this.take(4), true);
  }

  f32(): number {
    return this.view.getFloat32(this.take(4), true);
  }

  text(length: number): string {
    return NAMES.decode(this.bytes.subarray(this.take(length), this.at));
  }

  textToNul(): string {
    const text = this.text(this.bytes.indexOf(0, this.at) - this.at);
    this.take(1);
    return text;
  }
}
