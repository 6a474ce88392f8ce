// Edits to one layer's say in a kart parameter.
import { type Attribute, ATTRIBUTES } from "./attributes.ts";
import type { Revision } from "./revision.ts";
import { spellNumber, spellReplacement } from "./spelling.ts";
import type { Layer } from "./tuning.ts";
import { combinedValue, keyInFile } from "./values.ts";

/** Lists that the game steps through side by side. */
export const LINKED_ARRAYS: readonly (readonly Attribute[])[] = ["gear", "skid", "startup"].map(
  (name) => ATTRIBUTES.filter(({ group, kind }) => group === name && kind === "array"),
);

/** Gives the lists linked to `model` its length, in the last of `layers`. */
export function resizeLinkedArrays(
  revision: Revision,
  layers: readonly Layer[],
  model: Attribute,
): void {
  const edited = layers.map((layer) => revision.layer(layer));
  const listOf = (one: Attribute): number[] | undefined =>
    combinedValue(revision.tuning, edited, one) as number[] | undefined;
  const length = listOf(model)?.length;
  const spell = layers.length === 1 ? spellNumber : spellReplacement;
  for (const attribute of LINKED_ARRAYS.find((linked) => linked.includes(model)) ?? []) {
    const list = listOf(attribute);
    if (!list || !length || list.length === length || !list.every(Number.isFinite)) continue;
    const items = Array.from({ length }, (_, at) => spell(list[at] ?? list.at(-1)));
    revision.set(layers.at(-1)!, attribute.key, items.join(" "));
  }
}

/** Sets the text of the last of `layers`, which run from the base. */
export function setLayerText(
  revision: Revision,
  layers: readonly Layer[],
  attribute: Attribute,
  text: string,
): void {
  revision.set(layers.at(-1)!, keyInFile(revision.tuning, attribute)!, text);
  resizeLinkedArrays(revision, layers, attribute);
}
