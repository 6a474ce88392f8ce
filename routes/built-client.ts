import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Manifest } from "vite";
import type { PageAssets } from "./page.tsx";

const ENTRY = "islands/mount.tsx";

/** Reads Vite's manifest, and returns what a page with a given island must load. */
export function readBuiltClient(folder: string): (island: string) => PageAssets {
  const path = join(folder, ".vite", "manifest.json");
  if (!existsSync(path)) throw new Error("The app has not been built. Run `deno task start`.");
  const manifest: Manifest = JSON.parse(Deno.readTextFileSync(path));
  return (island) => {
    const keys = new Set([ENTRY, `islands/${island}.tsx`].filter((key) => key in manifest));
    for (const key of keys) manifest[key].imports?.forEach((imported) => keys.add(imported));
    const [entry, ...preloads] = [...keys].map((key) => manifest[key].file);
    // Shared parts come first, so that a page's own rules win over theirs.
    const styles = new Set<string>();
    const visited = new Set<string>();
    const addStyles = (key: string): void => {
      if (visited.has(key)) return;
      visited.add(key);
      manifest[key].imports?.forEach(addStyles);
      manifest[key].css?.forEach((style) => styles.add(style));
    };
    keys.forEach(addStyles);
    return { entry, preloads, styles: [...styles] };
  };
}
