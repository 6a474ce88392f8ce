import { CanvasTexture, LinearFilter, SpriteMaterial, SRGBColorSpace } from "three";
import { FULL_TURN } from "../../lib/maths.ts";
import { disposeMaterial } from "../dispose.ts";

/** In CSS pixels, as drawn on the stage. */
export const LABEL_HEIGHT = 22;
const SHARPNESS = 2;
const PADDING = 7;
const MAX_TEXT_WIDTH = 180;
const FONT = "700 12px system-ui, sans-serif";
const PLATE = "#10151ce0";

export interface LabelPicture {
  material: SpriteMaterial;
  width: number;
}

/** Pictures of a letter on a coloured disc with a caption beside it, each painted once. */
export class Labels {
  readonly #pictures = new Map<string, LabelPicture>();

  constructor(private readonly throughWalls: boolean) {}

  /** Without a caption it is just the disc. */
  get(letter: string, colour: string, caption = ""): LabelPicture {
    const key = JSON.stringify([letter, colour, caption]);
    if (!this.#pictures.has(key)) {
      const canvas = paint(letter, colour, caption);
      const map = new CanvasTexture(canvas);
      map.colorSpace = SRGBColorSpace;
      map.generateMipmaps = false;
      map.minFilter = LinearFilter;
      const material = new SpriteMaterial({
        map,
        sizeAttenuation: false,
        depthTest: !this.throughWalls,
        depthWrite: false,
        fog: false,
      });
      this.#pictures.set(key, { material, width: canvas.width / SHARPNESS });
    }
    return this.#pictures.get(key)!;
  }

  dispose(): void {
    for (const { material } of this.#pictures.values()) disposeMaterial(material);
  }
}

function paint(letter: string, colour: string, caption: string): OffscreenCanvas {
  const canvas = new OffscreenCanvas(1, LABEL_HEIGHT * SHARPNESS);
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.font = FONT;
  const textWidth = Math.min(MAX_TEXT_WIDTH, Math.ceil(context.measureText(caption).width));
  const width = LABEL_HEIGHT + (caption ? textWidth + PADDING + 2 : 0);
  const radius = LABEL_HEIGHT / 2;
  canvas.width = width * SHARPNESS;
  context.scale(SHARPNESS, SHARPNESS);
  context.font = FONT;
  context.textBaseline = "middle";

  context.fillStyle = PLATE;
  context.roundRect(0, 0, width, LABEL_HEIGHT, radius);
  context.fill();
  context.fillStyle = "white";
  context.fillText(caption, LABEL_HEIGHT + 2, radius + 0.5, MAX_TEXT_WIDTH);

  context.beginPath();
  context.fillStyle = colour;
  context.arc(radius, radius, radius - 2, 0, FULL_TURN);
  context.fill();
  // White with a dark edge reads on any colour that a tuning file can choose.
  context.textAlign = "center";
  context.lineJoin = "round";
  context.lineWidth = 2.5;
  context.strokeStyle = PLATE;
  context.fillStyle = "white";
  context.strokeText(letter, radius, radius + 0.5, LABEL_HEIGHT - PADDING);
  context.fillText(letter, radius, radius + 0.5, LABEL_HEIGHT - PADDING);
  return canvas;
}
