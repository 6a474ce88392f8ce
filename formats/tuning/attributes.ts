// Everything that the game reads from kart_characteristics.xml.
import type { AttributeSpec } from "./attribute-spec.ts";
import { DRIVING_ATTRIBUTES } from "./driving-attributes.ts";
import { POWERUP_ATTRIBUTES } from "./powerup-attributes.ts";
import { FUEL_ATTRIBUTES, TYRE_ATTRIBUTES } from "./tyre-attributes.ts";

const GROUPS = {
  tyres: TYRE_ATTRIBUTES,
  fuel: FUEL_ATTRIBUTES,
  ...DRIVING_ATTRIBUTES,
  ...POWERUP_ATTRIBUTES,
};

export type Groups = typeof GROUPS;
export type GroupName = keyof Groups;

// deno-fmt-ignore
export const GROUP_TITLES: Record<GroupName, string> = {
  tyres: "Pit stops", fuel: "Fuel", engine: "Engine and brakes", gear: "Engine and brakes",
  mass: "Mass", virtualmass: "Mass", turn: "Steering", skid: "Skids", nitro: "Nitro",
  startup: "Start boost", slipstream: "Slipstream", trackzipperfactor: "Zippers and pads",
  friction: "Drag and walls", rescue: "Rescue", stability: "Chassis", suspension: "Chassis",
  wheels: "Chassis", jump: "Looks", lean: "Looks", item: "Boxes", zipper: "Zippers and pads",
  bubblegum: "Gum", electro: "Electro-shield", nitrohack: "Nitro hack", plunger: "Plunger",
  swatter: "Swatter", parachute: "Parachute", anvil: "Anchor", explosion: "Explosions",
};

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
