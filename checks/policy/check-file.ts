import { BUILT_IN_ODDS } from "../../formats/odds/odds.ts";
import { describeLaps, describeSection } from "../../formats/policy/describe.ts";
import { policyNameProblem, safePolicyName, setPolicy } from "../../formats/policy/edit-file.ts";
import { type GameReading, readAsGame } from "../../formats/policy/game-reader.ts";
import { CURRENT_LAYOUT, LAYOUTS, POLICY_BUILDS } from "../../formats/policy/layouts.ts";
import type { Policy, Section } from "../../formats/policy/policy.ts";
import {
  PolicyError,
  type PolicyReading,
  readPolicyString,
} from "../../formats/policy/read-string.ts";
import { findPolicyString, readPastedPolicy } from "../../formats/policy/read.ts";
import type { StringProblem } from "../../formats/policy/tokens.ts";
import { boxesUsePool, NUMBER_NAMES } from "../../formats/policy/vocabulary.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { attempt, InputError, readOr } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { type Finding, withoutFix } from "../finding.ts";
import { checkXmlSyntax } from "../xml-syntax.ts";
import { type BareFinding, finding, type RaceContext, type Remedy } from "./bare-finding.ts";
import { reviewPolicy } from "./review.ts";
import { POLICY_RULES } from "./rules.ts";

export interface PolicyFinding
  extends Finding, Pick<BareFinding<Policy>, "section" | "mendedSection"> {
  /** The message without the name of its section, for showing beside the field. */
  brief: string;
}

type Place = Pick<Finding, "file" | "line" | "range">;

const ANY_RACE: RaceContext = { ...DEFAULT_RACE_SETTINGS, laps: undefined, odds: BUILT_IN_ODDS };
/** The attribute or setting of a file that is nearly a policy file. */
const STRAY_STRING = /(?:item[-_]?policy|<item-policy\s+value)\s*=\s*["']([^"']*)["']/i;

/** The policy of a file that has it in the wrong element, or in none. */
function strayReading(text: string): PolicyReading | null {
  const stray = STRAY_STRING.exec(text)?.[1] ?? text;
  return readOr(() => readPastedPolicy(stray), null);
}

/** Whether a file with some other root element, or with none, was meant to be a policy file. */
export function isMeantAsPolicy(text: string): boolean {
  if (STRAY_STRING.test(text) || /<item[-_]?policy/i.test(text)) return true;
  return text.trim() !== "" && strayReading(text) !== null;
}

function toFinding(
  found: BareStringFinding,
  place: Place,
  text: string,
  where = "",
): PolicyFinding {
  const { rule, detail, section, field, remedy, mendedSection } = found;
  const { severity, game } = POLICY_RULES[rule];
  const brief = `${detail} ${found.game ?? game}`.trim();
  const fix = remedy && {
    label: remedy[0],
    // Each fix rewrites the string, which is too much work to do for every finding in advance.
    get changes(): TextChange[] {
      return setPolicy(text, remedy[1](), { respell: rule === "policy-too-long" });
    },
  };
  const message = where + brief;
  return { rule, severity, ...place, message, brief, section, field, fix, mendedSection };
}

function reviewFindings(
  policy: Policy,
  race: RaceContext,
  source: { place: Place; text: string; typed?: string },
): PolicyFinding[] {
  return reviewPolicy(policy, race, source.typed).map((found) => {
    const { section } = found;
    const where = section === undefined ? "" : `${describeLaps(policy, section, race.laps)}: `;
    return toFinding(found, source.place, source.text, where);
  });
}

/** Checks a policy that is in no file, and so offers no fixes. */
export function checkPolicy(policy: Policy, file: string, race: Partial<RaceContext>): Finding[] {
  return reviewFindings(policy, { ...ANY_RACE, ...race }, { place: { file, line: 1 }, text: "" })
    .map(withoutFix);
}

/** What had to be guessed to read a string. Converting its layout takes no guess. */
export function writingFindings(reading: PolicyReading, file: string): Finding[] {
  return [...readingFindings(reading, "")].filter(({ rule }) => rule !== "policy-old-layout")
    .map((found) => withoutFix(toFinding(found, { file, line: 1 }, "")));
}

/** Why a string holds no policy, and what the game does with it. */
export function unreadableFinding(
  { refusal, string, problem: { file, line = 1 } }: PolicyError,
): Finding {
  return withoutFix(toFinding(unreadable(refusal, string), { file, line }, ""));
}

function ignoredFile(text: string, { problem }: InputError): PolicyFinding {
  const reading = strayReading(text);
  const found: BareStringFinding = { rule: "policy-file-ignored", detail: problem.message };
  if (reading && !reading.otherReading) found.remedy = ["Rewrite the file", () => reading.policy];
  return toFinding(found, { file: problem.file, line: problem.line ?? 1 }, text);
}

