import { rescanXml, scanXml } from "../xml/scan.ts";
import type { XmlDocument, XmlElement } from "../xml/tree.ts";

/** A scene and an overlay, each before and after an edit. */
const REMEMBERED_TEXTS = 4;

const scanned = new Map<string, XmlDocument>();

function rescanned(text: string): XmlDocument | undefined {
  for (const [before, document] of [...scanned].reverse()) {
    const updated = rescanXml(before, document, text);
    if (updated) return updated;
  }
}

/** `scanXml`, remembered: items, layout, edits and checks all read the same text after an edit. */
export function scanShared(text: string, file: string): XmlDocument {
  const document = scanned.get(text) ?? rescanned(text) ?? scanXml(text, file);
  scanned.delete(text);
  scanned.set(text, document);
  if (scanned.size > REMEMBERED_TEXTS) scanned.delete(scanned.keys().next().value!);
  return document;
}

/** The root under whatever name, or an empty one, so that a broken scene can be shown and mended. */
export function sceneRoot(text: string, file: string): XmlElement {
  return scanShared(text, file).root ?? scanXml("<scene/>", file).root!;
}
