// Parts of the open event, cut down to what is worth copying to a worker.
import type { OverlayText } from "../formats/track/overlay.ts";
import type { NamedText } from "../lib/text.ts";
import type { RaceItem } from "../sim/race/pickup.ts";
import type { EventDocument } from "./documents.ts";

export function namedText({ file, text }: NamedText): NamedText {
  return { file, text };
}

export function overlayFor(
  overlay: EventDocument | null | undefined,
  ident: string,
): OverlayText | undefined {
  return overlay ? { file: overlay.name, text: overlay.text, ident } : undefined;
}

export function plainItem({ kind, position, drop, compound, stopTime }: RaceItem): RaceItem {
  return { kind, position, drop, compound, stopTime };
}
