// Gives a lane the tone of the road that it leaves, so that it looks like part of the same track.
import { convertIndexedToRgb, decode as decodePng } from "fast-png";
import jpeg from "jpeg-js";
import type { AssetLocation } from "../formats/track/track.ts";
import { blend, brighten, channelsOf, type Colour } from "../lib/colour.ts";
import type { Bytes, TrackFiles } from "../lib/files.ts";
import { clamp, sum } from "../lib/maths.ts";
import type { Course } from "../sim/track/course.ts";
import type { Lane } from "./description.ts";
import { groundBelow } from "./ground.ts";
import { ASPHALT } from "./plan.ts";
import { roadOf } from "./road.ts";
import { pointOn } from "./surface.ts";

/** Of the road's colour in the lane's. The rest is asphalt. */
const ROAD_SHARE = 0.6;
/** White lines must show on it by day, and the lane itself by night. */
const BRIGHTNESS = { least: 85, most: 150 };
const MOST_MEGAPIXELS = 17;

/** The texture that most of the road beside the lane has. */
export function roadTexture(course: Course, { sections }: Lane): AssetLocation | null {
  const road = roadOf(course)!;
  const textures = sections.flatMap((section) =>
    groundBelow(course, road.nearest(pointOn(section, 0)).centre, 2, 3)?.material?.texture ?? []
  );
  const groups = [...Map.groupBy(textures, ({ path }) => path).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0] ?? null;
}

/** Plain asphalt where the picture cannot be read. */
export async function tintFrom(files: TrackFiles, texture: AssetLocation | null): Promise<Colour> {
  const road = texture &&
    await files[texture.root]?.read(texture.path).then(meanColour).catch(() => null);
  const mixed = blend(ASPHALT, road ?? ASPHALT, ROAD_SHARE);
  const brightness = sum(channelsOf(mixed)) / 3;
  return brighten(mixed, clamp(brightness, BRIGHTNESS.least, BRIGHTNESS.most) / brightness);
}

function pixelsOf(bytes: Bytes): { data: ArrayLike<number>; width: number; height: number } {
  if (bytes[0] === 0xff) {
    return jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: MOST_MEGAPIXELS });
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  if (header.getUint32(16) * header.getUint32(20) > MOST_MEGAPIXELS * 1e6) {
    throw new RangeError("The picture is too large");
  }
  const png = decodePng(bytes);
  if (png.palette) return { ...png, data: convertIndexedToRgb(png) };
  return png.depth === 16 ? { ...png, data: png.data.map((value) => value >> 8) } : png;
}

function meanColour(bytes: Bytes): Colour {
  const { data, width, height } = pixelsOf(bytes);
  const channels = Math.max(1, Math.floor(data.length / (width * height)));
  return [0, 1, 2].reduce((colour, channel) => {
    let total = 0;
    for (let at = channels < 3 ? 0 : channel; at < data.length; at += channels) total += data[at];
    return colour << 8 | Math.round(total * channels / data.length);
  }, 0);
}
