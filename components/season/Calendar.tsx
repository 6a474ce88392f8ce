import { useSignal } from "@preact/signals";
import { CalendarDays, Pencil, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { countOf } from "../../checks/finding.ts";
import { eventOf } from "../../editor/event.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import type { Preview } from "../../editor/season/previews.ts";
import { resultsOf } from "../../editor/season/results.ts";
import { formatDecimal, formatGap } from "../../lib/numbers.ts";
import { counted } from "../../lib/words.ts";
import { classifier } from "../../season/classification.ts";
import { MOST_ROUNDS, OVERRIDES, type Round, roundTitle } from "../../season/season.ts";
import { FittedNotice } from "../strategy/race-fields.tsx";
import { Button, IconButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout, EmptyState, FindingList } from "../ui/Feedback.tsx";
import { TextField } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { StintChips } from "../ui/StintChips.tsx";
import { documents, workspace } from "../workspace.ts";
import { RoundDialog } from "./RoundDialog.tsx";
import { usePreviews } from "./use-previews.ts";

const { compounds, season } = eventOf(workspace);
const { addRound, changeSeason, findTrack, showRound, tab } = seasonOf(workspace);
const { chosen } = resultsOf(workspace);

const SECONDS_PER_MINUTE = 60;

function ownThings({ overrides, policy }: Round): string[] {
  const names = Object.entries(OVERRIDES).filter(([name]) => name in overrides);
  return [
    ...names.map(([, label]) => label.toLowerCase()),
    ...policy === undefined ? [] : ["rules"],
  ];
}

function PreviewCells({ preview, at }: { preview?: Preview; at: number }): JSX.Element {
  const listing = useSignal(false);
  if (!preview) return <td colSpan={4} class="muted">Working out…</td>;
  if ("error" in preview) return <td colSpan={4} class="season-error">{preview.error}</td>;
  const { pits, findings, plans } = preview;
  const about = plans[0]?.driven ? "" : "≈ ";
  return (
    <>
      <td class="number">
        {pits > 0 ? pits : <span class="badge" data-tone="warning">none</span>}
      </td>
      <td>
        {findings.length === 0
          ? <span class="muted">None</span>
          : (
            <Button small variant="quiet" onClick={() => listing.value = true}>
              {(["error", "warning"] as const).map((tone) =>
                countOf(findings, tone) > 0 && (
                  <span key={tone} class="badge" data-tone={tone}>
                    {counted(countOf(findings, tone), tone)}
                  </span>
                )
              )}
            </Button>
          )}
        {listing.value && (
          <Dialog
            title={roundTitle(season.value, at)}
            onClose={() => listing.value = false}
          >
            <FindingList findings={findings} located />
          </Dialog>
        )}
      </td>
      <td class="number">
        {plans[0] && `${about}${formatDecimal(plans[0].time / SECONDS_PER_MINUTE, 1)} min`}
      </td>
      <td>
        {plans.length === 0 && "No tyre to start on"}
        {plans.map(({ stints, time }, rank) => (
          <div key={rank} class="season-plan">
            <StintChips stints={stints} compounds={compounds.value} />
            {rank > 0 && <small>{about}{formatGap(time - plans[0].time, 1)} s</small>}
          </div>
        ))}
      </td>
    </>
  );
}

function Winner({ round }: { round: Round }): JSX.Element {
  const race = season.value.races.find(({ id }) => id === round.race);
  if (!race) return <span class="muted">Not raced</span>;
  const [first] = classifier(season.value)(race);
  const show = (): void => {
    chosen.value = race.id;
    tab.value = "results";
  };
  return (
    <Button small variant="quiet" onClick={show}>
      {first?.place ? first.driver : "No winner"}
    </Button>
  );
}

function Rounds({ onEdit }: { onEdit: (at: number) => void }): JSX.Element {
  const { rounds } = season.value;
  const previews = usePreviews(rounds);
  const open = workspace.contents.value.round;
  return (
    <Table label="Rounds">
      <thead>
        <tr>
          <th>Round</th>
          <th class="number">Laps</th>
          <th class="number">Pit items</th>
          <th>Findings</th>
          <th class="number">Length</th>
          <th>Best plans</th>
          <th>Winner</th>
          <th>
            <span class="visually-hidden">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {rounds.map((round, at) => (
          <tr key={at} aria-current={at === open || undefined}>
            <th scope="row">
              {at + 1}. {round.track.name}
              {round.reverse && ", reverse"}
              {ownThings(round).length > 0 && <small>Own {ownThings(round).join(", ")}</small>}
            </th>
            <td class="number">{round.laps}</td>
            <PreviewCells preview={previews[at]} at={at} />
            <td>
              <Winner round={round} />
            </td>
            <td>
              <div class="season-actions">
                <Button
                  small
                  aria-label={`${at === open ? "Close" : "Open"} round ${at + 1}`}
                  disabled={at !== open && !findTrack(round.track.ident)}
                  onClick={() => showRound(at === open ? undefined : at)}
                >
                  {at === open ? "Close" : "Open"}
                </Button>
                <IconButton
                  small
                  icon={Pencil}
                  label={`Edit round ${at + 1}`}
                  onClick={() => onEdit(at)}
                />
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function OpenRound(): JSX.Element | null {
  const { round } = workspace.contents.value;
  if (round === undefined && !documents.sharedRules.value) return null;
  const close = <Button small onClick={() => showRound()}>Back to the shared event</Button>;
  return (
    <Callout actions={close}>
      <a href="track">Track</a>, <a href="rules">Rules</a>, <a href="strategy">Strategy</a>{" "}
      and the other pages show{" "}
      {round === undefined ? "a round" : `round ${round + 1}`}. Its laps, direction and own settings
      change for it alone, and the rest for the whole season.
    </Callout>
  );
}

export function Calendar(): JSX.Element {
  const editing = useSignal<number | null>(null);
  const { name, rounds } = season.value;
  const add = (): void => {
    addRound();
    editing.value = rounds.length;
  };
  const addButton = (
    <Button icon={Plus} variant="primary" disabled={rounds.length >= MOST_ROUNDS} onClick={add}>
      Add a round
    </Button>
  );
  return (
    <>
      <OpenRound />
      {rounds.length === 0
        ? (
          <EmptyState icon={CalendarDays} title="No rounds yet">
            <p>
              A season races several tracks under the same rules and tyres, and adds up the points.
              A single race needs no calendar: go straight to Server or Results.
            </p>
            {addButton}
          </EmptyState>
        )
        : (
          <Panel
            title="Rounds"
            about="Lengths and plans are for one kart alone, without items. Those marked ≈ are estimates, not driven."
            actions={addButton}
          >
            <FittedNotice />
            <Rounds onEdit={(at) => editing.value = at} />
            <div class="season-fields">
              <TextField
                label="Season name"
                value={name}
                validate={(typed) => typed.trim() === "" ? "Type a name." : undefined}
                onChange={(typed) => changeSeason("Rename the season", { name: typed.trim() })}
              />
            </div>
          </Panel>
        )}
      {editing.value !== null && rounds[editing.value] && (
        <RoundDialog
          at={editing.value}
          onMove={(to) => editing.value = to}
        />
      )}
    </>
  );
}
