import {
  AdditiveBlending,
  ClampToEdgeWrapping,
  DataTexture,
  DoubleSide,
  FrontSide,
  MeshBasicMaterial,
  MeshLambertMaterial,
  NoColorSpace,
  RepeatWrapping,
  SpriteMaterial,
  SRGBColorSpace,
  Texture,
  TextureSource,
} from "three";
import type { AssetLocation, Material, Shader, TextureScroll } from "../formats/track/track.ts";
import { type OwnUniforms, type SceneUniforms, useGameShading } from "./game-shading.ts";
import { assetKey, type ImageStore } from "./images.ts";
import type { Quality } from "./quality.ts";
import { type SurfaceKind, surfaceKind } from "./surface-kinds.ts";

const CUT_OUT_BELOW = 0.5;
const STAND_IN_OPACITY = 0.3;
/** Only its glow is used, which needs little detail. */
const GLOSS_SIZE = 256;

/** Ground keeps its meaning while its picture is loading or missing. */
const STAND_IN_COLOURS: Record<SurfaceKind, string> = {
  road: "#8d8a86",
  slow: "#77875a",
  boost: "#e58a2c",
  rescue: "#5b7590",
};

type SurfaceMaterial = MeshLambertMaterial | MeshBasicMaterial;

const COMMON = { vertexColors: true, fog: false, shadowSide: FrontSide };
const CUT_OUT = { ...COMMON, alphaTest: CUT_OUT_BELOW, shadowSide: DoubleSide };
const BLENDED = {
  ...COMMON,
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
};

const SHADERS: Record<Shader, () => SurfaceMaterial> = {
  solid: () => new MeshLambertMaterial(COMMON),
  decal: () => new MeshLambertMaterial(COMMON),
  alphatest: () => new MeshLambertMaterial(CUT_OUT),
  grass: () => new MeshLambertMaterial(CUT_OUT),
  unlit: () => new MeshLambertMaterial({ ...CUT_OUT, shadowSide: FrontSide }),
  alphablend: () => new MeshBasicMaterial(BLENDED),
  displace: () => new MeshBasicMaterial(BLENDED),
  additive: () => new MeshBasicMaterial({ ...BLENDED, blending: AdditiveBlending }),
};

function onePixel(level: number): Texture {
  const texture = new DataTexture(new Uint8Array(4).fill(level));
  texture.needsUpdate = true;
  return texture;
}

interface StoreOptions extends Partial<Quality> {
  reverse?: boolean;
  onTexture?: (texture: Texture) => void;
}

/** Makes each material once. It is usable at once, and gets its pictures as they arrive. */
export class MaterialStore {
  readonly #materials = new Map<string, SurfaceMaterial | SpriteMaterial>();
  readonly #sources = new Map<ImageBitmap, TextureSource<ImageBitmap>>();
  // With a picture from the start, a material needs no new shader when the real one comes.
  readonly #white = onePixel(255);
  readonly #clear = onePixel(0);
  readonly #textures: Texture[] = [this.#white, this.#clear];
  readonly #scrolling: { texture: Texture; scroll: TextureScroll }[] = [];

  constructor(
    private readonly images: ImageStore,
    private readonly uniforms: SceneUniforms,
    private readonly options: StoreOptions = {},
  ) {}

