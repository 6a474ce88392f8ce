import { type Edit, revise } from "../../formats/tuning/revision.ts";
import type { Layer, Tuning } from "../../formats/tuning/tuning.ts";
import type { XmlElement } from "../../formats/xml/tree.ts";
import { lineFinder, type TextChange } from "../../lib/text.ts";
import { quoteUpTo } from "../../lib/words.ts";
import type { Finding, Severity } from "../finding.ts";
import { TUNING_RULES, type TuningRule } from "./rules.ts";

export interface Range {
  from: number;
  to: number;
}

/** Worked out only for findings that are kept. */
export type Remedy = { label: string; edit: Edit } | { label: string; changes: () => TextChange[] };

export interface Details {
  /** An attribute's key, followed for one compound by `#` and its id. */
  field?: string;
  fix?: Remedy;
  severity?: Severity;
}

const MOST_FINDINGS_OF_A_RULE = 100;

export function fieldOf(key: string, id?: number): string {
  return id === undefined ? key : `${key}#${id}`;
}

export function tagRange({ start, name }: XmlElement): Range {
  return { from: start, to: start + name.length + 1 };
}

/** The value of an attribute, or a part of it, or the layer when it has no such attribute. */
export function valueRange(layer: Layer, key: string, part?: Range): Range {
  const attribute = layer.values.get(key);
  if (!attribute) return tagRange(layer.element);
  const { valueStart, valueEnd, value } = attribute;
  const hasEntities = value.length !== valueEnd - valueStart;
  return part && !hasEntities
    ? { from: valueStart + part.from, to: valueStart + part.to }
    : { from: valueStart, to: valueEnd };
}

/** Collects findings. Many combinations of layers meet the same fault, and it is listed once. */
export class Report {
  readonly findings: Finding[] = [];
  private readonly seen = new Map<TuningRule, Set<string>>();
  private readonly lineOf: (offset: number) => number;

  constructor(readonly tuning: Tuning) {
    this.lineOf = lineFinder(tuning.text);
  }

  add(rule: TuningRule, range: Range, what: string, { field, fix, severity }: Details = {}): void {
    const seen = this.seen.get(rule) ?? this.seen.set(rule, new Set()).get(rule)!;
    const identity = `${range.from} ${field}`;
    if (seen.has(identity) || seen.size >= MOST_FINDINGS_OF_A_RULE) return;
    seen.add(identity);
    const changes = !fix ? [] : "edit" in fix ? revise(this.tuning, fix.edit) : fix.changes();
    this.findings.push({
      rule,
      severity: severity ?? TUNING_RULES[rule].severity,
      file: this.tuning.file,
      line: this.lineOf(range.from),
      message: `${what} ${TUNING_RULES[rule].game}`,
      range,
      field,
      fix: changes.length > 0 ? { label: fix!.label, changes } : undefined,
    });
  }

  hasErrorIn(key: string): boolean {
    return this.findings.some(({ field, severity }) => field === key && severity === "error");
  }
}

/** A fix that gives a layer's attribute a new text. */
export function rewrite(label: string, layer: Layer, key: string, text: string): Remedy {
  return { label, edit: (revision) => revision.set(layer, key, text) };
}

const LONGEST_QUOTE = 40;

export function quoted(text: string): string {
  return quoteUpTo(LONGEST_QUOTE, text.replace(/\s+/g, " "));
}

/** `<engine max-speed>` */
export function tagOf(key: string): string {
  return `<${key.replace(".", " ")}>`;
}
