import { X } from "lucide-preact";
import type { JSX } from "preact";
import { composerOf } from "../../editor/rules/composer.ts";
import { type PoolEntry, totalWeight } from "../../formats/policy/policy.ts";
import { MAX_POOL_WEIGHT, withPool } from "../../formats/policy/section-edits.ts";
import { powerupLabel, type PowerupOrNothing, POWERUPS } from "../../formats/powerups.ts";
import { capitalize, percent } from "../../lib/words.ts";
import { IconButton } from "../ui/Button.tsx";
import { type Choice, NumberField, SelectField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { FieldFindings } from "./section-fields.tsx";

const { changeSection, selectedSection } = composerOf(workspace);

const ENTRIES_SHOWN = 50;

function changePool(label: string, pool: readonly PoolEntry[]): void {
  changeSection(label, withPool(selectedSection.peek(), pool));
}

/** Those not in the pool yet, and `own`. */
function typeChoices(own?: PowerupOrNothing): Choice<PowerupOrNothing>[] {
  const taken = new Set(selectedSection.value.pool.map(({ type }) => type));
  return [...POWERUPS, "nothing" as const].filter((type) => type === own || !taken.has(type))
    .map((value) => ({ value, label: capitalize(powerupLabel(value)) }));
}

function PoolRow({ at }: { at: number }): JSX.Element {
  const { pool } = selectedSection.value;
  const { type, weight } = pool[at];
  const name = powerupLabel(type);
  const share = Math.max(0, weight / totalWeight(pool)) || 0;
  return (
    <li style={{ "--share": `${100 * share}%` }}>
      <SelectField
        label={`Item ${at + 1} of the pool`}
        hideLabel
        value={type}
        options={typeChoices(type)}
        onChange={(to) => changePool("Change an item", pool.with(at, { type: to, weight }))}
      />
      <NumberField
        label={`Weight of ${name}`}
        hideLabel
        unit={weight === 1 ? "part" : "parts"}
        whole
        min={1}
        max={MAX_POOL_WEIGHT}
        value={weight}
        onChange={(to) => changePool("Change a weight", pool.with(at, { type, weight: to }))}
      />
      <output class="number" aria-label={`Chance of ${name}`}>{percent(share)}</output>
      <IconButton
        icon={X}
        small
        label={`Remove ${name}`}
        onClick={() => changePool(`Remove ${name}`, pool.toSpliced(at, 1))}
      />
    </li>
  );
}

export function PoolEditor(): JSX.Element {
  const { pool } = selectedSection.value;
  const others = typeChoices();
  const add = (type: PowerupOrNothing | ""): void => {
    if (type) changePool(`Add ${powerupLabel(type)}`, [...pool, { type, weight: 1 }]);
  };
  return (
    <div class="rules-rule">
      <span class="field-label">Item pool</span>
      {pool.length > 0 && (
        <ul class="rules-pool">
          {pool.slice(0, ENTRIES_SHOWN).map((_, at) => <PoolRow key={at} at={at} />)}
        </ul>
      )}
      {others.length > 0 && (
        <SelectField
          label="Add an item to the pool"
          hideLabel
          help="What is given is drawn from here. Anything else is taken away at the line."
          value=""
          options={[{ value: "", label: "Add an item…" }, ...others]}
          onChange={add}
        />
      )}
      <FieldFindings field="pool" />
    </div>
  );
}
