/** A file's text, and the name that messages give it. */
export interface NamedText {
  file: string;
  text: string;
}

/** Replaces `from` up to `to` with `insert`. Offsets count UTF-16 units of the text as it was. */
export interface TextChange {
  from: number;
  to: number;
  insert: string;
}

/** Applies changes that do not overlap. Insertions at one offset keep their order. */
export function applyChanges(text: string, changes: readonly TextChange[]): string {
  let result = "";
  let done = 0;
  for (const change of inOrder(changes)) {
    if (change.from < done) throw new RangeError("Text changes overlap");
    result += text.slice(done, change.from) + change.insert;
    done = change.to;
  }
  return result + text.slice(done);
}

/** Compares in halving blocks, which the engine does far faster than character by character. */
function equalRun(most: number, areEqual: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let block = 1 << 16; block >= 1; block >>= 1) {
    while (length + block <= most && areEqual(length, length + block)) length += block;
  }
  return length;
}

/** The one change that turns `before` into `after`, or none when they are equal. */
export function changesBetween(before: string, after: string): TextChange[] {
  if (before === after) return [];
  const shorter = Math.min(before.length, after.length);
  const head = equalRun(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const tail = equalRun(
    shorter - head,
    (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to),
  );
  return [{ from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) }];
}

/** Returns a function from an offset to its line, counted from 1. Build it once per text. */
export function lineFinder(text: string): (offset: number) => number {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [0, ...text.matchAll(/\r\n?|\n/g).map((end) => end.index + end[0].length)];
    let low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

function inOrder(changes: readonly TextChange[]): TextChange[] {
  return changes.toSorted((a, b) => a.from - b.from || a.to - b.to);
}

/** The changes that lead back to `text` once `changes` have been applied to it. */
export function invertChanges(text: string, changes: readonly TextChange[]): TextChange[] {
  let shift = 0;
  return inOrder(changes).map(({ from, to, insert }) => {
    const start = from + shift;
    shift += insert.length - (to - from);
    return { from: start, to: start + insert.length, insert: text.slice(from, to) };
  });
}

/** Where the characters at `offsets` are after the changes. Those that were replaced are left out. */
export function mapOffsets(offsets: readonly number[], changes: readonly TextChange[]): number[] {
  const ordered = inOrder(changes);
  let [passed, shift] = [0, 0];
  return offsets.toSorted((a, b) => a - b).flatMap((offset) => {
    for (; ordered[passed]?.to <= offset; passed++) {
      const { from, to, insert } = ordered[passed];
      shift += insert.length - (to - from);
    }
    return ordered[passed]?.from <= offset ? [] : [offset + shift];
  });
}
