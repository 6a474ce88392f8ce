import { checkOverlay } from "../../checks/track/check-texts.ts";
import { checkTrack } from "../../checks/track/check-track.ts";
import { writeItem } from "../../formats/track/item-edits.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { readPastedItems } from "../../formats/track/pasted-items.ts";
import { decodeText } from "../../lib/encoding.ts";
import { applyChanges } from "../../lib/text.ts";
import { mutationTest } from "../support/mutation.ts";
import { spm } from "../track/meshes.ts";
import { changer, floor, scene, sourceOf } from "../track/yard.ts";

const SOFT = changer([-9, 0.3, 5]);
const FILES = {
  "track.xml":
    '<track name="a&#233;" version="7" reverse="Y" gravity="9.8"><mode quads="quads.xml"/></track>',
  "scene.xml": scene(
    [
      SOFT,
      '<library name="a" xyz="1 0 1" hpr="0 9 0" scale="1 1 1"/><start x="0" y="1" z="0" h="9"/>',
      '<default-start karts-per-row="2" forwards-distance="1"/><sun fog="y" xyz="1 1 1"/>',
    ],
    `<checks><check-lap kind="lap" same-group="0" other-ids="1"/>
    <check-line kind="activate" other-ids="0" p1="-3 8" p2="3 8" min-height="0"/>
    <cannon p1="0 0 1" p2="1 0 1" target-p1="0 0 9" target-p2="1 0 9">
    <curve speed="9"><point c="0 0 1" h1="0 0 0" h2="0 1 2"/><point c="0 0 9"/></curve></cannon></checks>`,
  ),
  "quads.xml": `<quads><quad p0="-3 0 0" p1="3 0 0" p2="3 0 9" p3="-3 0 12"/>
    <quad p0="0:3" p1="0:2" p2="9 0 3" p3="14 0 3"/><quad p0="1:3" p1="1:2" p2="0:1" p3="0:0"/></quads>`,
  "graph.xml": '<graph><edge-loop from="0" to="2"/><edge from="0" to="2"/></graph>',
  "materials.xml":
    '<materials><material name="a.png" max-speed="0.5"><zipper duration="1"/></material></materials>',
  "library/a/node.xml":
    `<scene><lod><group><static-object lod_group="g" lod_distance="9" model="main.spm"/></group></lod>
    <object lod_instance="true" lod_group="g" shape="exact" xyz="0 -2 0"/><library name="a"/></scene>`,
  "main.spm": spm({ "a.png": [floor(-12, -5, 15, 15)] }),
  "a.png": "",
};

function applyEveryFix({ findings }, text) {
  for (const { fix } of findings) if (fix) applyChanges(text, fix.changes);
}

for (const [path, sample] of Object.entries(FILES).filter(([, content]) => content.length > 0)) {
  mutationTest(`loading and checking a track with its ${path}`, () => [sample], async (bytes) => {
    const track = await loadTrack({
      ident: "a",
      folder: sourceOf({ ...FILES, [path]: bytes }),
      game: null,
    });
    applyEveryFix(checkTrack({ track }), track.sceneText);
  }, 0.03);
}

mutationTest(
  "the overlay check",
  () => [
    `<overlay>\n<addon_a>${SOFT}<dt time="1"/></addon_a><b>${SOFT}${
      changer([-9, 0, 6], 3)
    }</b><!-- c -->\n</overlay>`,
  ],
  (bytes) =>
    applyEveryFix(
      checkOverlay({ file: "a.xml", text: decodeText(bytes) }, { installed: ["b"] }),
      decodeText(bytes),
    ),
);

mutationTest(
  "the reader of pasted items",
  () => [`${SOFT}\n[info] x: 1, y: 2, z: 3\n(1, 2, 3)`],
  (bytes) => readPastedItems(decodeText(bytes)).items.map(writeItem),
);
