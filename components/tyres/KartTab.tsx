import { signal } from "@preact/signals";
import { SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { tuningOf } from "../../editor/tuning.ts";
import { type Attribute, GROUP_TITLES } from "../../formats/tuning/attributes.ts";
import { KART_ATTRIBUTES, meaningOf } from "../../formats/tuning/differences.ts";
import { setLayerText } from "../../formats/tuning/layer-edits.ts";
import { layerLabel } from "../../formats/tuning/layer-labels.ts";
import { revise } from "../../formats/tuning/revision.ts";
import { type Layer, layersFor } from "../../formats/tuning/tuning.ts";
import { limitProblem, typedLayerText } from "../../formats/tuning/typed-text.ts";
import { combinedValue, describeValue, keyInFile } from "../../formats/tuning/values.ts";
import type { TextChange } from "../../lib/text.ts";
import { EmptyState } from "../ui/Feedback.tsx";
import { SearchField, Segmented, TextField } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { Resettable, RowHead } from "./cells.tsx";
import { FindingsAbout } from "./FindingsAbout.tsx";
import { kartChoice, layers, reference } from "./lab.ts";

const { applyToTuning, changeTuning, refusalOf, tuning } = tuningOf(workspace);

/** Pit stops and fuel go last, so that the table opens on the engine. */
const PARAMETERS = KART_ATTRIBUTES.toSorted((a, b) =>
  Number(isAboutStops(a)) - Number(isAboutStops(b))
);

function isAboutStops({ group }: Attribute): boolean {
  return group === "tyres" || group === "fuel";
}

const search = signal("");
const editedDepth = signal(0);

function textOf(layer: Layer, key: string | undefined): string {
  return layer.values.get(key ?? "")?.value ?? "";
}

/** The reference's text for the same layer, if it has that layer and says something else. */
function referenceText(layer: Layer, depth: number, attribute: Attribute): string | undefined {
  const theirs = reference.value.tuning;
  const twin = layersFor(theirs, kartChoice.value)[depth];
  const key = keyInFile(theirs, attribute);
  if (twin?.name !== layer.name || !key) return undefined;
  const [own, text] = [textOf(layer, keyInFile(tuning.value, attribute)), textOf(twin, key)];
  return own === text || meaningOf(own) === meaningOf(text) ? undefined : text;
}

function LayerField({ attribute, depth }: { attribute: Attribute; depth: number }): JSX.Element {
  const upTo = layers.value.slice(0, depth + 1);
  const layer = upTo[depth];
  const label = `${attribute.label} in ${layerLabel(tuning.value, layer)}`;
  const was = referenceText(layer, depth, attribute);
  const attempt = (typed: string): { error: string | undefined; changes: TextChange[] } => {
    const { value: text, error } = typedLayerText(attribute, typed, depth === 0);
    if (text === undefined) return { error, changes: [] };
    let outOfRange: string | undefined;
    const changes = revise(tuning.peek(), (revision) => {
      setLayerText(revision, upTo, attribute, text);
      const revised = upTo.map((one) => revision.layer(one));
      outOfRange = limitProblem(attribute, combinedValue(revision.tuning, revised, attribute));
    });
    return { error: outOfRange, changes };
  };
  const validate = (typed: string): string | undefined => {
    const { error, changes } = attempt(typed);
    return error ?? refusalOf(changes);
  };
  const reset = (): boolean =>
    changeTuning(`Reset ${label}`, (revision) => setLayerText(revision, upTo, attribute, was!));
  return (
    <Resettable label={label} was={was} onReset={reset}>
      <TextField
        label={label}
        hideLabel
        placeholder="no change"
        value={textOf(layer, keyInFile(tuning.value, attribute))}
        validate={validate}
        onChange={(typed) => applyToTuning(`Set ${label}`, attempt(typed).changes)}
      />
    </Resettable>
  );
}

function ParameterRow({ attribute, depth }: { attribute: Attribute; depth: number }): JSX.Element {
  const valueAfter = (count: number): string =>
    describeValue(combinedValue(tuning.value, layers.value.slice(0, count), attribute));
  return (
    <tr>
      <RowHead label={attribute.label} unit={attribute.unit} help={attribute.help} />
      {layers.value.map((layer, at) => {
        const text = textOf(layer, keyInFile(tuning.value, attribute));
        return (
          <td key={at} data-edited={at === depth}>
            {at === depth ? <LayerField attribute={attribute} depth={at} /> : <code>{text}</code>}
            {at > 0 && /^[-+*/]/.test(text) && <small>gives {valueAfter(at + 1)}</small>}
          </td>
        );
      })}
      <td class="kart-final">{valueAfter(layers.value.length)}</td>
    </tr>
  );
}

function matchesSearch({ label, help, key, group }: Attribute): boolean {
  const text = `${label} ${help} ${key} ${GROUP_TITLES[group]}`.toLowerCase();
  return search.value.toLowerCase().split(/\s+/).every((word) => text.includes(word));
}

export function KartTab(): JSX.Element {
  const names = layers.value.map((layer) => layerLabel(tuning.value, layer));
  const depth = Math.min(editedDepth.value, names.length - 1);
  const found = PARAMETERS.filter((one) => keyInFile(tuning.value, one) && matchesSearch(one));
  const topics = [...Map.groupBy(found, ({ group }) => GROUP_TITLES[group])];
  return (
    <Panel
      title="Every kart parameter"
      about="Layers apply from left to right. A number replaces what came before, and *1.1, +2 or x-2 changes it."
      class="value-grid kart-grid"
    >
      <div class="row spread">
        <SearchField
          label="Search parameters"
          value={search.value}
          onInput={(text) => search.value = text}
        />
        <div class="row">
          <span class="field-label" aria-hidden>Edit</span>
          <Segmented
            label="Layer to edit"
            hideLabel
            value={depth}
            options={names.map((label, value) => ({ label, value }))}
            onChange={(to) => editedDepth.value = to}
          />
        </div>
      </div>
      <FindingsAbout field={/^(?!tyres\.(?!pit))\w+\./} />
      {topics.length === 0
        ? (
          <EmptyState icon={SearchX} title="No parameter matches">
            Try a word such as nitro, skid or speed.
          </EmptyState>
        )
        : (
          <Table label="Kart parameters by layer">
            <thead>
              <tr>
                {["Parameter", ...names, "Final"].map((name, at) => (
                  <th key={at} scope="col">{name}</th>
                ))}
              </tr>
            </thead>
            {topics.map(([title, attributes]) => (
              <tbody key={title}>
                <tr class="value-topic">
                  <th scope="rowgroup" colspan={names.length + 2}>{title}</th>
                </tr>
                {attributes.map((one) => (
                  <ParameterRow key={one.key} attribute={one} depth={depth} />
                ))}
              </tbody>
            ))}
          </Table>
        )}
    </Panel>
  );
}
