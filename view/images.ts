import type { AssetLocation } from "../formats/track/track.ts";
import type { TrackFiles } from "../lib/files.ts";
import { quality } from "./quality.ts";

/** Few enough that full-size pictures never pile up, and the page keeps a core to itself. */
const READERS = 3;

export type AssetFiles = Pick<TrackFiles, "folder" | "game">;

export interface ImageProgress {
  done: number;
  total: number;
  /** Paths of the pictures that could not be read or decoded. */
  failed: readonly string[];
}

export function assetKey(location: AssetLocation | null): string {
  return location ? `${location.root}/${location.path}` : "";
}

/** Decodes each picture once, off the page's thread. */
export class ImageStore {
  readonly #images = new Map<string, Promise<ImageBitmap | null>>();
  readonly #readers: Promise<unknown>[] = Array(READERS).fill(Promise.resolve());
  readonly #failed: string[] = [];
  #done = 0;
  #disposed = false;

  constructor(
    private readonly files: AssetFiles,
    private readonly onProgress: (progress: ImageProgress) => void,
  ) {}

  /** Null if the picture is unusable, or the store was disposed of meanwhile. */
  load(location: AssetLocation, size = quality().pictureSize): Promise<ImageBitmap | null> {
    const key = `${size} ${assetKey(location)}`;
    let image = this.#images.get(key);
    if (!image) {
      const turn = this.#images.size % READERS;
      this.#readers[turn] = image = this.#readers[turn].then(() => this.#read(location, size));
      this.#images.set(key, image);
    }
    return image;
  }

  /** Resolves when every picture asked for so far has arrived or failed. */
  async settled(): Promise<void> {
    await Promise.all(this.#readers);
  }

  dispose(): void {
    this.#disposed = true;
    for (const image of this.#images.values()) image.then((bitmap) => bitmap?.close());
  }

  async #read(location: AssetLocation, size: number): Promise<ImageBitmap | null> {
    if (this.#disposed) return null;
    const image = await this.#decode(location, size).catch(() => null);
    if (this.#disposed) {
      image?.close();
      return null;
    }
    if (!image) this.#failed.push(location.path);
    this.onProgress({ done: ++this.#done, total: this.#images.size, failed: this.#failed });
    return image;
  }

  async #decode({ root, path }: AssetLocation, size: number): Promise<ImageBitmap | null> {
    const bytes = await this.files[root]?.read(path);
    if (!bytes) return null;
    const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
    const full = await createImageBitmap(new Blob([bytes]), asStored);
    if (Math.max(full.width, full.height) <= size) return full;
    return createImageBitmap(full, {
      ...asStored,
      resizeWidth: Math.min(full.width, size),
      resizeHeight: Math.min(full.height, size),
    }).finally(() => full.close());
  }
}
