// Everything that can be wrong with a policy once its string has been read.
import { inputPhrases } from "../../formats/policy/describe.ts";
import { POLICY_BUILDS } from "../../formats/policy/layouts.ts";
import type { Policy, Section } from "../../formats/policy/policy.ts";
import { putInOrder, removeSection, withSection } from "../../formats/policy/timeline-edits.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import { ONLINE_LIMIT, RELAY_LIMIT, writeAsGame, writePolicy } from "../../formats/policy/write.ts";
import { lapsForGrants } from "../../sim/policy/engine.ts";
import { lapTable, likelyLaps } from "../../sim/policy/lap-table.ts";
import {
  type BareFinding,
  finding,
  type RaceContext,
  type Remedy,
  type SectionContext,
} from "./bare-finding.ts";
import { boxFindings, capFindings, grantFindings, weightFindings } from "./item-checks.ts";
import {
  inputFindings,
  numberFindings,
  paceCarFindings,
  pitFindings,
  ruleFindings,
} from "./section-checks.ts";

type PolicyFindings = Generator<BareFinding<Policy>>;

const SECTION_CHECKS: ((of: Section, at: SectionContext) => Iterable<BareFinding<Section>>)[] = [
  weightFindings,
  boxFindings,
  grantFindings,
  capFindings,
  numberFindings,
  ruleFindings,
  inputFindings,
  pitFindings,
  paceCarFindings,
];
const DIALOG_SECTIONS = 4;
const LARGEST_COUNT = 255;

/** `typed` is the string as it would be sent, when that is not the shortest way to write it. */
export function reviewPolicy(
  policy: Policy,
  race: RaceContext,
  typed?: string,
): BareFinding<Policy>[] {
  return [
    ...orderFindings(policy, race),
    ...sectionFindings(policy, race),
    ...carryOverFindings(policy),
    ...countFindings(policy, race),
    ...race.online ? onlineFindings(policy, typed ?? writePolicy(policy)) : [],
  ];
}

function inSection(section: number, found: BareFinding<Policy>): BareFinding<Policy> {
  return { ...found, section };
}

function* sectionFindings(policy: Policy, race: RaceContext): PolicyFindings {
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

function* orderFindings(policy: Policy, { laps = Infinity }: RaceContext): PolicyFindings {
  const { sections } = policy;
  const reorder = (label: string): Remedy<Policy> => [label, () => putInOrder(policy)];
  for (const [index, { startLap }] of sections.entries()) {
    const starts = `It starts on lap ${startLap + 1}`;
    if (index === 0 && startLap !== 0) {
      const remedy = reorder("Start on lap 1");
      yield inSection(index, finding("policy-first-start", "startLap", `${starts}.`, remedy));
    } else if (index > 0 && startLap <= sections[index - 1].startLap) {
      const detail = `${starts}, no later than the section before it.`;
      const remedy = reorder("Put them in order");
      yield inSection(index, finding("policy-start-order", "startLap", detail, remedy));
    } else if (startLap >= laps) {
      const remedy: Remedy<Policy> = ["Remove it", () => removeSection(policy, index)];
      const detail = `${starts}, and the race ends after lap ${laps}.`;
      yield inSection(index, finding("policy-after-finish", "startLap", detail, remedy));
    }
  }
  if (sections.length > DIALOG_SECTIONS) {
    yield finding("policy-many-sections", undefined, `There are ${sections.length} sections.`);
  }
}

/** Rules that reach out of their own section. */
function* carryOverFindings({ sections }: Policy): PolicyFindings {
  const [first, last] = [sections[0], sections.at(-1)!];
  const forbiddenInputs = last.forbiddenInputs & ~first.forbiddenInputs;
  const [onGrid] = inputPhrases({ ...last, forbiddenInputs });
  if (onGrid) {
    const detail = `The last section allows ${onGrid}.`;
    yield inSection(sections.length - 1, finding("policy-grid-inputs", "inputs", detail));
  }
  const solid = sections.findIndex((section) => !hasRule(section, "ghosts"));
  if (solid > 0) {
    const detail = "Karts start as ghosts, all on one grid slot, and are solid from here on.";
    yield inSection(solid, finding("policy-ghosts-end", "ghosts", detail));
  }
}

function* countFindings(policy: Policy, race: RaceContext): PolicyFindings {
  const last = policy.sections.length - 1;
  const laps = race.laps ?? likelyLaps(policy);
  const settings = { laps, mode: race.mode };
  if (lapsForGrants(settings) !== laps && hasRule(policy.sections[last], "lump")) {
    const detail = "The stock is multiplied by the laps left, and this mode has no lap count.";
    return yield inSection(last, finding("policy-endless-stock", "lump", detail));
  }
  const hoard = lapTable({ policy, odds: race.odds, settings, spending: "none" })
    .find(({ held }) => held.count > LARGEST_COUNT);
  if (!hoard) return;
  const detail = `A kart that saves its items holds ${hoard.held.count} on lap ${hoard.lap}.`;
  yield inSection(hoard.section, finding("policy-count-range", "pool", detail));
}

function* onlineFindings(policy: Policy, typed: string): PolicyFindings {
  const relayed = writeAsGame(policy, POLICY_BUILDS.current).length;
  const relayedInJanuary = writeAsGame(policy, POLICY_BUILDS.january2026).length;
  const passedOn = (length: number): string =>
    `The server writes it out as ${length} characters, and can pass on ${RELAY_LIMIT}.`;
  if (typed.length > ONLINE_LIMIT) {
    const fits = writePolicy(policy).length <= ONLINE_LIMIT;
    const detail = `The string has ${typed.length} characters, and ${ONLINE_LIMIT} can be sent.`;
    yield finding(
      "policy-too-long",
      undefined,
      detail,
      fits ? ["Shorten it", () => policy] : undefined,
    );
  } else if (relayed > RELAY_LIMIT) {
    yield finding("policy-too-long", undefined, passedOn(relayed));
  } else if (relayedInJanuary > RELAY_LIMIT) {
    const detail = `In January 2026 the game padded its strings. ${passedOn(relayedInJanuary)}`;
    yield finding("policy-too-long-for-january", undefined, detail);
  }
  if (policy.sections.length > 1 || hasRule(policy.sections[0], "paceCar")) {
    yield finding("policy-send-again", undefined, "");
  }
}
