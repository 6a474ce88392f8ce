import { readTypedNumber } from "../../lib/numbers.ts";
import { descendants, findAttribute, type XmlAttribute, type XmlElement } from "../xml/tree.ts";
import { meantItemKind } from "./pasted-items.ts";

/** Names and whole numbers, which a decimal point would not mend. */
const NOT_DECIMAL = new Set([
  ...["id", "name", "designer", "groups", "model", "texture", "text", "lod_group", "attached"],
  ...["other-id", "other-ids", "same-group", "position", "karts-per-row", "from", "to"],
]);

/** The game reads no other decimals on an item, not even the exporter's `h`. */
const ITEM_DECIMALS = new Set(["x", "y", "z", "xyz"]);

interface DecimalComma {
  element: XmlElement;
  attribute: XmlAttribute;
  meant: string;
  message: string;
}

/** The value with decimal points, if commas are all that is wrong with it. */
export function withDecimalPoints(written: string): string | undefined {
  if (!written.includes(",")) return;
  const parts = written.trim().split(/ +/);
  const isNumber = (part: string): boolean =>
    !part.endsWith(",") && readTypedNumber(part) !== undefined;
  return parts.every(isNumber) ? parts.join(" ").replaceAll(",", ".") : undefined;
}

export function* decimalCommasIn(root: XmlElement): Generator<DecimalComma> {
  for (const element of descendants(root)) {
    const suspects = element.attributes.filter(({ name, value }) =>
      value.includes(",") &&
      (meantItemKind(element.name) ? ITEM_DECIMALS.has(name) : !NOT_DECIMAL.has(name))
    );
    if (suspects.length === 0) continue;
    for (const name of new Set(suspects.map((suspect) => suspect.name))) {
      const attribute = findAttribute(element, name)!;
      const meant = withDecimalPoints(attribute.value);
      const message =
        `${name}="${attribute.value}" has a decimal comma, which the game cannot read. It needs "${meant}".`;
      if (meant) yield { element, attribute, meant, message };
    }
  }
}
