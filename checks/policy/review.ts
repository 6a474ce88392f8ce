// Everything that can be wrong with a policy once its string has been read.
import { POLICY_BUILDS } from "../../formats/policy/builds.ts";
import { inputPhrases } from "../../formats/policy/describe.ts";
import type { Policy, Section } from "../../formats/policy/policy.ts";
import { putInOrder, removeSection, withSection } from "../../formats/policy/timeline-edits.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import { ONLINE_LIMIT, RELAY_LIMIT, writeAsGame, writePolicy } from "../../formats/policy/write.ts";
import { lapsForGrants } from "../../sim/policy/engine.ts";
import { lapTable, likelyLaps } from "../../sim/policy/lap-table.ts";
import { type Issue, issue, type RaceContext, type Remedy, type SectionContext } from "./issue.ts";
import { boxIssues, capIssues, grantIssues, weightIssues } from "./item-checks.ts";
import {
  inputIssues,
  numberIssues,
  paceCarIssues,
  pitIssues,
  ruleIssues,
} from "./section-checks.ts";

type PolicyIssues = Generator<Issue<Policy>>;

const SECTION_CHECKS: readonly ((of: Section, at: SectionContext) => Iterable<Issue<Section>>)[] = [
  weightIssues,
  boxIssues,
  grantIssues,
  capIssues,
  numberIssues,
  ruleIssues,
  inputIssues,
  pitIssues,
  paceCarIssues,
];
const DIALOG_SECTIONS = 4;
const LARGEST_COUNT = 255;

/** `typed` is the string as it would be sent, when that is not the shortest way to write it. */
export function reviewPolicy(policy: Policy, race: RaceContext, typed?: string): Issue<Policy>[] {
  return [
    ...orderIssues(policy, race),
    ...sectionIssues(policy, race),
    ...carryOverIssues(policy),
    ...countIssues(policy, race),
    ...race.online ? onlineIssues(policy, typed ?? writePolicy(policy)) : [],
  ];
}

function inSection(section: number, found: Issue<Policy>): Issue<Policy> {
  return { ...found, section };
}

function* sectionIssues(policy: Policy, race: RaceContext): PolicyIssues {
  for (const [index, section] of policy.sections.entries()) {
    const end = policy.sections[index + 1]?.startLap ?? race.laps ?? -Infinity;
    const length = end > section.startLap ? end - section.startLap : undefined;
    for (const check of SECTION_CHECKS) {
      for (const { remedy, ...found } of check(section, { ...race, policy, length })) {
        const mendedSection = remedy?.[1];
        const mend = (): Policy => withSection(policy, index, mendedSection!());
        yield inSection(index, { ...found, mendedSection, remedy: remedy && [remedy[0], mend] });
      }
    }
  }
}

function* orderIssues(policy: Policy, { laps = Infinity }: RaceContext): PolicyIssues {
  const { sections } = policy;
  const reorder = (label: string): Remedy<Policy> => [label, () => putInOrder(policy)];
  for (const [index, { startLap }] of sections.entries()) {
    const starts = `It starts on lap ${startLap + 1}`;
    if (index === 0 && startLap !== 0) {
      const remedy = reorder("Start on lap 1");
      yield inSection(index, issue("policy-first-start", "startLap", `${starts}.`, remedy));
    } else if (index > 0 && startLap <= sections[index - 1].startLap) {
      const detail = `${starts}, no later than the section before it.`;
      const remedy = reorder("Put them in order");
      yield inSection(index, issue("policy-start-order", "startLap", detail, remedy));
    } else if (startLap >= laps) {
      const remedy: Remedy<Policy> = ["Remove it", () => removeSection(policy, index)];
      const detail = `${starts}, and the race ends after lap ${laps}.`;
      yield inSection(index, issue("policy-after-finish", "startLap", detail, remedy));
    }
  }
  if (sections.length > DIALOG_SECTIONS) {
    yield issue("policy-many-sections", undefined, `There are ${sections.length} sections.`);
  }
}

/** Rules that reach out of their own section. */
function* carryOverIssues({ sections }: Policy): PolicyIssues {
  const [first, last] = [sections[0], sections.at(-1)!];
  const forbiddenInputs = last.forbiddenInputs & ~first.forbiddenInputs;
  const [onGrid] = inputPhrases({ ...last, forbiddenInputs });
  if (onGrid) {
    const detail = `The last section allows ${onGrid}.`;
    yield inSection(sections.length - 1, issue("policy-grid-inputs", "inputs", detail));
  }
  const solid = sections.findIndex((section) => !hasRule(section, "ghosts"));
  if (solid > 0) {
    const detail = "Karts start as ghosts, all on one grid slot, and are solid from here on.";
    yield inSection(solid, issue("policy-ghosts-end", "ghosts", detail));
  }
}

function* countIssues(policy: Policy, race: RaceContext): PolicyIssues {
  const last = policy.sections.length - 1;
  const laps = race.laps ?? likelyLaps(policy);
  const settings = { laps, mode: race.mode };
  if (lapsForGrants(settings) !== laps && hasRule(policy.sections[last], "lump")) {
    const detail = "The stock is multiplied by the laps left, and this mode has no lap count.";
    return yield inSection(last, issue("policy-endless-stock", "lump", detail));
  }
  const hoard = lapTable({ policy, odds: race.odds, settings, spending: "none" })
    .find(({ held }) => held.count > LARGEST_COUNT);
  if (!hoard) return;
  const detail = `A kart that saves its items holds ${hoard.held.count} on lap ${hoard.lap}.`;
  yield inSection(hoard.section, issue("policy-count-range", "pool", detail));
}

function* onlineIssues(policy: Policy, typed: string): PolicyIssues {
  const relayed = writeAsGame(policy, POLICY_BUILDS.current).length;
  const relayedInJanuary = writeAsGame(policy, POLICY_BUILDS.january2026).length;
  const passedOn = (length: number): string =>
    `The server writes it out as ${length} characters, and can pass on ${RELAY_LIMIT}.`;
  if (typed.length > ONLINE_LIMIT) {
    const fits = writePolicy(policy).length <= ONLINE_LIMIT;
    const detail = `The string has ${typed.length} characters, and ${ONLINE_LIMIT} can be sent.`;
    yield issue(
      "policy-too-long",
      undefined,
      detail,
      fits ? ["Shorten it", () => policy] : undefined,
    );
  } else if (relayed > RELAY_LIMIT) {
    yield issue("policy-too-long", undefined, passedOn(relayed));
  } else if (relayedInJanuary > RELAY_LIMIT) {
    const detail = `In January 2026 the game padded its strings. ${passedOn(relayedInJanuary)}`;
    yield issue("policy-too-long-for-january", undefined, detail);
  }
  if (policy.sections.length > 1 || hasRule(policy.sections[0], "paceCar")) {
    yield issue("policy-send-again", undefined, "");
  }
}