function nameFindings(file: string): PolicyFinding[] {
  const name = file.split(/[\\/]/).at(-1)!;
  const trouble = policyNameProblem(name);
  if (!trouble) return [];
  const detail = `${trouble} Call it ${safePolicyName(name)}, say.`;
  return [toFinding({ rule: "policy-file-name", detail }, { file, line: 1 }, "")];
}

export function checkPolicyFile(
  text: string,
  file: string,
  race: Partial<RaceContext> = {},
): PolicyFinding[] {
  // What the game does about a wrong root is particular to policy files.
  const syntax = checkXmlSyntax(text, file).filter(({ rule }) => rule !== "xml-wrong-root");
  const withBrief = syntax.map((finding) => ({ ...finding, brief: finding.message }));
  return [...withBrief, ...contentFindings(text, file, race)];
}

function contentFindings(text: string, file: string, race: Partial<RaceContext>): PolicyFinding[] {
  const holder = attempt(() => findPolicyString(text, file));
  if (holder instanceof InputError) return [ignoredFile(text, holder)];
  const { value, valueStart, valueEnd } = holder.attribute;
  const place = { file, line: holder.line, range: { from: valueStart, to: valueEnd } };
  const reading = attempt(() => readPolicyString(value, { file, line: holder.line }));
  if (reading instanceof PolicyError) {
    return [toFinding(unreadable(reading.refusal, value), place, text)];
  }
  if (reading instanceof InputError) throw reading;
  const written = [...readingFindings(reading, value)].map((found) =>
    toFinding(found, place, text)
  );
  if (reading.otherReading) return written;
  const typed = written.length === 0 ? value : undefined;
  const reviewed = reviewFindings(reading.policy, { ...ANY_RACE, ...race }, { place, text, typed });
  return [...written, ...reviewed, ...nameFindings(file)];
}

/** A finding whose outcome was worked out for this very string. */
interface BareStringFinding extends BareFinding<Policy> {
  game?: string;
}

const OUTCOMES: Record<GameReading["outcome"], string> = {
  loaded: "The game reads other rules than these, without a word.",
  replaced: "The game silently races with normal rules.",
  ignored: "The game silently keeps the policy it had.",
  throws: "The game exits when it reads this; a server is left with only part of it.",
};

function isWellDefined(section: Section): boolean {
  return NUMBER_NAMES.every((name) => Number.isFinite(section[name]));
}

/** What today's game does with a string that is not written as it expects. */
function gameOutcome(string: string): string {
  const { outcome, sections } = readAsGame(string, POLICY_BUILDS.current);
  return outcome === "loaded" && sections.length === 1 && isWellDefined(sections[0])
    ? `The game silently reads it as: ${describeSection(sections[0])}`
    : OUTCOMES[outcome];
}

export function unreadable({ kind, message }: StringProblem, string: string): BareStringFinding {
  const { outcome } = readAsGame(string, POLICY_BUILDS.current);
  const rule = outcome === "replaced" ? "policy-not-a-policy" : `policy-${kind}` as const;
  return { rule, detail: message, game: outcome === "loaded" ? undefined : OUTCOMES[outcome] };
}

/** Tells the two readings of a string from the port apart. */
export function describeBoxReading({ sections }: Policy): string {
  return sections.some(boxesUsePool) ? "Boxes draw from the pool" : "Boxes keep their usual odds";
}

function* readingFindings(
  reading: PolicyReading,
  string: string,
): Generator<BareStringFinding> {
  const { policy, layout, corrections, otherReading } = reading;
  const rewrite = (label: string, to = policy): Remedy<Policy> => [label, () => to];
  if (otherReading) {
    for (const each of [policy, otherReading]) {
      const meaning = describeBoxReading(each);
      const detail = `It is from ${LAYOUTS.K.origin}, which numbered its box rules in two ways. ` +
        `One reading: ${meaning.toLowerCase()}.`;
      yield finding("policy-port-numbering", undefined, detail, rewrite(meaning, each));
    }
  } else if (layout !== CURRENT_LAYOUT) {
    const detail = `This is a policy from ${LAYOUTS[layout].origin} (layout ${layout}).`;
    const found = finding("policy-old-layout", undefined, detail, rewrite("Convert it"));
    yield { ...found, game: gameOutcome(string) };
  }
  for (const { kind, message } of corrections) {
    const remedy = otherReading ? undefined : rewrite("Correct it");
    yield finding(`policy-${kind}`, undefined, message, remedy);
  }
}
