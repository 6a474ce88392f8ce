// A small track of real files. A road 12 m wide runs up +z from the start line at the origin, and
// comes back round by x = 100. Level ground lies all round it.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadTrack } from "../../formats/track/load-track.ts";
import { encodeText } from "../../lib/encoding.ts";
import { memorySource } from "../../lib/files.ts";
import { spm } from "./meshes.ts";

export function floor(x0, z0, x1, z1, y = 0, farY = y) {
  return [[x0, y, z0], [x1, y, z0], [x1, farY, z1], [x0, farY, z1]];
}

export function wall(x0, z0, x1, z1, height = 3) {
  return [[x0, -1, z0], [x1, -1, z1], [x1, height, z1], [x0, height, z0]];
}

export function quadsXml() {
  const turns = [[0, 0], [0, 200], [100, 200], [100, -100], [0, -100], [0, 0]];
  const centres = turns.slice(1).flatMap(([x, z], at) => {
    const [fromX, fromZ] = turns[at];
    const count = Math.hypot(x - fromX, z - fromZ) / 10;
    return Array.from(
      { length: count },
      (_, n) => [fromX + (x - fromX) * n / count, fromZ + (z - fromZ) * n / count],
    );
  });
  const edge = (at, side) => {
    const [before, [x, z], after] = [-1, 0, 1].map((step) =>
      centres.at((at + step) % centres.length)
    );
    return `${x + side * 6 * Math.sign(after[1] - before[1])} 0 ${
      z - side * 6 * Math.sign(after[0] - before[0])
    }`;
  };
  const quads = centres.map((_, at) =>
    `<quad p0="${edge(at, -1)}" p1="${edge(at, 1)}" p2="${edge(at + 1, 1)}" p3="${
      edge(at + 1, -1)
    }"/>`
  );
  return `<quads>\n${quads.join("\n")}\n</quads>\n`;
}

/** Check 1 spans only the road, at z = 100. */
export const CHECKS = `<checks>
    <check-lap kind="lap" same-group="0" other-ids="1"/>
    <check-line kind="activate" other-ids="2" p1="-7 0 100" p2="7 0 100" same-group="1"/>
    <check-line kind="activate" other-ids="0" p1="50 0 50" p2="150 0 50" same-group="2"/>
  </checks>`;

/** The first of `lines` is on line 3. */
export function scene(lines = [], checks = CHECKS) {
  const children = ['<track model="main.spm"/>', ...lines, checks];
  return `<scene>\n${children.map((line) => `  ${line}\n`).join("")}</scene>\n`;
}

export function changer([x, y, z], compound = 2, more = "") {
  return `<tyre-change compound="${compound}" stop-time="10" x="${x}" y="${y}" z="${z}"${more}/>`;
}

/** Each of `keys` is seconds and a value. Bézier handles are level. */
export function curve(channel, keys, { interpolation = "linear", extend = "cyclic" } = {}) {
  const points = keys.map(([seconds, value]) => `${25 * seconds + 1} ${value}`)
    .map((point) => `<p c="${point}" h1="${point}" h2="${point}"/>`);
  const attributes = `channel="${channel}" interpolation="${interpolation}" extend="${extend}"`;
  return `<curve ${attributes}>${points.join("")}</curve>`;
}

export function sourceOf(files) {
  const present = Object.entries(files).filter(([, content]) => content !== null);
  return memorySource(
    new Map(present.map(([path, is]) => [path, typeof is === "string" ? encodeText(is) : is])),
  );
}

/** Faces in `scenery` are added by texture. A file given as null is left out. */
export function yardFiles(files = {}, scenery = {}, game = null) {
  const ground = [floor(-60, -150, 160, 250), ...scenery[""] ?? []];
  return {
    ident: "addon_yard",
    game: game && sourceOf(game),
    folder: sourceOf({
      "track.xml": '<track name="Yard" version="7" reverse="Y"/>',
      "scene.xml": scene(),
      "quads.xml": quadsXml(),
      "graph.xml": '<graph><edge-loop from="0" to="79"/></graph>',
      "materials.xml": `<materials><material name="lava.png" reset="Y"/>
        <material name="boost.png"><zipper/></material></materials>`,
      "lava.png": "",
      "boost.png": "",
      "main.spm": spm({ ...scenery, "": ground }),
      ...files,
    }),
  };
}

export function loadYard(...args) {
  return loadTrack(yardFiles(...args));
}

export async function yardEntries(files) {
  const { folder } = yardFiles(files);
  return new Map(
    await Promise.all(folder.paths.map(async (path) => [path, await folder.read(path)])),
  );
}

export async function writeYard(path, files) {
  mkdirSync(path, { recursive: true });
  for (const [name, bytes] of await yardEntries(files)) writeFileSync(join(path, name), bytes);
  return path;
}
