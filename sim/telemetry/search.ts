/** The last of some rows, in rising order of `key`, that is at or before `value`. Else the first. */
export function indexAt<Key extends string>(
  rows: readonly Record<Key, number>[],
  key: Key,
  value: number,
): number {
  let low = 0;
  let high = rows.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rows[middle][key] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
