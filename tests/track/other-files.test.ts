import assert from "node:assert/strict";
import { applyChanges } from "../../lib/text.ts";
import { check } from "./assert-finds.ts";
import { loadYard, quadsXml, scene } from "./yard.ts";

const findingsOf = async (files) => check(await loadYard(files, {}, {}), scene());

/** Asserts that the first finding's fix leaves none, and gives the mended text. */
async function assertMends(files, rule, label) {
  const [found] = await findingsOf(files);
  assert.deepEqual([found.rule, found.fix?.label], [rule, label]);
  const mended = applyChanges(files[found.file] ?? "", found.fix.changes);
  assert.deepEqual(await findingsOf({ ...files, [found.file]: mended }), []);
  return mended;
}

async function assertNoFix(files) {
  const findings = (await findingsOf(files)).filter(({ file }) => file in files);
  assert.deepEqual([findings.length > 0, findings.filter(({ fix }) => fix)], [true, []]);
}

const graph = (...edges) => ({ "graph.xml": `<graph>\r\n\t${edges.join("\r\n\t")}\r\n</graph>` });

/** Quad 80 lies over quad 8, a little to its left. */
const BESIDE = {
  "quads.xml": quadsXml()
    .replace("</quads>", '<quad p0="-7 0 80" p1="5 0 80" p2="5 0 90" p3="-7 0 90"/></quads>'),
};

Deno.test("a gap in the graph is closed between quads that touch, and nowhere else", async () => {
  const open = '<edge-line from="0" to="79"/>';
  const mended = await assertMends(graph(open), "graph-no-way-in", "Join quad 79 to quad 0");
  assert.equal(mended, graph(open, '<edge from="79" to="0"/>')["graph.xml"]);
  const branch = ['<edge from="7" to="80"/>', '<edge from="80" to="9"/>'];
  const files = { ...BESIDE, ...graph(open, ...branch) };
  await assertMends(files, "graph-no-way-in", "Join quad 79 to quad 0");
  await assertNoFix({ ...BESIDE, ...graph('<edge-loop from="0" to="79"/>', branch[0]) });
});

Deno.test("a missing graph is written if the quads make one loop", async () => {
  await assertMends({ "graph.xml": null }, "graph-no-way-in", "Write a graph of one loop");
  await assertNoFix({ "graph.xml": null, ...BESIDE });
});

Deno.test("quads off the road are moved onto it, with the corners that refer to them", async () => {
  const quads = quadsXml().replace('p0="-6 0 10"', 'p0="0:3"');
  for (const [y, label] of [[-12, "Raise the quads by 12 m"], [3.5, "Lower the quads by 3.5 m"]]) {
    const files = { "quads.xml": quads.replace(/="(\S+) 0 /g, `="$1 ${y} `) };
    assert.equal(await assertMends(files, "quads-off-road", label), quads);
  }
});

Deno.test("decimal commas in the quads or the materials all become points", async () => {
  const quads = (mark) => quadsXml().replaceAll(" 0 ", ` 0${mark}1 `);
  const label = "Write decimal points";
  assert.equal(
    await assertMends({ "quads.xml": quads(",") }, "track-file-broken", label),
    quads("."),
  );
  const materials = '<materials><material name="a"\nmax-speed="0,5"/></materials>';
  await assertMends({ "materials.xml": materials }, "decimal-comma", label);
});

Deno.test("a material's misspelt attribute is renamed, unless it has the right one too", async () => {
  const files = (more) => ({
    "materials.xml": `<materials><material name="a" ${more}/></materials>`,
  });
  const mended = await assertMends(
    files('max_sped="1"'),
    "material-misspelt",
    "Rename to max-speed",
  );
  assert.equal(mended, files('max-speed="1"')["materials.xml"]);
  await assertNoFix(files('max_sped="1" max-speed="0.5"'));
});

Deno.test("a library's own files, which Pitwall does not edit, get no fix", async () => {
  const text = scene(['<library name="sign"/>']);
  const files = {
    "scene.xml": text,
    "library/sign/node.xml": '<scene><light energy="0,5"/></scene>',
  };
  const findings = check(await loadYard(files, {}, {}), text);
  assert.deepEqual(findings.map(({ rule, fix }) => [rule, fix]), [["decimal-comma", undefined]]);
});
