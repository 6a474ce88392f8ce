// Overlay entries that the game never uses.
import { ADDON_PREFIX } from "../../formats/track/ident.ts";
import { renameElement } from "../../formats/track/item-edits.ts";
import { findAttribute, type XmlElement } from "../../formats/xml/tree.ts";
import type { Source, TrackFinding } from "./source.ts";
import { intendedKind } from "./writing.ts";

/** What stays of an ident when its letter case and prefix are got wrong. */
export function looseIdent(ident: string): string {
  return ident.toLowerCase().replace(/^add-?ons?[_-]/, "");
}

/** An item that was pasted between the entries. */
export function isStrayItem(element: XmlElement): boolean {
  return intendedKind(element) !== undefined && findAttribute(element, "x") !== undefined;
}

/** `idents` are those of the known tracks, and `complete` says that all built-in ones are there. */
export function* entryFindings(
  overlay: Source,
  entries: readonly XmlElement[],
  known: { idents: readonly string[]; complete: boolean },
): Generator<TrackFinding> {
  const idents = new Set(known.idents);
  const byLooseIdent = new Map(known.idents.map((ident) => [looseIdent(ident), ident]));
  const firsts = new Map(entries.toReversed().map((entry) => [entry.name, entry]));
  for (const entry of entries) {
    const { name } = entry;
    const first = firsts.get(name)!;
    const meant = idents.has(name) ? name : meantIdent(name, byLooseIdent);
    if (isStrayItem(entry)) {
      const message = `This <${name}> is in no track's entry, so the game does not create it.`;
      yield overlay.at(entry, "item-misplaced", message);
    } else if (first !== entry) {
      const line = overlay.lineAt(first.start);
      const message = `The game uses the entry for ${name} on line ${line}, and never this one.`;
      yield overlay.at(entry, "overlay-repeated", message);
    } else if (meant !== name) {
      const message = `The game looks for <${meant}>, so it never uses <${name}>.`;
      const changes = renameElement(overlay.text, entry, meant);
      const fix = firsts.has(meant) ? undefined : { label: `Rename to ${meant}`, changes };
      yield overlay.at(entry, "overlay-key", message, { fix });
    } else if (known.complete && !idents.has(name) && !name.startsWith(ADDON_PREFIX)) {
      const message =
        `No built-in track is called ${name}. If it is an add-on, the game looks for <${ADDON_PREFIX}${name}>.`;
      const changes = renameElement(overlay.text, entry, ADDON_PREFIX + name);
      const fix = { label: `Rename to ${ADDON_PREFIX}${name}`, changes };
      yield overlay.at(entry, "overlay-unknown-track", message, { fix });
    } else if (!entry.children.some((child) => intendedKind(child) === "tyre-change")) {
      const message = `The entry for ${name} has no changer or pump, yet gives it the wheel icon.`;
      yield overlay.at(entry, "overlay-no-pits", message);
    }
  }
}

/** An add-on may share its name with a built-in track, so a proper prefix is never taken away. */
function meantIdent(name: string, byLooseIdent: ReadonlyMap<string, string>): string {
  const prefixed = name.replace(/^add-?ons?[_-]/i, ADDON_PREFIX);
  const similar = byLooseIdent.get(looseIdent(name));
  const losesPrefix = prefixed.startsWith(ADDON_PREFIX) && !similar?.startsWith(ADDON_PREFIX);
  return similar === undefined || losesPrefix ? prefixed : similar;
}
