import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { allTracksOf, type HostedTrack } from "../../editor/all-tracks.ts";
import { identProblem } from "../../formats/track/overlay.ts";
import type { QuadGraph } from "../../formats/track/track.ts";
import type { Suggestion } from "../../sim/pits/suggest.ts";
import { buildDriveline } from "../../sim/track/driveline.ts";
import { describePlace, RowFacts } from "../pits/RowFacts.tsx";
import { lookOf } from "../track/ItemChip.tsx";
import { Minimap } from "../track/Minimap.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { TextField, Toggle } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { changeTracks, correctIdent } = allTracksOf(workspace);

interface ProposedProps {
  track: HostedTrack;
  row: Suggestion;
  road: QuadGraph;
}

function Proposed({ track, row, road }: ProposedProps): JSX.Element {
  const { name, ident, ref, selected = false } = track;
  const driveline = useMemo(() => buildDriveline(road, false)!, [road]);
  const markers = row.items.map(({ kind, compound = 0, position }) => ({
    ...lookOf({ kind, compound }),
    position,
  }));
  const unusable = identProblem(ident);
  return (
    <>
      <Minimap driveline={driveline} markers={markers} label={`Map of ${name} with the pits`} />
      <div class="hosts-proposal-text">
        <Toggle
          label={name}
          checked={selected && !unusable}
          disabled={!!unusable}
          onChange={(to) => changeTracks([track], { selected: to })}
        />
        <span>{describePlace(row)}</span>
        <RowFacts row={row} />
        {ref.source === "dropped" && (
          <TextField
            label="Ident"
            help="Its folder's name once installed, after addon_ for an add-on. This is a guess."
            value={ident}
            validate={(typed) => identProblem(typed.trim()) ?? undefined}
            onChange={(typed) => correctIdent(track, typed.trim())}
          />
        )}
        {unusable && <Callout tone="error">{unusable}</Callout>}
      </div>
    </>
  );
}

export function ProposalList({ tracks }: { tracks: readonly HostedTrack[] }): JSX.Element {
  return (
    <>
      <p class="muted">
        Each row passes the checks, and the computer has driven through it. Switch off any that you
        do not want.
      </p>
      <ul class="hosts-proposals" aria-label="Suggestions">
        {tracks.map((track) => {
          const { key, name, proposal } = track;
          return (
            <li key={key}>
              {proposal && "row" in proposal
                ? <Proposed track={track} {...proposal} />
                : (
                  <div class="hosts-proposal-text">
                    <strong>{name}</strong>
                    {proposal
                      ? <Callout tone="warning">No place was found. {proposal.reason}</Callout>
                      : <span class="muted">No suggestion yet</span>}
                  </div>
                )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
