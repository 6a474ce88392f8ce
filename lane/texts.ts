// Writes a lane into the texts of a track's files, and takes it out again.
import { intOf } from "../formats/track/attributes.ts";
import { INFO_FILE } from "../formats/track/info.ts";
import { writeItem } from "../formats/track/item-edits.ts";
import { HEIGHT_ABOVE_GROUND } from "../formats/track/items.ts";
import { checkElements, readRaceLayout } from "../formats/track/race-layout.ts";
import { scanShared, sceneRoot } from "../formats/track/scene-root.ts";
import type { TrackInfo } from "../formats/track/track.ts";
import { newlineOf } from "../formats/xml/edit.ts";
import { readXmlRoot } from "../formats/xml/scan.ts";
import { childrenNamed, type XmlElement } from "../formats/xml/tree.ts";
import { decodeText } from "../lib/encoding.ts";
import type { FileSource } from "../lib/files.ts";
import { formatDecimal } from "../lib/numbers.ts";
import { applyChanges, type TextChange } from "../lib/text.ts";
import type { Course } from "../sim/track/course.ts";
import { type Branch, branchOf, edgesToSpellOut } from "./branch.ts";
import { renumberChecks, widenChecks } from "./check-lines.ts";
import { type Lane, writeLane } from "./description.ts";
import {
  addChildren,
  addedElement,
  changeAttributes,
  isAdded,
  marked,
  withoutMarks,
} from "./marks.ts";
import { LANE_FILE, MODELS, TEXTURES } from "./names.ts";
import { type Road, roadOf } from "./road.ts";
import { boxCentres } from "./surface.ts";

export type Role = "info" | "scene" | "quads" | "graph" | "materials" | "lane";

/** Null for a file that is not there. */
export type TrackTexts = Readonly<Record<Role, string | null>>;

export const ROLES: readonly Role[] = ["info", "scene", "quads", "graph", "materials", "lane"];

export function mapRoles<Value>(valueOf: (role: Role) => Value): Record<Role, Value> {
  return Object.fromEntries(ROLES.map((role) => [role, valueOf(role)])) as Record<Role, Value>;
}

/** As they are spelt in `paths`, where they are among them. */
export function pathsOf(info: TrackInfo, paths: readonly string[] = []): Record<Role, string> {
  const { sceneFile: scene, quadsFile: quads, graphFile: graph } = info;
  const names = {
    info: INFO_FILE,
    scene,
    quads,
    graph,
    materials: "materials.xml",
    lane: LANE_FILE,
  };
  return mapRoles((role) =>
    paths.includes(names[role])
      ? names[role]
      : paths.find((path) => path.toLowerCase() === names[role].toLowerCase()) ?? names[role]
  );
}

export async function readTexts(folder: FileSource, info: TrackInfo): Promise<TrackTexts> {
  const paths = pathsOf(info, folder.paths);
  const texts = await Promise.all(
    ROLES.map(async (role) =>
      folder.paths.includes(paths[role]) ? decodeText(await folder.read(paths[role])) : null
    ),
  );
  return mapRoles((role) => texts[ROLES.indexOf(role)]);
}

/** Each file is judged alone, as an export may have replaced some and left others. */
export function removeLane(texts: TrackTexts): TrackTexts {
  const bare = mapRoles((role) =>
    role === "lane" ? null : texts[role] && withoutMarks(texts[role], `${role}.xml`)
  );
  const addedAt = (role: Role, listIn: (root: XmlElement) => XmlElement[]): number[] =>
    bare[role] === texts[role]
      ? []
      : listIn(sceneRoot(texts[role]!, role)).flatMap((one, at) => isAdded(one) ? [at] : []);
  const renumber = (role: Role, changesIn: (root: XmlElement) => TextChange[]): void => {
    bare[role] &&= applyChanges(bare[role], changesIn(sceneRoot(bare[role], role)));
  };
  for (const check of addedAt("scene", checkElements).reverse()) {
    renumber("scene", (root) => renumberChecks(root, check));
  }
  const quads = addedAt("quads", (root) => childrenNamed(root, "quad"));
  if (quads.length > 0) {
    renumber("quads", (root) => renumberQuads(root, /^p\d$/, /^ *\d+(?=:)/, quads));
    renumber("graph", (root) => renumberQuads(root, /^(?:from|to)/, /^ *\d+$/, quads));
  }
  return bare;
}

/** For quads that were added by hand after those of the lane. */
function renumberQuads(
  root: XmlElement,
  names: RegExp,
  number: RegExp,
  removed: readonly number[],
): TextChange[] {
  return root.children.flatMap(({ attributes }) => attributes).flatMap((attribute) => {
    const [written] = names.test(attribute.name) && number.exec(attribute.value) || [""];
    const gone = written ? removed.filter((quad) => quad < +written).length : 0;
    const from = attribute.valueStart;
    return gone > 0 ? { from, to: from + written.length, insert: `${+written - gone}` } : [];
  });
}

