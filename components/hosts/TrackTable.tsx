import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { countOf } from "../../checks/finding.ts";
import { allTracksOf, type HostedTrack, needsPits } from "../../editor/all-tracks.ts";
import type { Verdict } from "../../editor/worker/jobs.ts";
import { counted } from "../../lib/words.ts";
import { navigate } from "../shell/navigation.ts";
import { Button } from "../ui/Button.tsx";
import { FindingList } from "../ui/Feedback.tsx";
import { Segmented } from "../ui/Field.tsx";
import { Table } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";

const { changeTracks } = allTracksOf(workspace);

const FILTERS = [
  { label: "All", value: () => true },
  { label: "Without pits", value: needsPits },
  { label: "With problems", value: ({ verdict }: HostedTrack) => !!verdict?.findings.length },
];

function hasRemarks({ findings, leftOut }: Verdict): boolean {
  return findings.length + leftOut.length > 0;
}

function ProblemBadges({ findings, leftOut }: Verdict): JSX.Element {
  return (
    <span class="hosts-badges">
      {(["error", "warning"] as const).map((severity) => {
        const count = countOf(findings, severity);
        return count > 0 && (
          <span key={severity} class="badge" data-tone={severity}>
            {count} {severity}
            {count > 1 && "s"}
          </span>
        );
      })}
      {leftOut.length > 0 && <span class="badge">Partly checked</span>}
    </span>
  );
}

function TrackRows({ track }: { track: HostedTrack }): JSX.Element {
  const { key, name, ident, verdict, selected = false } = track;
  const expanded = useSignal(false);
  const open = (): void => {
    workspace.showTrack({ key, name });
    navigate("track");
  };
  return (
    <>
      <tr>
        <td class="hosts-select">
          {needsPits(track) && (
            <input
              type="checkbox"
              aria-label={`Select ${name}`}
              checked={selected}
              onChange={() => changeTracks([track], { selected: !selected })}
            />
          )}
        </td>
        <th scope="row">
          {name} <small class="hosts-ident">{ident}</small>
        </th>
        <td>
          {verdict && (verdict.pits > 0
            ? (
              <span class="badge" data-tone="good">
                {counted(verdict.pits, "item")}
              </span>
            )
            : <span class="muted">No pits</span>)}
        </td>
        <td>
          {verdict && hasRemarks(verdict)
            ? (
              <Button
                small
                variant="quiet"
                class="hosts-expand"
                icon={expanded.value ? ChevronDown : ChevronRight}
                aria-expanded={expanded.value}
                onClick={() => expanded.value = !expanded.value}
              >
                <ProblemBadges {...verdict} />
              </Button>
            )
            : <span class="muted">{verdict ? "No problems" : "Not checked yet"}</span>}
        </td>
      </tr>
      {verdict && expanded.value && (
        <tr>
          <td colSpan={4}>
            <div class="hosts-remarks">
              <FindingList findings={verdict.findings} located />
              {verdict.leftOut.map((reason) => <p key={reason} class="muted">{reason}</p>)}
              <Button small onClick={open}>Open {name}</Button>
            </div>
          </td>
        </tr>
      )}
    </>
  );
}

export function TrackTable({ tracks }: { tracks: readonly HostedTrack[] }): JSX.Element {
  const filter = useSignal<(track: HostedTrack) => boolean>(FILTERS[0].value);
  const shown = tracks.filter(filter.value);
  const selectable = shown.filter(needsPits);
  const allSelected = selectable.length > 0 && selectable.every(({ selected }) => selected);
  return (
    <div class="stack">
      <div class="row spread">
        <Segmented
          label="Show"
          hideLabel
          options={FILTERS}
          value={filter.value}
          onChange={(to) => filter.value = to}
        />
        <Button
          small
          disabled={selectable.length === 0}
          onClick={() => changeTracks(selectable, { selected: !allSelected })}
        >
          {allSelected ? "Select none" : "Select all without pits"}
        </Button>
      </div>
      <Table label="Tracks with their pits and problems">
        <thead>
          <tr>
            <th>
              <span class="visually-hidden">Selected</span>
            </th>
            <th>Track</th>
            <th>Pits</th>
            <th>Problems</th>
          </tr>
        </thead>
        <tbody>{shown.map((track) => <TrackRows key={track.key} track={track} />)}</tbody>
      </Table>
      {shown.length === 0 && <p class="muted">No checked track is of this kind.</p>}
    </div>
  );
}
