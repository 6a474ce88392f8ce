import { newlineOf } from "../../formats/xml/edit.ts";
import type { TextChange } from "../../lib/text.ts";

/**
 * A text as a text editor holds it, with `\n` for every line end, and the way back to the file's
 * own. Each line end that an edit does not touch stays as it is, even in a file that mixes them.
 */
export class PlainLines {
  readonly text: string;
  /** Offsets in the plain text of the line ends that are two characters in the file. */
  readonly #pairs: number[];

  constructor(private readonly original: string) {
    this.text = original.replace(/\r\n?/g, "\n");
    this.#pairs = Array.from(original.matchAll(/\r\n/g), ({ index }, earlier) => index - earlier);
  }

  toPlain(offset: number): number {
    return offset - this.#countWhile((pair, earlier) => pair + earlier < offset);
  }

  toOriginal({ from, to, insert }: TextChange): TextChange {
    const moved = (offset: number): number => offset + this.#countWhile((pair) => pair < offset);
    const newline = newlineOf(this.original);
    return { from: moved(from), to: moved(to), insert: insert.replaceAll("\n", newline) };
  }

  #countWhile(holds: (pair: number, earlier: number) => boolean): number {
    let low = 0;
    let high = this.#pairs.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(this.#pairs[middle], middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
