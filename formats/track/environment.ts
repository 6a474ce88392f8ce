// A scene's sun, sky, fog and lamps.
import { type Matrix, transformPoint } from "../../lib/matrix.ts";
import { childrenNamed, firstChild, type XmlElement } from "../xml/tree.ts";
import { colourOf, flagOf, listOf, numberOf, positionOf, vectorOf } from "./attributes.ts";
import type { AssetLocation, Environment, Lamp } from "./track.ts";

const SKY_BOX_FACES = 6;
const SHORTEST_SUN_DIRECTION = 0.03;
const REACH_PER_ENERGY = 20;

export function readEnvironment(
  scene: XmlElement,
  findTexture: (name: string, element: XmlElement) => AssetLocation | null,
): Environment {
  const sun = firstChild(scene, "sun");
  const towardsSun = vectorOf(sun, "xyz") ?? [0, 10, 10];
  const sky = childrenNamed(scene, "sky-box").at(-1);
  const facesOf = (attribute: string): AssetLocation[] | null => {
    const faces = listOf(sky, attribute).flatMap((name) => findTexture(name, sky!) ?? []);
    return faces.length === SKY_BOX_FACES ? faces : null;
  };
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
    skyBox: facesOf("texture"),
    skyLight: facesOf("sh-texture"),
    skyColour: colourOf(firstChild(scene, "sky-color"), "rgb") ?? null,
    cameraFar: numberOf(firstChild(scene, "camera"), "far") ?? 1000,
  };
}

/** `frame` places the scene or library that holds the `<light>`. */
export function readLamp(light: XmlElement, frame: Matrix): Omit<Lamp, "onlyIn"> {
  const energy = numberOf(light, "energy") ?? 1;
  return {
    position: transformPoint(frame, positionOf(light)),
    colour: colourOf(light, "color") ?? [0, 0, 0],
    energy,
    reach: numberOf(light, "distance") ?? REACH_PER_ENERGY * energy,
  };
}
