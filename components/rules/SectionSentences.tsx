import type { JSX } from "preact";
import { describeLaps, describeSection } from "../../formats/policy/describe.ts";
import type { Policy } from "../../formats/policy/policy.ts";

export function SectionSentences({ policy, laps }: { policy: Policy; laps?: number }): JSX.Element {
  return (
    <span class="rules-sentences">
      {policy.sections.map((section, at) => (
        <span key={at}>
          {(policy.sections.length > 1 || section.startLap !== 0) && (
            <b>{`${describeLaps(policy, at, laps)}: `}</b>
          )}
          {describeSection(section)}
        </span>
      ))}
    </span>
  );
}
