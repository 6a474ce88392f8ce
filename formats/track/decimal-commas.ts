import { readTypedNumber } from "../numbers.ts";
import { descendants, findAttribute, type XmlAttribute, type XmlElement } from "../xml/tree.ts";

/** Attributes that hold numbers and bear on the race. Others are names, or only looks. */
const NUMBER_ATTRIBUTES = new Set([
  ...["x", "y", "z", "xyz", "hpr", "scale", "radius", "min-height", "lod_distance"],
  ...["p1", "p2", "target-p1", "target-p2", "c", "h1", "h2", "speed", "min", "max"],
  ...["forwards-distance", "sidewards-distance", "upwards-distance", "gravity", "friction"],
  ...["max-speed", "slowdown-time", "duration", "max-speed-increase", "speed-gain", "min-speed"],
]);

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
      (NUMBER_ATTRIBUTES.has(name) || (element.name === "start" && name === "h"))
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
