import { type ItemValues, updateItem } from "../../formats/track/item-edits.ts";
import { type ItemOrigin, readItemsIn, type TrackItem } from "../../formats/track/items.ts";
import { scanShared, sceneRoot } from "../../formats/track/scene-root.ts";
import { setAttributes } from "../../formats/xml/edit.ts";
import type { XmlAttribute, XmlDocument, XmlElement } from "../../formats/xml/tree.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { lineFinder, type NamedText, type TextChange } from "../../lib/text.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import type { Finding, Fix } from "../finding.ts";
import { checkXmlSyntax } from "../xml-syntax.ts";
import { TRACK_RULES, type TrackRule } from "./rules.ts";

export interface TrackFinding extends Finding {
  /** The document that `range` and `fix` are for. Absent for the track's other files, which `file` names. */
  origin?: ItemOrigin;
  /** The item that it is about. */
  item?: TrackItem;
  /** The number of the check line that it is about. */
  check?: number;
  /** Lines to draw on the track that show what is wrong. */
  outlines?: (readonly Vec3[])[];
}

export interface TrackReport {
  findings: TrackFinding[];
  /** Checks that could not run, and why, as sentences. */
  leftOut: string[];
}

type Details = Partial<Omit<TrackFinding, "rule" | "severity" | "message">>;

export function trackFinding(
  rule: TrackRule,
  message: string,
  details: Details & Pick<Finding, "file">,
): TrackFinding {
  return { rule, severity: TRACK_RULES[rule].severity, message, line: 1, ...details };
}

/** Working out the changes can take a pass over the file, so it waits until they are wanted. */
export function lazyFix(label: string, workOut: () => TextChange[]): Fix {
  return {
    label,
    get changes(): TextChange[] {
      return workOut();
    },
  };
}

export function metres(length: number): string {
  return `${formatDecimal(length, 1)} m`;
}

/** A scene or an overlay database that is being checked. */
export class Source {
  readonly file: string;
  readonly text: string;
  readonly document: XmlDocument;
  readonly root: XmlElement;
  readonly lineAt: (offset: number) => number;

  constructor(readonly origin: ItemOrigin, { file, text }: NamedText) {
    this.file = file;
    this.text = text;
    this.document = scanShared(text, file);
    this.root = sceneRoot(text, file);
    this.lineAt = lineFinder(text);
  }

  syntaxFindings(): TrackFinding[] {
    const { text, file, origin, document } = this;
    return checkXmlSyntax(text, file, origin, document).map((found) => ({ ...found, origin }));
  }

  itemsIn(parent: XmlElement): Placed[] {
    return readItemsIn(parent, this.origin, this.lineAt).map((item) => new Placed(item, this));
  }

  at(
    place: XmlElement | XmlAttribute,
    rule: TrackRule,
    message: string,
    details?: Details,
  ): TrackFinding {
    const { file, origin } = this;
    const range = { from: place.start, to: "tagEnd" in place ? place.tagEnd : place.valueEnd + 1 };
    const line = this.lineAt(place.start);
    return trackFinding(rule, message, { file, origin, line, range, ...details });
  }
}

/** An item with the text that it is written in. */
export class Placed {
  constructor(readonly item: TrackItem, readonly source: Source) {}

  finding(rule: TrackRule, message: string, details?: Details): TrackFinding {
    const { item } = this;
    return this.source.at(item.element, rule, message, {
      item,
      position: item.position,
      ...details,
    });
  }

  fix(label: string, values: ItemValues): Fix {
    return { label, changes: updateItem(this.source.text, this.item, values) };
  }
}

export function attributeFix(element: XmlElement, name: string, value: string): Fix {
  return { label: `Write ${name}="${value}"`, changes: setAttributes(element, { [name]: value }) };
}
