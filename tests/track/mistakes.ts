// Mistakes that a track maker could make in a track's checks, grid, quads and graph.
import { checkElements } from "../../formats/track/race-layout.ts";
import { readQuads } from "../../formats/track/quads.ts";
import {
  appendChildren,
  removeAttribute,
  removeElement,
  setAttributes,
} from "../../formats/xml/edit.ts";
import { scanXml } from "../../formats/xml/scan.ts";
import { attributeText, childrenNamed, findAttribute, firstChild } from "../../formats/xml/tree.ts";
import { applyChanges } from "../../lib/text.ts";

const pick = (random, list) => list[random.below(list.length)];
const signed = (random, low, high) => pick(random, [-1, 1]) * random.between(low, high);
const numbers = (element, name) => attributeText(element, name).split(" ").map(Number);
const written = (values) => values.map((value) => value.toFixed(2)).join(" ");
const duplicate = (text, { start, end }) => ({
  from: end,
  to: end,
  insert: text.slice(start, end),
});

/** `change` gets the file's `text` and `root`, and gives the changes. */
function inFile(file, change) {
  return (texts, random) => {
    const text = texts[file];
    const { root } = scanXml(text, file);
    return { [file]: applyChanges(text, [change({ text, root, random, texts })].flat()) };
  };
}

function inCheck(change, names = ["check-lap", "check-line"]) {
  return inFile("scene.xml", (file) => {
    const all = checkElements(file.root);
    const check = pick(file.random, all.filter(({ name }) => names.includes(name)));
    return change({ ...file, check, all, set: (values) => setAttributes(check, values) });
  });
}

/** An end is `x z` with a `min-height`, or `x y z`. `move` always gets and gives the second form. */
function inLine(move) {
  return inCheck(({ check, random, set }) => {
    const isOld = numbers(check, "p1").length === 2;
    const ends = ["p1", "p2"].map((name) => numbers(check, name))
      .map((end) => isOld ? [end[0], numbers(check, "min-height")[0], end[1]] : end);
    const [p1, p2] = move(ends, random);
    const write = ([x, y, z]) => written(isOld ? [x, z] : [x, y, z]);
    return set({ p1: write(p1), p2: write(p2), ...isOld && { "min-height": written([p1[1]]) } });
  }, ["check-line"]);
}

function inGrid(values) {
  return inFile(
    "scene.xml",
    ({ root, random }) => setAttributes(firstChild(root, "default-start"), values(random)),
  );
}

function inQuad(change) {
  return inFile("quads.xml", (file) => {
    const all = childrenNamed(file.root, "quad");
    const at = file.random.below(all.length);
    const { corners } = readQuads(file.text, "quads.xml").quads[at];
    const set = (values) => setAttributes(all[at], values);
    return change({ ...file, all, at, quad: all[at], corners, set });
  });
}

/** Corners that are references follow by themselves. */
function moveQuads(quads, offset) {
  return quads.flatMap((quad) =>
    ["p0", "p1", "p2", "p3"].filter((name) => !attributeText(quad, name).includes(":"))
      .flatMap((name) =>
        setAttributes(quad, {
          [name]: written(numbers(quad, name).map((part, axis) => part + offset[axis])),
        })
      )
  );
}

function inGraph(change) {
  return inFile("graph.xml", (file) => {
    const edges = file.root.children.filter(({ name }) => name.startsWith("edge"));
    const count = readQuads(file.texts["quads.xml"], "quads.xml").quads.length;
    return change({ ...file, count, loop: edges[0], edge: pick(file.random, edges) });
  });
}

const shifted = (ends, offset) => ends.map((end) => end.map((part, axis) => part + offset[axis]));
const rename = ({ start, name }, insert) => ({
  from: start + 1,
  to: start + 1 + name.length,
  insert,
});

