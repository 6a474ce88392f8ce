import { blend, brighten, CHARCOAL, type Colour, HAZE, RACING_RED, WHITE } from "../lib/colour.ts";
import type { Bytes } from "../lib/files.ts";
import { length2, smoothStep } from "../lib/maths.ts";
import { grain, noise, roughNoise, speckle } from "../lib/noise.ts";
import { Picture } from "../lib/picture.ts";
import { paintPlan } from "./plan.ts";
import { paintSigns } from "./signs.ts";
import type { TEXTURE } from "./texture-names.ts";

const SIZE = 256;
const SKY_SIZE = 512;
const ZENITH = 0x3f86dc;
const SHIRTS = [0xd9342b, 0xf5c431, 0xf2f4f7, 0x2f6fd0, 0x35c47c, 0xf07f2a, 0x30343c, 0xd9342b];
const SKINS = [0xf3c9a5, 0xd9a176, 0x9c6844, 0x65432c];
const NOTHING = 0x505050;

function road(u: number, v: number): Colour {
  const fromEdge = Math.min(u, 1 - u);
  if (fromEdge > 0.012 && fromEdge < 0.032) return brighten(0xeeeeee, grain(u, v, 0.08, 0.05));
  const rubber = smoothStep(0.12, 0.4, fromEdge) * (0.07 + 0.1 * noise(u * 32, 0));
  return brighten(0x666a72, grain(u, v, 0.16, 0.08) - rubber);
}

/** Nearly white, as the land's vertex colours tint it. The bands are the mower's. */
function grass(u: number, v: number): Colour {
  const mown = smoothStep(-0.15, 0.15, Math.sin((u + v) * 2 * Math.PI));
  return brighten(0xe4e4e4, grain(u, v, 0.16, 0.12) + 0.07 * (mown - 0.5));
}

function boost(u: number, v: number): Colour {
  if (Math.min(u, 1 - u) < 0.05) return 0xffe066;
  const phase = (v - 0.8 * Math.abs(u - 0.5) + 1) % 1;
  return phase < 0.55 ? blend(0xfff3a0, 0xff7a1a, phase / 0.55) : 0x27203a;
}

function crowd(): Bytes {
  const picture = new Picture(512, 64, () => NOTHING);
  for (let seat = 0; seat < 21; seat++) {
    const pick = (colours: Colour[], salt: number): number =>
      colours[Math.floor(speckle(seat, salt) * colours.length)];
    const [x, y] = [14 + seat * 24 + 4 * speckle(seat, 0), 16 + 12 * speckle(seat, 1)];
    if (speckle(seat, 2) > 0.7) picture.stroke([[x + 6, y + 20], [x + 11, y - 8]], 4, SKINS[1]);
    picture.stroke([[x, y + 19], [x, 64]], 19, pick(SHIRTS, 3));
    picture.stroke([[x, y], [x, y + 2]], 13, pick(SKINS, 4));
  }
  return picture.toPng((_u, _v, colour) => colour === NOTHING ? 0 : 1);
}

function fence(): Bytes {
  return new Picture(64, 64, () => 0x7d8590).toPng((u, v) =>
    u < 0.035 || v < 0.03 ? 1 : (v * 4) % 1 < 0.07 ? 0.7 : 0.1
  );
}

/** `rise` is the sine of the angle above the horizon. */
function skyColour(rise: number): Colour {
  return blend(HAZE, ZENITH, Math.max(0, rise) ** 0.62);
}

/** Clouds fade out towards the edges, so that the faces meet whichever way a renderer turns them. */
function skySide(seed: number): Bytes {
  return new Picture(SKY_SIZE, SKY_SIZE, (u, v) => {
    const [across, up] = [2 * u - 1, 1 - 2 * v];
    const clear = skyColour(up / length2(1, length2(across, up)));
    const room = smoothStep(1, 0.7, Math.abs(across)) * smoothStep(0.06, 0.2, up) *
      smoothStep(0.9, 0.5, up);
    if (room === 0) return clear;
    const density = (height: number): number =>
      0.85 * roughNoise(across * 3.4 + seed, Math.sqrt(height) * 11) +
      0.15 * noise(across * 34, height * 70);
    const cloud = blend(0xdbe5f2, WHITE, smoothStep(0.06, -0.04, density(up + 0.02) - density(up)));
    return blend(clear, cloud, smoothStep(0.55, 0.68, density(up) - 0.3 * (1 - room)));
  }).toPng();
}

function opaque(size: number, colourAt: (u: number, v: number) => Colour): () => Bytes {
  return () => new Picture(size, size, colourAt).toPng();
}

export const TEXTURE_PAINTERS: Record<keyof typeof TEXTURE, () => Bytes> = {
  road: opaque(SIZE, road),
  apron: opaque(SIZE, (u, v) => brighten(0x83878e, grain(u, v, 0.12, 0.07))),
  kerb: opaque(64, (u, v) => brighten(v < 0.5 ? RACING_RED : 0xf4f4f4, grain(u, v, 0.05, 0.08))),
  grass: opaque(SIZE, grass),
  meadow: opaque(SIZE, (u, v) => brighten(0xe4e4e4, grain(u, v, 0.14, 0.12))),
  gravel: opaque(SIZE, (u, v) => brighten(0xd8bf8e, grain(u, v, 0.3, 0.14))),
  paint: opaque(4, () => 0xf0f0f0),
  chequer: opaque(64, (u, v) => u < 0.5 === v < 0.5 ? 0xf4f4f4 : CHARCOAL),
  boost: opaque(128, boost),
  signs: () => paintSigns().toPng(),
  floorSigns: () => paintSigns().toPng((_u, _v, colour) => colour === CHARCOAL ? 0 : 1),
  crowd,
  fence,
  shadow: () =>
    new Picture(64, 64, () => 0x0c2414)
      .toPng((u, v) => 0.42 * smoothStep(0.5, 0.2, length2(u - 0.5, v - 0.5))),
  shade: () => new Picture(4, 4, () => 0x0c1424).toPng(() => 0.3),
  skyTop: opaque(SKY_SIZE, (u, v) => skyColour(1 / length2(1, length2(2 * u - 1, 2 * v - 1)))),
  skyBottom: opaque(SKY_SIZE, () => HAZE),
  skyEastWest: () => skySide(20),
  skyNorthSouth: () => skySide(57),
  screenshot: () => paintPlan().toPng(),
};