/**
 * In place of any lane that they have. `course` is the track without one, forwards. Throws an
 * `InputError` for a file that the game could not read either.
 */
export function addLane(texts: TrackTexts, lane: Lane, course: Course): TrackTexts {
  const bare = removeLane(texts);
  const road = roadOf(course)!;
  const branch = branchOf(road, lane);
  const paths = pathsOf(course.track.info);
  const edit = (
    role: Role,
    name: string,
    changesIn: (text: string, root: XmlElement) => TextChange[],
  ): string => {
    const newline = newlineOf(bare.scene ?? "");
    const text = bare[role] ??
      [`<?xml version="1.0"?>`, marked(`<${name}>`), `</${name}>`, ""].join(newline);
    const root = scanShared(text, paths[role]).root ?? readXmlRoot(text, paths[role], name);
    return applyChanges(text, changesIn(text, root));
  };
  const { times } = lane.plan;
  return {
    info: !times || !bare.info
      ? bare.info
      : edit("info", "track", (_, root) =>
        changeAttributes(root, {
          "time-pit-drivethrough": formatDecimal(times.driveThrough, 1),
          "time-pit-tyrechange": formatDecimal(times.tyreChange, 1),
          "time-pit-refuel": formatDecimal(times.refuel, 1),
        })),
    scene: edit("scene", "scene", (text, root) => [
      ...widenChecks(road, lane, readRaceLayout(text, paths.scene).checks, text, root),
      addChildren(text, root, sceneLines(lane)),
    ]),
    quads: edit("quads", "quads", (text, root) => [addChildren(text, root, quadLines(branch))]),
    graph: edit(
      "graph",
      "graph",
      (text, root) => graphChanges(road, branch, text, root, !bare.graph),
    ),
    materials: edit("materials", "materials", (text, root) => [addChildren(text, root, MATERIALS)]),
    lane: writeLane(lane),
  };
}

/** The signs are unlit, so that they can be read at night. */
const MATERIALS = [
  addedElement("material", { name: TEXTURES.surface, "max-speed": "1" }),
  addedElement("material", { name: TEXTURES.signs, shader: "unlit", ignore: "Y" }),
];

function sceneLines(lane: Lane): string[] {
  const object = (id: string, model: string, physics: object): string =>
    addedElement("object", {
      ...{ id, type: "animation", model, xyz: "0 0 0", hpr: "0 0 0", scale: "1 1 1" },
      ...physics,
      "skeletal-animation": "false",
    });
  const items = boxCentres(lane).map(([x, y, z], at) => {
    const { compound, stopTime, letter } = lane.plan.boxes[at];
    const [east, up, north] = [x, y + HEIGHT_ABOVE_GROUND, z].map((part) => +part.toFixed(2));
    const id = `pit-lane-${letter}`;
    return marked(
      writeItem({ kind: "tyre-change", id, compound, stopTime, position: [east, up, north] }),
    );
  });
  return [
    object("pitwall-lane", MODELS.solid, {
      interaction: "static",
      shape: "exact",
      driveable: "true",
    }),
    object("pitwall-lane-markings", MODELS.markings, { interaction: "ghost" }),
    ...items,
  ];
}

function quadLines({ quads }: Branch): string[] {
  return quads.map((corners) =>
    addedElement("quad", {
      ...Object.fromEntries(corners.map((corner, at) => [
        `p${at}`,
        corner.map((part) => formatDecimal(part, 3)).join(" "),
      ])),
      "ai-ignore": "yes",
    })
  );
}

function graphChanges(
  road: Road,
  branch: Branch,
  text: string,
  root: XmlElement,
  isNew: boolean,
): TextChange[] {
  const link = (name: string, from: number, to: number): string =>
    addedElement(name, { from: `${from}`, to: `${to}` });
  const lastOwn = road.driveline.nodes.length - 1;
  const lines = [
    ...isNew ? [link("edge-loop", 0, lastOwn)] : [],
    ...edgesToSpellOut(road, branch).map(([from, to]) => link("edge", from, to)),
    ...branch.runs.flatMap(([before, first, last, after]) => [
      link("edge", before, first),
      ...first < last ? [link("edge-line", first, last)] : [],
      link("edge", last, after),
    ]),
  ];
  const counts = childrenNamed(root, "node-list").filter((list) =>
    intOf(list, "to-quad") === lastOwn
  )
    .flatMap((list) => changeAttributes(list, { "to-quad": `${lastOwn + branch.quads.length}` }));
  return [...counts, addChildren(text, root, lines)];
}