  /** three.js looks up its shader again whenever a material goes from plain to `instanced` use. */
  get(material: Material, scroll?: TextureScroll, instanced = false): SurfaceMaterial {
    const { shader, clampU, clampV, mirrorAxis, texture, secondTexture, mask, name } = material;
    const key =
      [instanced, shader, clampU, clampV, mirrorAxis, scroll?.dx, scroll?.dy, scroll?.stepSeconds]
        .join() +
      [texture, secondTexture, mask, material.gloss ?? null].map(assetKey).join("|") +
      (texture ? "" : name);
    if (!this.#materials.has(key)) this.#materials.set(key, this.#create(material, scroll));
    return this.#materials.get(key) as SurfaceMaterial;
  }

  async pictureOf({ texture }: Material): Promise<ImageBitmap | null> {
    return texture && await this.images.load(texture);
  }

  billboard(material: Material): SpriteMaterial {
    const key = `billboard ${assetKey(material.texture)}`;
    if (!this.#materials.has(key)) {
      const made = new SpriteMaterial({ map: this.#clear, depthWrite: false, fog: false });
      if (material.shader === "additive") made.blending = AdditiveBlending;
      this.#withTexture(material.texture, (texture) => {
        texture.repeat.y = -1;
        made.map = texture;
      });
      this.#materials.set(key, made);
    }
    return this.#materials.get(key) as SpriteMaterial;
  }

  /** Moves the pictures that flow, such as water and boost pads. */
  setTime(seconds: number): void {
    this.uniforms.seconds.value = seconds;
    for (const { texture, scroll: { dx, dy, stepSeconds } } of this.#scrolling) {
      const moves = stepSeconds ? Math.floor(seconds / stepSeconds) : seconds;
      texture.offset.set(dx * moves % 1, dy * moves % 1);
      texture.updateMatrix();
    }
  }

  dispose(): void {
    for (const material of this.#materials.values()) material.dispose();
    for (const texture of this.#textures) texture.dispose();
  }

  #create(material: Material, scroll?: TextureScroll): SurfaceMaterial {
    const made = SHADERS[material.shader]();
    made.map = this.#white;
    if (material.name !== "") {
      made.color.set(STAND_IN_COLOURS[surfaceKind(material.surface)]);
      made.opacity = made.transparent ? STAND_IN_OPACITY : 1;
      made.visible = material.shader !== "additive";
    }
    this.#withTexture(material.texture, (texture) => {
      this.#fit(texture, material);
      texture.updateMatrix();
      texture.matrixAutoUpdate = false;
      if (scroll) this.#scrolling.push({ texture, scroll });
      made.setValues({ map: texture, color: "white", opacity: 1, visible: true });
    });
    this.#withTexture(material.mask, (texture) => {
      made.alphaMap = texture;
      made.needsUpdate = true;
    });

    const { effects = false } = this.options;
    const own: OwnUniforms = {};
    if (material.shader === "decal") {
      const decal = own.decal = { value: this.#clear };
      this.#withTexture(material.secondTexture, (texture) => decal.value = texture);
    }
    if (effects && material.gloss && !made.transparent) {
      const gloss = own.gloss = { value: this.#clear };
      this.#withTexture(material.gloss, (texture) => {
        texture.colorSpace = NoColorSpace;
        gloss.value = texture;
      }, GLOSS_SIZE);
    }
    useGameShading(made, material.shader, { ...this.uniforms, ...own }, effects);
    return made;
  }

  #fit(texture: Texture, { clampU, clampV, mirrorAxis }: Material): void {
    if (clampU) texture.wrapS = ClampToEdgeWrapping;
    if (clampV) texture.wrapT = ClampToEdgeWrapping;
    if (!this.options.reverse || !mirrorAxis) return;
    texture.center.set(0.5, 0.5);
    texture.repeat[mirrorAxis === "u" ? "x" : "y"] = -1;
  }

  async #withTexture(
    location: AssetLocation | null,
    use: (texture: Texture) => void,
    size?: number,
  ): Promise<void> {
    const image = location && await this.images.load(location, size);
    if (!image) return;
    // Textures that share a source share one copy on the graphics card.
    if (!this.#sources.has(image)) this.#sources.set(image, new TextureSource(image));
    const texture = new Texture<ImageBitmap>();
    texture.source = this.#sources.get(image)!;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.colorSpace = SRGBColorSpace;
    texture.anisotropy = this.options.anisotropy ?? 1;
    texture.flipY = false;
    texture.needsUpdate = true;
    this.#textures.push(texture);
    use(texture);
    this.options.onTexture?.(texture);
  }
}
