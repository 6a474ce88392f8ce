import {
  Color,
  CubeTexture,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  type Scene,
  SRGBColorSpace,
} from "three";
import type { AssetLocation, Colour, Track } from "../../formats/track/track.ts";
import type { ImageStore } from "../images.ts";

const PLAIN_SKY: Colour = [128, 178, 230];
const SKY_SIZE = 1024;
/** Where three.js's faces (+X, −X, +Y, −Y, +Z, −Z) stand in the scene file's list. */
const FACE_ORDER = [2, 3, 0, 1, 5, 4];
const WHITE = new Color("white");

// The game lights a track from its sky and from lamps, neither of which is drawn here. These keep
// the track's own tints, at a strength that leaves the ground readable at night.
const SKY_LIGHT = { day: 0.8, night: 0.75 };
const SKY_TINT = 0.45;
const GROUND_SHADE = 0.65;
const SUN_GAIN = 1.5;
const MAX_SUN = 0.6;

function colourOf([red, green, blue]: Colour): Color {
  return new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
}

function brightest({ r, g, b }: Color): number {
  return Math.max(r, g, b, Number.EPSILON);
}

export function createLights({ environment, info }: Track): Group {
  const ambient = colourOf(environment.ambient);
  const tint = WHITE.clone().lerp(ambient.multiplyScalar(1 / brightest(ambient)), SKY_TINT);
  const strength = info.isDuringDay ? SKY_LIGHT.day : SKY_LIGHT.night;
  // three.js divides diffuse light by π.
  const sky = new HemisphereLight(
    tint,
    tint.clone().multiplyScalar(GROUND_SHADE),
    strength * Math.PI,
  );
  const sunColour = colourOf(environment.sunColour);
  const gain = Math.min(SUN_GAIN, MAX_SUN / brightest(sunColour));
  const sun = new DirectionalLight(sunColour, gain * Math.PI);
  sun.position.set(...environment.sunDirection);
  return new Group().add(sky, sun);
}

export function setPlainSky(scene: Scene, { environment }: Track): void {
  const { fog, skyColour } = environment;
  scene.background = colourOf(skyColour ?? PLAIN_SKY);
  scene.fog = fog && new Fog(colourOf(fog.colour), fog.start, Math.max(fog.end, fog.start + 1));
  // three.js mirrors a sky along X and the stage mirrors along Z, which is half a turn apart.
  scene.backgroundRotation.y = Math.PI;
}

/** Null if any of the six pictures is unusable. */
export async function loadSkyBox(
  locations: readonly AssetLocation[],
  images: ImageStore,
): Promise<CubeTexture | null> {
  const pictures = await Promise.all(locations.map((location) => images.load(location)));
  if (!pictures.every((picture): picture is ImageBitmap => !!picture?.width)) return null;
  const size = Math.min(SKY_SIZE, Math.max(...pictures.map((picture) => picture.width)));
  const sky = new CubeTexture(FACE_ORDER.map((face) => skyFace(pictures[face], size, face < 2)));
  sky.colorSpace = SRGBColorSpace;
  sky.generateMipmaps = false;
  sky.minFilter = sky.magFilter;
  sky.needsUpdate = true;
  return sky;
}

/** A cube's faces must be equal squares, and the game gives top and bottom a quarter turn. */
function skyFace(picture: ImageBitmap, size: number, turned: boolean): OffscreenCanvas {
  const canvas = new OffscreenCanvas(size, size);
  const context = canvas.getContext("2d")!;
  context.translate(size / 2, size / 2);
  if (turned) context.rotate(-Math.PI / 2);
  context.drawImage(picture, -size / 2, -size / 2, size, size);
  return canvas;
}