/** Each takes the track's texts by file name and a `Random`, and gives the texts that it changes. */
export const MISTAKES = {
  checks: {
    "other-ids emptied": inCheck(({ set }) => set({ "other-ids": "" })),
    "other-ids names another check": inCheck(({ set, all, random }) =>
      set({ "other-ids": `${random.below(all.length)}` })
    ),
    "other-ids gains a check": inCheck(({ set, check, all, random }) =>
      set({ "other-ids": `${attributeText(check, "other-ids")} ${random.below(all.length)}` })
    ),
    "a number past the last check": inCheck(({ set, all, random }) =>
      set({ [pick(random, ["other-ids", "same-group"])]: `${all.length + random.below(15)}` })
    ),
    "other-ids mistyped": inCheck(({ set, check, random }) => {
      const ids = attributeText(check, "other-ids");
      const typed = [`${ids},`.replaceAll(" ", ", "), ` ${ids}`, `${ids} `, `${ids}.0`];
      return set({ "other-ids": pick(random, typed) });
    }),
    "same-group names another check": inCheck(({ set, all, random }) =>
      set({ "same-group": `${random.below(all.length)}` })
    ),
    "an attribute left out": inCheck(({ text, check, random }) =>
      removeAttribute(text, pick(random, check.attributes))
    ),
    "another kind": inCheck(({ set, random }) =>
      set({ kind: pick(random, ["lap", "activate", "toggle", "Activate", "active"]) })
    ),
    "on or off at the start": inCheck(({ set, random }) =>
      set({ active: pick(random, ["true", "false"]) })
    ),
    "element misspelt": inCheck(({ check }) => rename(check, check.name.replace("-", ""))),
    "check deleted": inCheck(({ text, check }) => removeElement(text, check)),
    "check pasted twice": inCheck(({ text, check }) => duplicate(text, check)),
    "two checks change places": inCheck(({ text, check, all, random }) => {
      const other = pick(random, all.filter((element) => element !== check));
      return [[check, other], [other, check]].map(([{ start, end }, source]) => (
        { from: start, to: end, insert: text.slice(source.start, source.end) }
      ));
    }),
    "line too short": inLine(([p1, p2], random) => {
      const share = random.between(0.1, 0.95);
      const between = p1.map((part, axis) => part + share * (p2[axis] - part));
      return pick(random, [[p1, between], [between, p2]]);
    }),
    "line moved": inLine((ends, random) =>
      shifted(ends, [signed(random, 0, 30), 0, signed(random, 0, 30)])
    ),
    "line too high or low": inLine((ends, random) => shifted(ends, [0, signed(random, 1, 12), 0])),
    "a sign lost in a line": inLine((ends, random) => {
      pick(random, ends)[pick(random, [0, 2])] *= -1;
      return ends;
    }),
    "decimal commas in a line": inCheck(
      ({ set, check }) => set({ p1: findAttribute(check, "p1").value.replaceAll(".", ",") }),
      ["check-line"],
    ),
  },
  grid: {
    "rows spaced otherwise": inGrid((random) => ({
      "forwards-distance": pick(random, ["0", "-1.5", "2", "3", "15"]),
    })),
    "karts spaced otherwise": inGrid((random) => ({
      "sidewards-distance": pick(random, ["0", "-2", "1.5", "4", "30"]),
    })),
    "another number of karts in a row": inGrid((random) => ({
      "karts-per-row": pick(random, ["0", "1", "2", "4", "12"]),
    })),
    "grid too high or low": inGrid((random) => ({
      "upwards-distance": pick(random, ["-10", "-1", "0.5", "3", "11"]),
    })),
  },
  quads: {
    "all quads too high or low": inQuad(({ all, random }) =>
      moveQuads(all, [0, signed(random, 0.2, 15), 0])
    ),
    "all quads moved": inQuad(({ all, random }) =>
      moveQuads(all, [signed(random, 0, 12), 0, signed(random, 0, 12)])
    ),
    "some quads too high or low": inQuad(({ all, at, random }) =>
      moveQuads(all.slice(at, at + 1 + random.below(8)), [0, signed(random, 1, 12), 0])
    ),
    "a corner moved": inQuad(({ set, corners, random }) => {
      const corner = pick(random, [2, 3]);
      const [moved] = shifted([corners[corner]], [signed(random, 0, 8), 0, signed(random, 0, 8)]);
      return set({ [`p${corner}`]: written(moved) });
    }),
    "two corners change places": inQuad(({ set, corners }) =>
      set({ p2: written(corners[3]), p3: written(corners[2]) })
    ),
    "a corner refers to a later quad": inQuad(({ set, at, random }) =>
      set({ p0: `${at + 1 + random.below(20)}:3` })
    ),
    "quad deleted": inQuad(({ text, quad }) => removeElement(text, quad)),
    "quad pasted twice": inQuad(({ text, quad }) => duplicate(text, quad)),
    "a quad flagged": inQuad(({ set, random }) =>
      set(pick(random, [
        { "ai-ignore": "yes" },
        { invisible: "yes" },
        { direction: "forward" },
        { direction: "reverse" },
      ]))
    ),
  },
  graph: {
    "graph.xml missing": () => ({ "graph.xml": null }),
    "main loop left open": inGraph(({ loop }) => rename(loop, "edge-line")),
    "a number a little off": inGraph(({ edge, random }) => {
      const end = pick(random, ["from", "to"]);
      const number = numbers(edge, end)[0] + pick(random, [-3, -2, -1, 1, 2, 3]);
      return setAttributes(edge, { [end]: `${Math.abs(number)}` });
    }),
    "another quad's number": inGraph(({ edge, count, random }) =>
      setAttributes(edge, { [pick(random, ["from", "to"])]: `${random.below(count)}` })
    ),
    "edge deleted": inGraph(({ text, edge }) => removeElement(text, edge)),
    "edge turned round": inGraph(({ edge }) =>
      setAttributes(edge, { from: attributeText(edge, "to"), to: attributeText(edge, "from") })
    ),
    "edge added": inGraph(({ text, root, count, random }) => {
      const from = random.below(count);
      const to = (from + count + pick(random, [-4, 2, 3, 6])) % count;
      return appendChildren(text, root, [`<edge from="${from}" to="${to}"/>`]);
    }),
  },
};
