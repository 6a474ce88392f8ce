// The checks that need only the text of a scene or an overlay database.
import { isPitItem } from "../../formats/track/items.ts";
import { firstChild, type XmlElement } from "../../formats/xml/tree.ts";
import type { NamedText } from "../../lib/text.ts";
import type { Course } from "../../sim/track/course.ts";
import { checkWritingFindings } from "./check-writing.ts";
import { hasReadablePosition, itemValueFindings } from "./item-values.ts";
import { entryFindings, isStrayItem, looseIdent } from "./overlay-entries.ts";
import { allocationFindings, crowdedPits, missingChoices } from "./pit-set.ts";
import { type CheckedRace, type RaceChoices, raceOf } from "./race.ts";
import { type Placed, Source, type TrackFinding, type TrackReport } from "./source.ts";
import { switchFindings } from "./switches.ts";
import { decimalCommas, emptyModels, itemsNotCreated } from "./writing.ts";

const WITHOUT_MESHES =
  "where items land, whether karts can reach them, the road, the grid, the check lines and the fuel range";

export function sceneTextFindings(
  scene: Source,
  race: CheckedRace,
  courses: readonly Course[] = [],
): TrackFinding[] {
  return [
    ...scene.syntaxFindings(),
    ...writingFindings(scene, [scene.root], race, Boolean(courses[0]?.driveline)),
    ...emptyModels(scene),
    ...checkWritingFindings(scene, courses),
  ];
}

/** What bears on one track: its entries, those meant for it, and faults that spoil the whole file. */
export function overlayFindingsFor(
  overlay: Source,
  ident: string,
  race: CheckedRace,
): TrackFinding[] {
  const entries = overlay.root.children.filter(({ name }) =>
    looseIdent(name) === looseIdent(ident)
  );
  const used = firstChild(overlay.root, ident);
  const isInEntry = ({ range }: TrackFinding): boolean =>
    used !== undefined && range!.from >= used.start && range!.from < used.end;
  const named = [...entryFindings(overlay, entries, { idents: [ident], complete: false })];
  return [
    ...overlay.syntaxFindings().filter((found) => found.severity === "error" || isInEntry(found)),
    // With an entry of its own, one of a like name is another track's.
    ...named.filter((found) =>
      isInEntry(found) || found.rule === (used ? "overlay-repeated" : "overlay-key")
    ),
    ...writingFindings(overlay, used ? [used] : [], race),
  ];
}

function writingFindings(
  source: Source,
  parents: readonly XmlElement[],
  race: CheckedRace,
  provesLaps = false,
): TrackFinding[] {
  // Their other values are misread because of a missing quote, which is reported by itself.
  const garbled = new Set(
    source.document.quirks.filter(({ kind }) => kind === "unquoted-attribute").map(({ element }) =>
      element
    ),
  );
  return [
    ...itemsNotCreated(source, parents),
    ...parents.flatMap((parent) => [
      ...decimalCommas(source, parent, provesLaps),
      ...source.itemsIn(parent).filter(({ item }) => !garbled.has(item.element)).flatMap((placed) =>
        itemValueFindings(placed, race)
      ),
    ]),
  ];
}

export function racePits(items: readonly Placed[]): Placed[] {
  return items.filter(({ item }) => isPitItem(item) && !item.ctf);
}

/** Without meshes the written positions stand in for the landed ones. */
function setFindings(source: Source, parent: XmlElement, race: CheckedRace): TrackFinding[] {
  const pits = racePits(source.itemsIn(parent));
  if (pits.length === 0 && source.origin === "overlay") return [];
  const located = pits.filter(hasReadablePosition)
    .map((placed) => ({ placed, position: placed.item.position }));
  return [
    ...crowdedPits(located, race),
    ...missingChoices(pits, race, (rule, message) => source.at(parent, rule, message)),
  ];
}

/** A scene.xml without its track. */
export function checkSceneAlone(text: NamedText, choices: RaceChoices = {}): TrackReport {
  const scene = new Source("scene", text);
  const race = raceOf(choices);
  return {
    findings: [
      ...sceneTextFindings(scene, race),
      ...setFindings(scene, scene.root, race),
      ...allocationFindings(race),
      ...switchFindings(race),
    ],
    leftOut: [`A scene alone has no meshes, so check the track's folder for ${WITHOUT_MESHES}.`],
  };
}

/** A whole overlay database. `installed` are the idents of the game's tracks, where known. */
export function checkOverlay(
  text: NamedText,
  choices: RaceChoices & { installed?: readonly string[] } = {},
): TrackReport {
  const overlay = new Source("overlay", text);
  const race = raceOf(choices);
  const { installed = [] } = choices;
  const syntax = overlay.syntaxFindings();
  const { children } = overlay.root;
  const entries = children.filter((child) => !isStrayItem(child));
  const known = { idents: installed, complete: installed.length > 0 };
  // Where the nesting is wrong, the root's children are not the entries that were written.
  const nestsWrongly = syntax.some(({ rule }) => /^xml-(?:after-root|surplus|comment)/.test(rule));
  return {
    findings: [
      ...syntax,
      ...nestsWrongly ? [] : entryFindings(overlay, children, known),
      ...writingFindings(overlay, entries, race),
      ...entries.flatMap((entry) => setFindings(overlay, entry, race)),
      ...allocationFindings(race),
      ...switchFindings(race),
    ],
    leftOut: [
      `An overlay database has no meshes, so check each track for ${WITHOUT_MESHES}.`,
      ...known.complete ? [] : ["No game was found, so entries were not matched with its tracks."],
    ],
  };
}

/** A track's report, with the faults of the other tracks' entries in the overlay added. */
export function withOtherEntries(
  report: TrackReport,
  text: NamedText,
  ident: string,
  choices: RaceChoices,
): TrackReport {
  const { children: entries } = new Source("overlay", text).root;
  const own = entries.find(({ name }) => name === ident);
  if (entries.every((entry) => entry === own)) return report;
  const keyOf = ({ rule, origin, range }: TrackFinding): string =>
    `${rule} ${origin} ${range?.from}`;
  const known = new Set(report.findings.map(keyOf));
  const others = checkOverlay(text, choices).findings.flatMap((found): TrackFinding[] => {
    const entry = found.range && entries.findLast(({ start }) => start <= found.range!.from);
    if (!entry || entry === own || found.severity === "note" || known.has(keyOf(found))) return [];
    // Its place is on another track.
    const message = `In ${entry.name}: ${found.message}`;
    return [{ ...found, message, item: undefined, position: undefined }];
  });
  return {
    findings: [...report.findings, ...others],
    leftOut: [
      ...report.leftOut,
      `The overlay's other entries were checked without meshes, so open each track for ${WITHOUT_MESHES}.`,
    ],
  };
}
