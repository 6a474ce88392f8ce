import { dirname, join } from "node:path";
import { PAGES } from "../components/shell/pages.ts";
import { fingerprint } from "../formats/installation.ts";
import { encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { folderSource } from "../server/disk-source.ts";
import { readBuiltClient } from "./built-client.ts";
import { renderPage } from "./page.tsx";

/** Writes the hosted app as plain files, which work under any path of any web server. */
export async function writeStaticSite(clientFolder: string, folder: string): Promise<number> {
  const assetsFor = readBuiltClient(clientFolder);
  const client = folderSource(clientFolder);
  const offlineBuild = (await fingerprint(encodeText(client.paths.join()))).slice(0, 12);
  const files = new Map<string, Bytes>();
  for (const path of client.paths) files.set(path, await client.read(path));
  for (const page of PAGES) {
    const base = page.path ? "../" : "./";
    const html = renderPage(page, { assets: assetsFor(page.island), base, offlineBuild });
    files.set(join(page.path, "index.html"), encodeText(html));
  }
  const addresses = [...client.paths, ...PAGES.map(({ path }) => `${path || "."}/`)];
  files.set("files.json", encodeText(JSON.stringify(addresses)));
  for (const [path, bytes] of files) {
    await Deno.mkdir(dirname(join(folder, path)), { recursive: true });
    await Deno.writeFile(join(folder, path), bytes);
  }
  return files.size;
}
