import { lineFinder, type TextChange } from "../../lib/text.ts";
import { quoteUpTo } from "../../lib/words.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { attributeText, findAttribute, firstChild, type XmlElement } from "../xml/tree.ts";
import { flagOf, numberOf } from "./attributes.ts";
import { likeliest } from "./pasted-items.ts";
import type { Material, Shader, Surface, Zipper } from "./track.ts";

export const MATERIALS_FILE = "materials.xml";

type MaterialSettings = Omit<Material, "name" | "texture" | "secondTexture" | "mask" | "gloss">;

/** One child of a materials.xml. */
export interface MaterialEntry {
  name: string;
  secondTextureName: string;
  maskName: string;
  glossName: string;
  settings: MaterialSettings;
}

/** What a texture without an entry is: opaque, solid and full speed. */
export const PLAIN_SETTINGS: MaterialSettings = {
  shader: "solid",
  clampU: false,
  clampV: false,
  mirrorAxis: null,
  surface: {
    maxSpeed: 1,
    slowdownTime: 1,
    reset: false,
    collisionReaction: "none",
    solid: true,
    hasGravity: false,
    zipper: null,
  },
};

const SHADERS = new Map<string | undefined, Shader>([
  ["alphatest", "alphatest"],
  ["grass", "grass"],
  ["unlit", "unlit"],
  ["alphablend", "alphablend"],
  ["displace", "displace"],
  ["additive", "additive"],
  ["decal", "decal"],
]);

const COMPOSITING = new Map<string | undefined, Shader>([
  ["blend", "alphablend"],
  ["test", "alphatest"],
  ["coverage", "alphatest"],
  ["additive", "additive"],
]);

const READ_ATTRIBUTES = `name max-speed slowdown-time reset falling-effect crash-reset
  crash-reset-particles collision-reaction collision-particles ignore surface below-surface
  has-gravity high-adhesion jump shader additive alpha transparency compositing light lightmap mask
  clampU clampV clampu clampv mirror-axis uv-two-tex normal-map use-normal-map gloss-map
  graphical-effect colorizable colorization-factor colorization-mask hue-settings tex-compression
  tex-layer-2 tex-layer-3 tex-layer-4 tex-layer-5`.split(/\s+/);

/** On any element that Pitwall generates, and may take out again. */
export const MARK = "pitwall";

/** Exporters have written these, and the game's own files are full of them. */
const RETIRED_ATTRIBUTE =
  /^(?:anisotropic|backface-culling|collision-detect|disable-z-write|grass-\w+|sphere|water-(?:splash|shader.*)|zipper|splatting.*|smooth-reflection|dont-load|friction)$/;

/** The attributes of a materials.xml that the game passes over, though someone meant something. */
export function* unknownAttributes(
  root: XmlElement,
  text: string,
): Generator<{ line: number; message: string; rename?: TextChange }> {
  const lineAt = lineFinder(text);
  for (const material of root.children) {
    for (const { name, start } of material.attributes) {
      if (READ_ATTRIBUTES.includes(name) || RETIRED_ATTRIBUTE.test(name) || name === MARK) continue;
      const meant = name === "slowdown" ? "max-speed" : likeliest(name, READ_ATTRIBUTES);
      const advice = meant ? ` The name is ${meant}.` : "";
      const message = `The game ignores ${quoteUpTo(40, name)} on a material.${advice}`;
      const rename = meant && !findAttribute(material, meant)
        ? { from: start, to: start + name.length, insert: meant }
        : undefined;
      yield { line: lineAt(start), message, rename };
    }
  }
}

export function readMaterials(text: string, file: string): MaterialEntry[] {
  return readXmlRoot(text, file).children.map((element) => {
    const mirrorAxis = attributeText(element, "mirror-axis")?.toLowerCase();
    return {
      name: attributeText(element, "name") ?? "",
      secondTextureName: attributeText(element, "uv-two-tex") ?? "",
      maskName: attributeText(element, "mask") ?? "",
      glossName: attributeText(element, "gloss-map") ?? "",
      settings: {
        shader: readShader(element),
        clampU: Boolean(flagOf(element, "clampU") || flagOf(element, "clampu")),
        clampV: Boolean(flagOf(element, "clampV") || flagOf(element, "clampv")),
        mirrorAxis: mirrorAxis === "u" || mirrorAxis === "v" ? mirrorAxis : null,
        surface: readSurface(element),
      },
    };
  });
}

/** Without `shader`, the older attributes decide, in this order of strength. */
function readShader(element: XmlElement): Shader {
  const named = attributeText(element, "shader");
  if (named !== undefined) return SHADERS.get(named) ?? "solid";
  const composited = COMPOSITING.get(attributeText(element, "compositing"));
  if (composited) return composited;
  if (flagOf(element, "light") === false) return "unlit";
  if (flagOf(element, "alpha")) return "alphablend";
  if (flagOf(element, "transparency")) return "alphatest";
  return flagOf(element, "additive") ? "alphablend" : "solid";
}

function readSurface(element: XmlElement): Surface {
  const has = (name: string): boolean => flagOf(element, name) ?? false;
  const reaction = has("crash-reset") ? "reset" : attributeText(element, "collision-reaction");
  const zipper = firstChild(element, "zipper");
  return {
    maxSpeed: numberOf(element, "max-speed") ?? 1,
    slowdownTime: numberOf(element, "slowdown-time") ?? 1,
    reset: has("reset") || has("falling-effect") || has("crash-reset"),
    collisionReaction: reaction === "reset" || reaction === "push" ? reaction : "none",
    solid: !has("ignore") && !has("surface"),
    hasGravity: has("has-gravity"),
    zipper: zipper ? readZipper(zipper) : null,
  };
}

function readZipper(zipper: XmlElement): Zipper {
  return {
    duration: numberOf(zipper, "duration") ?? 3.5,
    maxSpeedIncrease: numberOf(zipper, "max-speed-increase") ?? 15,
    speedGain: numberOf(zipper, "speed-gain") ?? 4.5,
    fadeOutTime: numberOf(zipper, "fade-out-time") ?? 3,
    minSpeed: numberOf(zipper, "min-speed") ?? -1,
    // The game misspells this name.
    engineForce: numberOf(zipper, "sengine-force") ?? 250,
  };
}
