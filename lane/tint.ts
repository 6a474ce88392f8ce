// Gives a lane the tone of the road that it leaves, so that it looks like part of the same track.
import { convertIndexedToRgb, decode as decodePng } from "fast-png";
import jpeg from "jpeg-js";
import { blend, brighten, channelsOf, type Colour } from "../lib/colour.ts";
import type { Bytes } from "../lib/files.ts";
import { clamp, sum } from "../lib/maths.ts";
import { ASPHALT } from "./plan.ts";

/** Of the road's colour in the lane's. The rest is asphalt. */
const ROAD_SHARE = 0.6;
/** White lines must show on it by day, and the lane itself by night. */
const BRIGHTNESS = { least: 85, most: 150 };
const MOST_MEGAPIXELS = 17;

/** Plain asphalt where the picture cannot be read. */
export function tintFrom(picture: Bytes | null): Colour {
  const road = picture && meanColour(picture);
  const mixed = blend(ASPHALT, road ?? ASPHALT, ROAD_SHARE);
  const brightness = sum(channelsOf(mixed)) / 3;
  return brighten(mixed, clamp(brightness, BRIGHTNESS.least, BRIGHTNESS.most) / brightness);
}

interface Pixels {
  data: ArrayLike<number>;
  width: number;
  height: number;
}

function pixelsOf(bytes: Bytes): Pixels {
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

function meanColour(bytes: Bytes): Colour | null {
  try {
    return meanOf(pixelsOf(bytes));
  } catch {
    return null;
  }
}

function meanOf({ data, width, height }: Pixels): Colour {
  const channels = Math.max(1, Math.floor(data.length / (width * height)));
  return [0, 1, 2].reduce((colour, channel) => {
    let total = 0;
    for (let at = channels < 3 ? 0 : channel; at < data.length; at += channels) total += data[at];
    return colour << 8 | Math.round(total * channels / data.length);
  }, 0);
}
