// Everything that the game reads from kart_characteristics.xml.
import type { AttributeSpec } from "./attribute-spec.ts";
import { DRIVING_ATTRIBUTES } from "./driving-attributes.ts";
import { POWERUP_ATTRIBUTES } from "./powerup-attributes.ts";
import { FUEL_ATTRIBUTES, TYRE_ATTRIBUTES } from "./tyre-attributes.ts";

export const GROUPS = {
  tyres: TYRE_ATTRIBUTES,
  fuel: FUEL_ATTRIBUTES,
  ...DRIVING_ATTRIBUTES,
  ...POWERUP_ATTRIBUTES,
};

export type Groups = typeof GROUPS;
export type GroupName = keyof Groups;

export interface Attribute extends AttributeSpec {
  group: GroupName;
  /** Its name in `KartStats`: `maxSpeed`. */
  property: string;
  /** Its name in a layer: `engine.max-speed`. */
  key: string;
}

export function keyOf(group: string, property: string): string {
  return `${group}.${property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export const ATTRIBUTES: readonly Attribute[] = Object.entries(GROUPS).flatMap(([group, specs]) =>
  Object.entries<AttributeSpec>(specs).map(([property, spec]) => ({
    ...spec,
    group: group as GroupName,
    property,
    key: keyOf(group, property),
  }))
);

export const ATTRIBUTES_BY_KEY: ReadonlyMap<string, Attribute> = new Map(
  ATTRIBUTES.map((attribute) => [attribute.key, attribute]),
);

export function attributeOf<Group extends GroupName>(
  group: Group,
  property: keyof Groups[Group] & string,
): Attribute {
  return ATTRIBUTES_BY_KEY.get(keyOf(group, property))!;
}
