// What the checks say of an event's files. Saving, hand-out and every figure ask here.
import type { Finding } from "../checks/finding.ts";
import { checkOddsFile } from "../checks/odds/check-odds.ts";
import { checkPolicyFile } from "../checks/policy/check-file.ts";
import { checkOverlay, checkSceneAlone } from "../checks/track/check-texts.ts";
import { checkTuningFile } from "../checks/tuning/check-tuning.ts";
import { attempt, InputError } from "../lib/problem.ts";
import type { NamedText } from "../lib/text.ts";
import { type EventSpec, oddsIn, tuningIn } from "./event.ts";

function orRefusal(check: () => readonly Finding[]): readonly Finding[] {
  const findings = attempt(check);
  if (!(findings instanceof InputError)) return findings;
  const { file, line = 1, message } = findings.problem;
  return [{ rule: "unreadable", severity: "error", file, line, message }];
}

export function sceneFindings(scene: NamedText, { tuning }: EventSpec): readonly Finding[] {
  return orRefusal(() => checkSceneAlone(scene, { tuning: tuningIn(tuning) }).findings);
}

export function overlayFindings(overlay: NamedText, { tuning }: EventSpec): readonly Finding[] {
  return orRefusal(() => checkOverlay(overlay, { tuning: tuningIn(tuning) }).findings);
}

/** Without the one for a policy that is too long for a server, which still works offline. */
export function policyFindings({ text, file }: NamedText, event: EventSpec): readonly Finding[] {
  const race = { ...event.settings, odds: oddsIn(event.odds) };
  return orRefusal(() => checkPolicyFile(text, file, race))
    .filter(({ rule }) => rule !== "policy-too-long");
}

export function tuningFindings({ text, file }: NamedText): readonly Finding[] {
  return orRefusal(() => checkTuningFile(text, file));
}

export function oddsFindings({ text, file }: NamedText): readonly Finding[] {
  return orRefusal(() => checkOddsFile(text, file));
}
