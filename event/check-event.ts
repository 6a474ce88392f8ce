// What the checks say of an event's files. Saving, hand-out and every figure ask here.
import { type Finding, sortFindings } from "../checks/finding.ts";
import { checkOddsFile } from "../checks/odds/check-odds.ts";
import { checkPolicy, checkPolicyFile, writingFindings } from "../checks/policy/check-file.ts";
import { checkServerConfig } from "../checks/server/check-config.ts";
import { checkOverlay, checkSceneAlone } from "../checks/track/check-texts.ts";
import { checkTrack } from "../checks/track/check-track.ts";
import { checkTuningFile } from "../checks/tuning/check-tuning.ts";
import { readOddsFile } from "../formats/odds/read.ts";
import { readPastedPolicy } from "../formats/policy/read.ts";
import type { Track } from "../formats/track/track.ts";
import { listCompounds } from "../formats/tuning/compounds.ts";
import { GENERATIONS } from "../formats/tuning/generations.ts";
import { attempt, InputError, readOr } from "../lib/problem.ts";
import type { NamedText } from "../lib/text.ts";
import { type EventSpec, oddsIn, resolveEvent, tuningIn } from "./event.ts";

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

/** Of a file or a pasted string. Being too long for a server does not count: it works offline. */
export function policyFindings({ text, file }: NamedText, event: EventSpec): readonly Finding[] {
  const race = { ...event.settings, odds: oddsIn(event.odds) };
  const checkString = (): Finding[] => {
    const reading = readPastedPolicy(text, file);
    return [...writingFindings(reading, file), ...checkPolicy(reading.policy, file, race)];
  };
  return orRefusal(() =>
    /^\s*<(?!\w+>|item-policy\s)/.test(text) ? checkPolicyFile(text, file, race) : checkString()
  )
    .filter(({ rule }) => rule !== "policy-too-long");
}

export function tuningFindings({ text, file }: NamedText): readonly Finding[] {
  return orRefusal(() => checkTuningFile(text, file));
}

export function serverFindings(config: NamedText, { tuning }: EventSpec): readonly Finding[] {
  return orRefusal(() => checkServerConfig(config, { compounds: listCompounds(tuningIn(tuning)) }));
}

export function oddsFindings({ text, file }: NamedText): readonly Finding[] {
  return orRefusal(() => checkOddsFile(text, file));
}

/** A file of 2025 lacks items that its conversion for the simulation fills in. */
function drivenTuningFindings(file: NamedText): readonly Finding[] {
  const { generation } = tuningIn(file);
  const isConverted = GENERATIONS[generation].simulatedAs !== generation;
  return tuningFindings(file).map((finding) =>
    isConverted && finding.rule === "tuning-short-array"
      ? { ...finding, severity: "warning" }
      : finding
  );
}

/** The stock tuning gives way to the built-in one, and an old policy is converted to be driven. */
const NOT_ABOUT_THE_RACE = ["tuning-stock-file", "policy-file-name", "policy-old-layout"];

/** All that the checks say of a race's inputs. With an error among them, no figure can be trusted. */
export function eventFindings(spec: EventSpec, track: Track): Finding[] {
  const { tuning, odds, policy } = spec;
  const usesStockOdds = odds && readOr(() => readOddsFile(odds.text, odds.file).stockLayout, false);
  return sortFindings([
    ...tuning ? drivenTuningFindings(tuning) : [],
    ...odds && !usesStockOdds ? oddsFindings(odds) : [],
    ...policy ? policyFindings(policy, spec) : [],
    ...checkTrack(resolveEvent(spec, track)).findings,
  ]).filter(({ rule, severity }) => severity !== "note" && !NOT_ABOUT_THE_RACE.includes(rule));
}
