// A kart's body has up to a dozen pictures, and takes a draw call for each. From afar its corners
// are closer together than pixels, so their colours can stand in for all the pictures.
import { type BufferGeometry, type Material, Mesh } from "three";
import { PLAIN_SETTINGS } from "../../formats/track/materials.ts";
import type { Model, ModelBuffer } from "../../formats/track/track.ts";
import { mergeBuffers, shaded } from "../geometry.ts";
import type { MaterialStore } from "../materials.ts";

const SAMPLED_SIZE = 256;
const NO_PICTURES = { name: "", texture: null, secondTexture: null, mask: null, gloss: null };

type Pixels = Pick<ImageData, "data" | "width">;

function pixelsOf(picture: ImageBitmap | null): Pixels | null {
  if (!picture?.width) return null;
  const context = new OffscreenCanvas(SAMPLED_SIZE, SAMPLED_SIZE)
    .getContext("2d", { willReadFrequently: true })!;
  context.drawImage(picture, 0, 0, SAMPLED_SIZE, SAMPLED_SIZE);
  return context.getImageData(0, 0, SAMPLED_SIZE, SAMPLED_SIZE);
}

/** Each corner gets the mean of its triangles' middles, since it may itself lie on a seam. */
export function cornerColours(
  { positions, uvs, indices, colours }: ModelBuffer,
  pixels: Pixels | null,
): Uint8Array | null {
  if (!pixels || !uvs) return colours;
  const { data, width } = pixels;
  const sums = new Float32Array(positions.length / 3 * 4);
  const middle = (at: number, axis: number): number => {
    const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]];
    const share = (uvs[2 * a + axis] + uvs[2 * b + axis] + uvs[2 * c + axis]) / 3;
    return Math.floor(width * (share - Math.floor(share)));
  };
  for (let at = 0; at < indices.length; at += 3) {
    const texel = 4 * (width * middle(at, 1) + middle(at, 0));
    for (let corner = at; corner < at + 3; corner++) {
      const sum = 4 * indices[corner];
      for (let part = 0; part < 3; part++) sums[sum + part] += data[texel + part];
      sums[sum + 3]++;
    }
  }
  return Uint8Array.from(
    sums,
    (sum, at) => at % 4 === 3 ? 255 : (colours?.[at] ?? 255) * sum / sums[at | 3] / 255,
  );
}

/** All of a body that cannot be seen through, as one mesh. */
export async function distantBody(
  { buffers }: Model,
  materials: MaterialStore,
): Promise<Mesh<BufferGeometry, Material>> {
  const parts = await Promise.all(
    buffers.filter(({ material }) => !materials.get(material).transparent).map(async (buffer) => {
      const pixels = pixelsOf(await materials.pictureOf(buffer.material));
      return { buffer: { ...buffer, colours: cornerColours(buffer, pixels) } };
    }),
  );
  const material = materials.get({ ...PLAIN_SETTINGS, ...NO_PICTURES });
  return shaded(new Mesh(mergeBuffers(parts), material));
}
