import { useSignal } from "@preact/signals";
import { FileUp, Flag, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import { resultsOf } from "../../editor/season/results.ts";
import type { RaceRecord } from "../../formats/server/race-record.ts";
import { counted } from "../../lib/words.ts";
import { describeRace, fitsRound } from "../../season/races.ts";
import { MOST_ROUNDS, roundTitle } from "../../season/season.ts";
import { Button, FileButton, IconButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout, EmptyState, TaskStatus } from "../ui/Feedback.tsx";
import { SearchField, SelectField } from "../ui/Field.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { workspace } from "../workspace.ts";
import { Classification } from "./Classification.tsx";
import { RaceCourse } from "./RaceCourse.tsx";

const { season } = eventOf(workspace);
const { findTrack } = seasonOf(workspace);
const {
  chosen,
  countAs,
  findOlder,
  forget,
  importFiles,
  importing,
  keepOlder,
  older,
  refusals,
  shownRace,
} = resultsOf(workspace);

function raceLabel(race: RaceRecord): string {
  const track = findTrack(race.track)?.name ?? race.track;
  return `${describeRace({ ...race, track })}, ${race.results[0]?.name ?? "nobody"} first`;
}

function OlderRaces({ onClose }: { onClose: () => void }): JSX.Element {
  const search = useSignal("");
  const { value: found } = useLoaded(() => findOlder(search.value), [search.value]);
  return (
    <Dialog title="Older races" onClose={onClose}>
      <SearchField
        label="Track, date or driver"
        value={search.value}
        onInput={(to) => search.value = to}
      />
      {found?.length === 0 && <p class="muted">No race matches.</p>}
      {found?.map((race) => (
        <div key={race.id} class="row spread">
          {raceLabel(race)}
          <Button
            small
            aria-label={`Show ${raceLabel(race)}`}
            onClick={() => (keepOlder(race), onClose())}
          >
            Show
          </Button>
        </div>
      ))}
    </Dialog>
  );
}

function RaceChoice({ race }: { race: RaceRecord }): JSX.Element {
  const { races, rounds } = season.value;
  const at = rounds.findIndex((round) => round.race === race.id);
  const roundOf = ({ id }: RaceRecord): number =>
    rounds.findIndex((round) => round.race === id) + 1;
  return (
    <>
      <div class="season-choice">
        <SelectField
          label="Race"
          value={race.id}
          options={races.toReversed().map((one) => ({
            value: one.id,
            label: `${roundOf(one) ? `R${roundOf(one)}: ` : ""}${raceLabel(one)}`,
          }))}
          onChange={(id) => chosen.value = id}
        />
        <SelectField
          label="Counts as"
          value={at}
          options={[
            { value: -1, label: "No round" },
            ...rounds.map((_, value) => ({ value, label: roundTitle(season.value, value) })),
            ...rounds.length < MOST_ROUNDS ? [{ value: rounds.length, label: "A new round" }] : [],
          ]}
          onChange={(to) => countAs(race, to)}
        />
        <IconButton
          icon={Trash2}
          label="Remove this race"
          repeats={false}
          onClick={() => forget(race)}
        />
        <FileButton icon={FileUp} multiple onFiles={importFiles}>Add results</FileButton>
      </div>
      {at >= 0 && !fitsRound(race, rounds[at]) && (
        <Callout tone="warning">
          This race's track, direction or laps are not those of round {at + 1}.
        </Callout>
      )}
    </>
  );
}

export default function Results(): JSX.Element {
  const searching = useSignal(false);
  const race = shownRace.value;
  const find = <Button small onClick={() => searching.value = true}>Find an older race</Button>;
  return (
    <>
      <TaskStatus task={importing} label="Reading the results" />
      <div role="alert" class="stack" hidden={refusals.value.length === 0}>
        {refusals.value.map((message) => <Callout key={message} tone="error">{message}</Callout>)}
      </div>
      {older.value > 0 && (
        <Callout actions={find}>
          The season keeps the races of its rounds and the latest others. The files held{" "}
          {counted(older.value, "older race")} too.
        </Callout>
      )}
      {searching.value && <OlderRaces onClose={() => searching.value = false} />}
      {race
        ? (
          <>
            <RaceChoice race={race} />
            <Classification race={race} />
            <RaceCourse race={race} />
          </>
        )
        : (
          <EmptyState icon={Flag} title="No results yet">
            <p>
              Drop the server's database, its replays or a player's stdout.log on any page. They are
              read here in the browser, and the database's list of addresses is never read.
            </p>
            <FileButton icon={FileUp} variant="primary" multiple onFiles={importFiles}>
              Add results
            </FileButton>
          </EmptyState>
        )}
    </>
  );
}
