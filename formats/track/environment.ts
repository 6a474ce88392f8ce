import { childrenNamed, firstChild, type XmlElement } from "../xml/tree.ts";
import { colourOf, flagOf, listOf, numberOf, vectorOf } from "./attributes.ts";
import type { AssetLocation, Environment } from "./track.ts";

const SKY_BOX_FACES = 6;
const SHORTEST_SUN_DIRECTION = 0.03;

export function readEnvironment(
  scene: XmlElement,
  findTexture: (name: string, element: XmlElement) => AssetLocation | null,
): Environment {
  const sun = firstChild(scene, "sun");
  const towardsSun = vectorOf(sun, "xyz") ?? [0, 10, 10];
  const sky = childrenNamed(scene, "sky-box").at(-1);
  const faces = listOf(sky, "texture").flatMap((name) => findTexture(name, sky!) ?? []);
  return {
    sunDirection: Math.hypot(...towardsSun) < SHORTEST_SUN_DIRECTION ? [500, 250, 250] : towardsSun,
    sunColour: colourOf(sun, "sun-diffuse") ?? [255, 255, 255],
    ambient: colourOf(sun, "ambient") ?? [120, 120, 120],
    fog: flagOf(sun, "fog")
      ? {
        colour: colourOf(sun, "fog-color") ?? [77, 179, 230],
        start: numberOf(sun, "fog-start") ?? 0,
        end: numberOf(sun, "fog-end") ?? 1000,
        max: numberOf(sun, "fog-max") ?? 1,
      }
      : null,
    skyBox: faces.length === SKY_BOX_FACES ? faces : null,
    skyColour: colourOf(firstChild(scene, "sky-color"), "rgb") ?? null,
    cameraFar: numberOf(firstChild(scene, "camera"), "far") ?? 1000,
  };
}
