import { Check } from "lucide-preact";
import type { JSX } from "preact";
import { balancerOf } from "../../editor/balance/balancer.ts";
import type { SeasonBalance } from "../../editor/balance/season.ts";
import { eventOf } from "../../editor/event.ts";
import { formatGap, formatTime } from "../../lib/numbers.ts";
import { roundTitle } from "../../season/season.ts";
import type { Balance } from "../../sim/balance/balance.ts";
import type { Change } from "../../sim/balance/changes.ts";
import type { Goal } from "../../sim/balance/goal.ts";
import * as words from "../../sim/balance/words.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { Fold } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { describeStints, StintBar } from "./StintBar.tsx";

const { applyProposal, isForSeason } = balancerOf(workspace);
const { compounds, season } = eventOf(workspace);

function ChangeList({ changes }: { changes: readonly Change[] }): JSX.Element | null {
  if (changes.length === 0) return null;
  const texts = changes.map((change) => words.describeChange(change, compounds.value));
  return (
    <ul class="balancer-changes" aria-label="Changes">
      {texts.map((text) => <li key={text}>{text}</li>)}
    </ul>
  );
}

function RaceProposal({ race, goal }: { race: Balance; goal: Goal }): JSX.Element {
  const { met, changes, strategies } = race;
  return (
    <>
      <Callout tone={met ? "good" : "warning"}>{words.verdictText(race, goal)}</Callout>
      <ChangeList changes={changes} />
      <ul class="balancer-plans" aria-label="Plans with the changes">
        {strategies.map((plan, rank) => (
          <li key={rank}>
            <div class="row spread">
              <span>{describeStints(plan.stints)}</span>
              <span>
                {!plan.driven && "≈ "}
                {rank === 0 ? formatTime(plan.time, 1) : `${formatGap(plan.gap, 1)} s`}
              </span>
            </div>
            <StintBar prediction={plan} />
          </li>
        ))}
      </ul>
      {words.footnotes(race).map((note) => <small key={note}>{note}</small>)}
    </>
  );
}

function SeasonProposal({ proposal, goal }: ProposalProps): JSX.Element {
  const { shared, rounds } = proposal;
  return (
    <>
      <Callout tone={rounds.every(({ met }) => met) ? "good" : "warning"}>
        {words.seasonText(rounds, shared)}
      </Callout>
      <ChangeList changes={shared} />
      <div>
        {rounds.map((race, at) => (
          <Fold
            key={at}
            title={`${roundTitle(season.value, at)} · ${race.met ? "met" : "not met"}`}
          >
            <RaceProposal race={race} goal={goal} />
          </Fold>
        ))}
      </div>
    </>
  );
}

interface ProposalProps {
  proposal: SeasonBalance;
  goal: Goal;
}

export function Proposal({ proposal, goal }: ProposalProps): JSX.Element {
  const { shared, rounds } = proposal;
  const changes = [...shared, ...rounds.flatMap((race) => race.changes)];
  const met = rounds.every((race) => race.met);
  return (
    <div class="stack" role="status">
      {isForSeason.value
        ? <SeasonProposal proposal={proposal} goal={goal} />
        : <RaceProposal race={rounds[0]} goal={goal} />}
      {changes.length > 0 && (
        <div class="row">
          <Button icon={Check} variant={met ? "primary" : undefined} onClick={applyProposal}>
            {met ? "Accept" : "Accept anyway"}
          </Button>
          <small>{words.filesNote(changes)}</small>
        </div>
      )}
    </div>
  );
}
