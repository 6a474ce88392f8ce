import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import type { Driver } from "../../season/season.ts";
import {
  allDrivers,
  haveMet,
  likelySame,
  mergeDrivers,
  withDriver,
} from "../../season/stewards.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { SelectField, TextField } from "../ui/Field.tsx";
import { Panel } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";

const { season } = eventOf(workspace);
const { changeSeason } = seasonOf(workspace);

const MERGES_OFFERED = 5;

function merge(kept: Driver, merged: Driver): void {
  changeSeason(`Merge ${merged.name} into ${kept.name}`, mergeDrivers(season.peek(), kept, merged));
}

/** A team or class that is typed in another case is the one that exists. */
function spelt(typed: string, known: readonly (string | undefined)[]): string | undefined {
  const wanted = typed.trim().replace(/\s+/g, " ");
  return known.find((name) => name?.toLowerCase() === wanted.toLowerCase()) ??
    (wanted || undefined);
}

function DriverFields(
  { driver, drivers }: { driver: Driver; drivers: readonly Driver[] },
): JSX.Element {
  const change = (label: string, changed: Partial<Driver>): void =>
    changeSeason(label, withDriver(season.peek(), { ...driver, ...changed }));
  const others = drivers.filter((other) => other !== driver);
  const candidates = others.filter((other) => !haveMet(season.value, driver, other));
  const classes = [...others, ...season.value.races.flatMap(({ results }) => results)].map((one) =>
    one.kartClass
  );
  return (
    <>
      <div class="fields">
        <TextField
          label="Team"
          placeholder="None"
          value={driver.team ?? ""}
          onChange={(typed) =>
            change(`Change ${driver.name}'s team`, {
              team: spelt(typed, others.map(({ team }) => team)),
            })}
        />
        <TextField
          label="Class"
          placeholder="The kart's"
          value={driver.kartClass ?? ""}
          onChange={(typed) =>
            change(`Change ${driver.name}'s class`, { kartClass: spelt(typed, classes) })}
        />
      </div>
      {candidates.length > 0 && (
        <SelectField
          label="Also raced as"
          value={-1}
          options={[
            { value: -1, label: "Choose a name to merge" },
            ...candidates.map(({ name }, value) => ({ value, label: name })),
          ]}
          onChange={(at) => merge(driver, candidates[at])}
        />
      )}
      {driver.aliases.map((alias) => (
        <div key={alias} class="row spread">
          <span>
            Also <bdi>{alias}</bdi>
          </span>
          <Button
            small
            aria-label={`Separate ${alias}`}
            onClick={() =>
              change(`Separate ${alias}`, {
                aliases: driver.aliases.filter((one) => one !== alias),
              })}
          >
            Separate
          </Button>
        </div>
      ))}
    </>
  );
}

export function Drivers(): JSX.Element | null {
  const chosen = useSignal("");
  const drivers = allDrivers(season.value);
  const driver = drivers.find(({ name }) => name === chosen.value) ?? drivers[0];
  if (!driver) return null;
  return (
    <Panel title="Names, teams and classes">
      {likelySame(season.value).slice(0, MERGES_OFFERED).map(([kept, other]) => (
        <Callout
          key={other.name}
          actions={
            <Button
              small
              onClick={() => merge(kept, other)}
            >
              Merge
            </Button>
          }
        >
          Is <bdi>{other.name}</bdi> the same driver as <bdi>{kept.name}</bdi>?
        </Callout>
      ))}
      <SelectField
        label="Driver"
        value={driver.name}
        options={drivers.map(({ name, team }) => ({
          value: name,
          label: team ? `${name} (${team})` : name,
        }))}
        onChange={(name) => chosen.value = name}
      />
      <DriverFields key={driver.name} driver={driver} drivers={drivers} />
    </Panel>
  );
}
