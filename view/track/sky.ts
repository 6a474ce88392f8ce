import {
  BackSide,
  BoxGeometry,
  Color,
  CubeTexture,
  Mesh,
  ShaderMaterial,
  SRGBColorSpace,
} from "three";
import type { AssetLocation, Colour, Environment } from "../../formats/track/track.ts";
import { TONE_CURVE } from "../game-shading.ts";
import type { ImageStore } from "../images.ts";

const PLAIN_SKY: Colour = [100, 140, 190];
const SKY_SIZE = 1024;
/** Where a cube's faces (+X, −X, +Y, −Y, +Z, −Z) stand in the scene file's list. */
const FACE_ORDER = [2, 3, 0, 1, 5, 4];
/** Texels along a face's edge when its light is added up. */
const LIGHT_SAMPLES = 8;

const VERTEX_SHADER = `
  varying vec3 direction;
  void main() {
    direction = position;
    gl_Position = (projectionMatrix * vec4(mat3(modelViewMatrix) * position, 0.0)).xyww;
  }`;

const FRAGMENT_SHADER = `
  uniform samplerCube faces;
  varying vec3 direction;
  ${TONE_CURVE}
  void main() {
    gl_FragColor = vec4(toned(textureCube(faces, direction).rgb), 1.0);
  }`;

export function linearColour([red, green, blue]: Colour): Color {
  return new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
}

/** The sky box, or one colour until it has loaded. */
export class Sky {
  readonly mesh: Mesh;
  readonly #faces: { value: CubeTexture };

  constructor(private readonly environment: Environment) {
    const plain = new ImageData(
      Uint8ClampedArray.of(...environment.skyColour ?? PLAIN_SKY, 255),
      1,
    );
    this.#faces = { value: cubeOf(Array(6).fill(plain)) };
    const material = new ShaderMaterial({
      uniforms: { faces: this.#faces },
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      side: BackSide,
      depthWrite: false,
    });
    this.mesh = new Mesh(new BoxGeometry(), material);
    this.mesh.frustumCulled = false;
    // After all that is solid, so that only the pixels left over are drawn.
    this.mesh.renderOrder = 1;
  }

  async load(images: ImageStore): Promise<void> {
    const pictures = await loadFaces(this.environment.skyBox, images);
    if (!pictures) return;
    const size = Math.min(SKY_SIZE, Math.max(...pictures.map((picture) => picture.width)));
    this.dispose();
    this.#faces.value = cubeOf(FACE_ORDER.map((face) => skyFace(pictures[face], size, face < 2)));
  }

  dispose(): void {
    this.#faces.value.dispose();
  }
}

/** The mean of a sky's pictures over what a surface sees that faces up, and one that faces down. */
export async function loadSkyLight(
  locations: readonly AssetLocation[] | null,
  images: ImageStore,
): Promise<{ above: Color; below: Color } | null> {
  const pictures = await loadFaces(locations, images);
  if (!pictures) return null;
  const [above, below] = [new Color(0), new Color(0)];
  const context = new OffscreenCanvas(LIGHT_SAMPLES, LIGHT_SAMPLES)
    .getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "medium";
  const centred = (texel: number): number => 2 * (texel + 0.5) / LIGHT_SAMPLES - 1;
  pictures.forEach((picture, face) => {
    context.drawImage(picture, 0, 0, LIGHT_SAMPLES, LIGHT_SAMPLES);
    const { data } = context.getImageData(0, 0, LIGHT_SAMPLES, LIGHT_SAMPLES);
    for (let at = 0; at < LIGHT_SAMPLES ** 2; at++) {
      const [x, y] = [centred(at % LIGHT_SAMPLES), centred(Math.floor(at / LIGHT_SAMPLES))];
      const height = [1, -1][face] ?? -y;
      // The texel's solid angle, times the cosine of its slant, as a share of the half sphere's.
      const weight = Math.abs(height) / (1 + x * x + y * y) ** 2 * 4 / LIGHT_SAMPLES ** 2 / Math.PI;
      const colour = linearColour([data[4 * at], data[4 * at + 1], data[4 * at + 2]]);
      (height > 0 ? above : below).add(colour.multiplyScalar(weight));
    }
  });
  return { above, below };
}

/** Null if any of the six pictures is unusable. */
async function loadFaces(
  locations: readonly AssetLocation[] | null,
  images: ImageStore,
): Promise<ImageBitmap[] | null> {
  if (!locations) return null;
  const pictures = await Promise.all(locations.map((location) => images.load(location)));
  return pictures.every((picture): picture is ImageBitmap => !!picture?.width) ? pictures : null;
}

function cubeOf(faces: (OffscreenCanvas | ImageData)[]): CubeTexture {
  const cube = new CubeTexture(faces);
  cube.colorSpace = SRGBColorSpace;
  cube.generateMipmaps = false;
  cube.minFilter = cube.magFilter;
  cube.needsUpdate = true;
  return cube;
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
