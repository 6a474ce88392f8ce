import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { folderSource } from "../server/disk-source.ts";
import { REPO } from "./support/needs.ts";

const CORE = ["lib", "formats", "demo", "sim", "checks", "lane", "event", "season"];
const PAGE = [...CORE, "view", "editor", "drive", "components"];
const MAY_IMPORT = {
  lib: [],
  formats: ["lib"],
  demo: ["lib", "formats"],
  sim: ["lib", "formats"],
  checks: ["lib", "formats", "sim"],
  lane: ["lib", "formats", "sim", "checks"],
  event: ["lib", "formats", "demo", "sim", "checks", "lane"],
  season: CORE,
  view: ["lib", "formats", "sim"],
  editor: CORE,
  drive: [...CORE, "editor"],
  components: PAGE,
  "free-play": PAGE,
  islands: [...PAGE, "free-play"],
  routes: [...CORE, "components", "server"],
  server: CORE,
  cli: [...CORE, "editor", "server", "routes"],
};
const SIM_ORDER =
  "track motion policy kart telemetry driver race pits strategy balance field race-day"
    .split(" ");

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
      const files = imports.filter((target) => target.startsWith("."))
        .map((target) => posix.join(layer, path, "..", target));
      yield { layer, path: `${layer}/${path}`, code, imports, files };
    }
  }
}

Deno.test("no file imports itself through others, not even for types", () => {
  const graph = new Map(
    [...sources(...Object.keys(MAY_IMPORT))].map(({ path, files }) => [path, files]),
  );
  const done = new Set();
  const visit = (path, trail) => {
    assert.ok(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(" > "));
    if (!done.has(path)) graph.get(path)?.forEach((next) => visit(next, [...trail, path]));
    done.add(path);
  };
  for (const path of graph.keys()) visit(path, []);
});

Deno.test("each part of the simulation builds only on those before it", () => {
  const rank = (path) => SIM_ORDER.indexOf(path.split("/")[1]);
  const wrong = [...sources("sim")].flatMap(({ path, files }) =>
    files.filter((target) => target.startsWith("sim/") && rank(target) > rank(path))
      .map((target) => `${path} imports ${target}`)
  );
  assert.deepEqual(wrong, []);
});

Deno.test("imports run one way", () => {
  const wrong = [...sources(...Object.keys(MAY_IMPORT))].flatMap(({ layer, path, files }) =>
    files.filter((target) => ![layer, ...MAY_IMPORT[layer]].includes(target.split("/")[0]))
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

Deno.test("Hono stays in routes/", () => {
  const users = [...sources(...Object.keys(MAY_IMPORT))].filter(({ imports }) =>
    imports.some((name) => /^hono\b/.test(name))
  );
  assert.deepEqual([...new Set(users.map(({ layer }) => layer))], ["routes"]);
});
