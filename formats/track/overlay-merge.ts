// Two people's overlay databases differ by whole entries, which is how they are merged.
import { mergeLines } from "../../lib/merge.ts";
import { applyChanges, type TextChange } from "../../lib/text.ts";
import { appendChildren, newlineOf, removeElement } from "../xml/edit.ts";
import { scanXml } from "../xml/scan.ts";
import { firstChild, type XmlElement } from "../xml/tree.ts";
import { OVERLAY_FILE } from "./overlay.ts";

interface Database {
  text: string;
  root: XmlElement;
}

function sourceOf({ text }: Database, element: XmlElement | undefined): string | undefined {
  return element && text.slice(element.start, element.end);
}

/** Whatever is not the entry that the game uses for a track, such as comments. */
function remainder({ text, root }: Database): string {
  const used = root.children.filter((entry) => entry === firstChild(root, entry.name));
  return applyChanges(text, used.map((entry) => removeElement(text, entry))).replace(/\s/g, "");
}

/** What gives `theirs` my changes to one entry, or null if they clash with its own. */
function entryChanges(name: string, databases: Database[]): TextChange[] | null {
  const [, mine, theirs] = databases;
  const [, myEntry, theirEntry] = databases.map(({ root }) => firstChild(root, name));
  const [old, own, other] = databases.map((one) => sourceOf(one, firstChild(one.root, name)));
  const asTheirs = (source: string): string => source.replace(/\r\n?|\n/g, newlineOf(theirs.text));
  if (own === old || own === other) return [];
  if (!theirEntry) return own ? [appendChildren(theirs.text, theirs.root, [asTheirs(own)])] : [];
  if (!myEntry) return other === old ? [removeElement(theirs.text, theirEntry)] : null;
  if (old === undefined) {
    const lines = myEntry.children.map((child) => sourceOf(mine, child)!);
    return [
      appendChildren(theirs.text, theirEntry, lines.filter((line) => !other!.includes(line))),
    ];
  }
  const insert = mergeLines(asTheirs(old), asTheirs(own!), asTheirs(other!));
  return insert === null ? null : [{ from: theirEntry.start, to: theirEntry.end, insert }];
}

/** Both sets of changes to `base`, or null if they clash. */
export function mergeOverlays(base: string, mine: string, theirs: string): string | null {
  const databases = [base, mine, theirs]
    .map((text) => ({ text, root: scanXml(text, OVERLAY_FILE).root! }));
  if (databases.some(({ root }) => !root) || remainder(databases[0]) !== remainder(databases[1])) {
    return mergeLines(base, mine, theirs);
  }
  const names = databases.slice(0, 2).flatMap(({ root }) => root.children.map(({ name }) => name));
  for (const name of new Set(names)) {
    const changes = entryChanges(name, databases);
    if (!changes) return null;
    if (changes.length === 0) continue;
    const text = applyChanges(databases[2].text, changes);
    databases[2] = { text, root: scanXml(text, OVERLAY_FILE).root! };
  }
  return databases[2].text;
}
