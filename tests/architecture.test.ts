import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { folderSource } from "../server/disk-source.ts";
import { REPO } from "./support/needs.ts";

const CORE = ["lib", "formats", "demo", "sim", "checks", "lane", "event"];
const PAGE = [...CORE, "view", "editor", "drive", "components"];
const MAY_IMPORT = {
  lib: [],
  formats: ["lib"],
  demo: ["lib", "formats"],
  sim: ["lib", "formats"],
  checks: ["lib", "formats", "sim"],
  lane: ["lib", "formats", "sim", "checks"],
  event: CORE,
  view: ["lib", "formats", "sim"],
  editor: CORE,
  drive: [...CORE, "editor"],
  components: PAGE,
  "free-play": PAGE,
  islands: [...PAGE, "free-play"],
  routes: [...CORE, "components", "server"],
  server: [...CORE, "components", "routes"],
  cli: [...CORE, "server"],
};

function* sources(...layers) {
  for (const layer of layers.filter((name) => existsSync(join(REPO, name)))) {
    const folder = folderSource(join(REPO, layer));
    for (const path of folder.paths.filter((name) => /\.tsx?$/.test(name))) {
      const code = Deno.readTextFileSync(folder.locate(path)).replace(
        /\/\*[^]*?\*\/|^\s*\/\/.*/gm,
        "",
      );
      const imports = [...code.matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)].map((
        found,
      ) => found[1]);
      yield { layer, path: `${layer}/${path}`, code, imports };
    }
  }
}

Deno.test("imports run one way", () => {
  const wrong = [...sources(...Object.keys(MAY_IMPORT))].flatMap(({ layer, path, imports }) =>
    imports.filter((target) => target.startsWith("."))
      .map((target) => posix.join(path, "..", target))
      .filter((target) => ![layer, ...MAY_IMPORT[layer]].includes(target.split("/")[0]))
      .map((target) => `${path} imports ${target}`)
  );
  assert.deepEqual(wrong, []);
});

Deno.test("the core uses no DOM, Deno API, clock, three.js or unseeded randomness", () => {
  const forbidden =
    /\b(?:Deno\.\w|globalThis|navigator\.|document\.(?:create|query|body)|Math\.random|Date\.now|new Date\(\)|performance\.|setTimeout|fetch\()|from "(?:three|node:|preact|@preact)/;
  const wrong = [...sources(...CORE)].filter(({ code }) => forbidden.test(code));
  assert.deepEqual(wrong.map(({ path, code }) => `${path}: ${forbidden.exec(code)[0]}`), []);
});

Deno.test("Hono stays in the server and its routes", () => {
  const users = [...sources(...Object.keys(MAY_IMPORT))].filter(({ imports }) =>
    imports.some((name) => /^hono\b/.test(name))
  );
  assert.deepEqual([...new Set(users.map(({ layer }) => layer))], ["routes", "server"]);
});
