import type { Choice } from "./Field.tsx";

/** The options of a field, from a table whose entries are labels or have one. */
export function choicesOf<Key extends string>(
  table: Readonly<Record<Key, string | { label: string }>>,
): Choice<Key>[] {
  return (Object.keys(table) as Key[]).map((value) => {
    const entry: string | { label: string } = table[value];
    return { value, label: typeof entry === "string" ? entry : entry.label };
  });
}
