import { clamp, lerp } from "./maths.ts";

/** 0xRRGGBB, in sRGB. */
export type Colour = number;

export const WHITE: Colour = 0xffffff;
export const CHARCOAL: Colour = 0x1d2129;
export const RACING_RED: Colour = 0xd9342b;
export const CONCRETE: Colour = 0xd5d7da;
export const STEEL: Colour = 0x59616e;
export const HAZE: Colour = 0xcfe3f3;

export function channelsOf(colour: Colour): [red: number, green: number, blue: number] {
  return [colour >> 16, (colour >> 8) & 0xff, colour & 0xff];
}

export function blend(from: Colour, to: Colour, share: number): Colour {
  const channel = (shift: number): number =>
    clamp(Math.round(lerp((from >> shift) & 0xff, (to >> shift) & 0xff, share)), 0, 0xff) << shift;
  return channel(16) | channel(8) | channel(0);
}

export function brighten(colour: Colour, factor: number): Colour {
  return blend(0, colour, factor);
}

/** The hue is in degrees, and the others are from 0 to 1. */
export function fromHsl(hue: number, saturation: number, lightness: number): Colour {
  const swing = saturation * Math.min(lightness, 1 - lightness);
  const channel = (offset: number): number => {
    const sector = (offset + hue / 30) % 12;
    return Math.round(0xff * (lightness - swing * clamp(Math.min(sector - 3, 9 - sector), -1, 1)));
  };
  return channel(0) << 16 | channel(8) << 8 | channel(4);
}

/** Successive hues this far apart never repeat, and neighbours always differ. */
const GOLDEN_ANGLE = 137.5;

/** A computer kart's colour by its grid slot, the same on a chart and on the track. */
export function kartColour(index: number): string {
  return `hsl(${Math.round(220 + index * GOLDEN_ANGLE) % 360}, 72%, 58%)`;
}
