// One kart's combined values, and how to point from a value back to the text that decided it.
import type { Attribute } from "../../formats/tuning/attributes.ts";
import { setCompoundValue } from "../../formats/tuning/compound-edits.ts";
import { type Compound, type KartStats, kartStats } from "../../formats/tuning/kart-stats.ts";
import { layerLabel } from "../../formats/tuning/layer-labels.ts";
import { spellNumber } from "../../formats/tuning/spelling.ts";
import {
  decidingLayer,
  type KartChoice,
  type Layer,
  layersFor,
} from "../../formats/tuning/tuning.ts";
import { builtInText, keyInFile } from "../../formats/tuning/values.ts";
import {
  type Details,
  fieldOf,
  type Range,
  type Remedy,
  type Report,
  rewrite,
  valueRange,
} from "./report.ts";
import type { TuningRule } from "./rules.ts";

export class Combination {
  readonly stats: KartStats;
  readonly layers: readonly Layer[];

  /** `depth` is how many of the kart's layers count. */
  constructor(readonly report: Report, private readonly choice: KartChoice, depth?: number) {
    this.layers = layersFor(report.tuning, choice).slice(0, depth);
    this.stats = kartStats(report.tuning, choice, this.layers);
  }

  keyOf(attribute: Attribute): string {
    return keyInFile(this.report.tuning, attribute) ?? attribute.key;
  }

  /**
   * The same kart up to the layer that brings a fault in. Later layers that only scale a bad value
   * are not the place to mend it.
   */
  asFarAs(fails: (stats: KartStats) => boolean): Combination {
    const { length } = this.layers;
    const earlier = length > 1 ? new Combination(this.report, this.choice, length - 1) : undefined;
    return earlier && fails(earlier.stats) ? earlier.asFarAs(fails) : this;
  }

  layerOf(attribute: Attribute): Layer {
    return decidingLayer(this.layers, this.keyOf(attribute));
  }

  /** Says nothing about a value whose text already has an error. */
  add(
    rule: TuningRule,
    attribute: Attribute,
    what: string,
    details: Details = {},
    id?: number,
  ): void {
    const [key, layer] = [this.keyOf(attribute), this.layerOf(attribute)];
    const field = fieldOf(key, id);
    if (this.report.hasErrorIn(key) || this.report.hasErrorIn(field)) return;
    const hasItems = id !== undefined && attribute.kind !== "responseCurves";
    const part = hasItems ? itemRange(layer.values.get(key)?.value ?? "", id) : undefined;
    const where = layer === this.layers[0] ? "" : `${layerLabel(this.report.tuning, layer)}: `;
    this.report.add(rule, valueRange(layer, key, part), where + what, { field, ...details });
  }

  /** A fix that puts the built-in base value in the deciding layer. */
  useDefault(attribute: Attribute): Details {
    const text = builtInText(attribute);
    const label = attribute.kind === "curve" ? "Use the default" : `Use ${text}`;
    return { fix: rewrite(label, this.layerOf(attribute), this.keyOf(attribute), text) };
  }

  setValue({ id }: Compound, attribute: Attribute, value: number): Remedy {
    const place = { layer: this.layerOf(attribute), id, attribute };
    return {
      label: `Use ${spellNumber(value)}`,
      edit: (revision) => setCompoundValue(revision, place, value),
    };
  }
}

function itemRange(list: string, id: number): Range | undefined {
  const [item] = list.matchAll(/[^ ]+/g).drop(id - 1);
  return item && { from: item.index, to: item.index + item[0].length };
}
