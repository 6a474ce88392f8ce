import { FileWarning } from "lucide-preact";
import type { JSX } from "preact";
import { policyOf } from "../../editor/rules/policy.ts";
import { NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { Button } from "../ui/Button.tsx";
import { EmptyState, FindingList } from "../ui/Feedback.tsx";
import { Panel } from "../ui/Layout.tsx";
import { edit, workspace } from "../workspace.ts";
import { GamePanel } from "./GamePanel.tsx";
import { RaceLengthOffer } from "./LapsField.tsx";
import { LapTable } from "./LapTable.tsx";
import { rulesDialog } from "./PolicyActions.tsx";
import { ReadingSummary } from "./ReadingSummary.tsx";
import { SectionForm } from "./SectionForm.tsx";
import { Timeline } from "./Timeline.tsx";

const { fixPolicy, policyChanges, policyFindings, policyReading } = policyOf(workspace);

function Unreadable({ ambiguous }: { ambiguous: boolean }): JSX.Element {
  const startAgain = (): void => edit("Start again", { policy: policyChanges(NORMAL_POLICY) });
  return (
    <Panel title={ambiguous ? "Which was meant?" : "This file holds no policy that can be read"}>
      <FindingList findings={policyFindings.value} onFix={fixPolicy} located />
      {!ambiguous && (
        <EmptyState icon={FileWarning} title="Nothing in it has been changed">
          <div class="row">
            <Button onClick={() => rulesDialog.value = "paste"}>Mend the string</Button>
            <Button onClick={startAgain}>Start again from normal rules</Button>
          </div>
        </EmptyState>
      )}
    </Panel>
  );
}

export function SectionsTab(): JSX.Element {
  const reading = policyReading.value;
  if (!reading || reading.otherReading) return <Unreadable ambiguous={reading !== null} />;
  const rewrite = (): void => edit("Rewrite the string", { policy: policyChanges(reading.policy) });
  return (
    <>
      <ReadingSummary
        reading={reading}
        actions={<Button small onClick={rewrite}>Write it this way</Button>}
      />
      <RaceLengthOffer />
      <Timeline />
      <div class="rules-columns">
        <SectionForm />
        <GamePanel />
      </div>
      <LapTable />
    </>
  );
}
