import type { ComponentChildren, JSX } from "preact";
import { findingsOf } from "../../editor/track/findings.ts";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { workspace } from "../workspace.ts";

const { eventFindings } = findingsOf(workspace);

const ERRORS_SHOWN = 5;

/** Shows figures only while the game would race their inputs as written, and else says why not. */
export function SoundInputs({ children }: { children?: ComponentChildren }): JSX.Element {
  const errors = eventFindings.value.filter(({ severity }) => severity === "error");
  const switchedOff = eventFindings.value.filter(({ rule }) => rule === "game-switched-off");
  if (errors.length === 0) {
    return (
      <>
        <FindingList findings={switchedOff} located />
        {children}
      </>
    );
  }
  return (
    <div class="stack">
      <Callout tone="error">
        The game would not race this event as written, so its figures cannot be trusted. Mend it on
        {" "}
        <a href="track">Track</a>, <a href="rules">Rules</a> or <a href="tyres">Tyres</a>.
      </Callout>
      <FindingList findings={errors.slice(0, ERRORS_SHOWN)} located />
    </div>
  );
}
