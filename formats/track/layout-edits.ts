// Edits to a track's race data: the start grid, quads, check lines and library objects.
import { formatDecimal } from "../../lib/numbers.ts";
import type { TextChange } from "../../lib/text.ts";
import { distance, type Vec3 } from "../../lib/vec3.ts";
import {
  appendChildren,
  type Attributes,
  removeAttribute,
  removeElement,
  setAttributes,
  writeEmptyElement,
} from "../xml/edit.ts";
import { scanXml } from "../xml/scan.ts";
import { attributeText, childrenNamed, firstChild, type XmlElement } from "../xml/tree.ts";
import { readVec3 } from "../xml/values.ts";
import { vectorOf } from "./attributes.ts";
import { withDecimalPoints } from "./decimal-commas.ts";
import { SCENE_FILE } from "./info.ts";
import { checkElements } from "./race-layout.ts";
import { sceneRoot } from "./scene-root.ts";
import type { Quad, StartGrid } from "./track.ts";

/** Corners this near each other are one, and move together. */
const SAME_CORNER = 0.002;

const GRID_ATTRIBUTES = {
  kartsPerRow: "karts-per-row",
  forwardsDistance: "forwards-distance",
  sidewardsDistance: "sidewards-distance",
  upwardsDistance: "upwards-distance",
} as const;

export type GridSpacing = Partial<Pick<StartGrid, keyof typeof GRID_ATTRIBUTES>>;

function decimal(value: number): string {
  return formatDecimal(value, 3);
}

function vectorText(vector: Vec3): string {
  return vector.map(decimal).join(" ");
}

export function addToScene(text: string, lines: readonly string[]): TextChange[] {
  return [appendChildren(text, sceneRoot(text, SCENE_FILE), lines)];
}

export function setGridSpacing(text: string, spacing: GridSpacing): TextChange[] {
  const attributes = Object.fromEntries(
    Object.entries(spacing).map((
      [key, value],
    ) => [GRID_ATTRIBUTES[key as keyof GridSpacing], decimal(value)]),
  );
  const element = firstChild(sceneRoot(text, SCENE_FILE), "default-start");
  return element
    ? setAttributes(element, attributes)
    : addToScene(text, [writeEmptyElement("default-start", attributes)]);
}

export function startAttributes([x, y, z]: Vec3): Attributes {
  return { x: decimal(x), y: decimal(y), z: decimal(z) };
}

/** Every written copy of the corner moves. References such as `4:2` follow by themselves. */
export function moveCorner(quads: XmlElement, from: Vec3, to: Vec3): TextChange[] {
  return childrenNamed(quads, "quad").flatMap((quad) => {
    const names = ["p0", "p1", "p2", "p3"].filter((name) => {
      const corner = readVec3(attributeText(quad, name) ?? "");
      return corner && distance(corner, from) < SAME_CORNER;
    });
    return setAttributes(quad, Object.fromEntries(names.map((name) => [name, vectorText(to)])));
  });
}

/** A flag that is turned off is taken out, which gives back the bytes from before it was set. */
export function setQuadFlags(
  text: string,
  quad: XmlElement,
  flags: Partial<Pick<Quad, "invisible" | "aiIgnore" | "onlyIn">>,
): TextChange[] {
  const names = { invisible: "invisible", aiIgnore: "ai-ignore", onlyIn: "direction" };
  return Object.entries(flags).flatMap(([flag, value]) => {
    const name = names[flag as keyof typeof names];
    if (value) return setAttributes(quad, { [name]: value === true ? "yes" : value });
    return quad.attributes.filter((one) => one.name === name).map((one) =>
      removeAttribute(text, one)
    );
  });
}

/** The checks after it move up one, so every reference to them is renumbered. */
export function removeCheck(text: string, index: number): TextChange[] {
  const renumbered = (ids: string): string =>
    ids.split(" ").filter((id) => id === "" || +id !== index)
      .map((id) => +id > index ? `${+id - 1}` : id).join(" ");
  return checkElements(sceneRoot(text, SCENE_FILE)).flatMap((element, at) => {
    if (at === index) return removeElement(text, element);
    const lists = element.attributes.filter(({ name }) => /^(?:other-ids?|same-group)$/.test(name));
    return setAttributes(
      element,
      Object.fromEntries(lists.map(({ name, value }) => [name, renumbered(value)])),
    );
  });
}

export interface LibraryObject {
  name: string;
  id: string;
  position: Vec3;
  /** Degrees round x, y and z. */
  rotation: Vec3;
  scale: Vec3;
}

export function readLibraryObject(element: XmlElement): LibraryObject {
  const vector = (name: string): Vec3 | undefined =>
    vectorOf(element, name) ??
      readVec3(withDecimalPoints(attributeText(element, name) ?? "") || "");
  return {
    name: attributeText(element, "name") ?? "",
    id: attributeText(element, "id") ?? "",
    position: vector("xyz") ?? [0, 0, 0],
    rotation: vector("hpr") ?? [0, 0, 0],
    scale: vector("scale") ?? [1, 1, 1],
  };
}

export function libraryAttributes(
  { name, id, position, rotation, scale }: Partial<LibraryObject>,
): Attributes {
  return {
    ...name && { name },
    ...id && { id },
    ...position && { xyz: vectorText(position) },
    ...rotation && { hpr: vectorText(rotation) },
    ...scale && { scale: vectorText(scale) },
  };
}

/** The `<library>` lines among whatever was pasted. */
export function readPastedObjects(text: string): LibraryObject[] {
  const tags = text.replace(/<!--[^]{0,2000}?-->/g, "").replace(/[“”„]/g, '"').matchAll(
    /<library\s[^<>]*>/gi,
  );
  return Array.from(tags, ([tag]) => readLibraryObject(scanXml(tag, SCENE_FILE).root!)).filter((
    { name },
  ) => name);
}
