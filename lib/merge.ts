import { diff3Merge } from "node-diff3";

/** Both sets of changes to `base`, or null if they clash. Lines added at one place are all kept. */
export function mergeLines(base: string, mine: string, theirs: string): string | null {
  const [old, own, other] = [base, mine, theirs].map((text) => text.split(/(?<=\n|\r(?!\n))/));
  const parts = diff3Merge(own, old, other).map(({ ok, conflict }) =>
    ok ?? (conflict!.o.length === 0 ? conflict!.b.concat(conflict!.a) : null)
  );
  return parts.includes(null) ? null : parts.flat().join("");
}
