import { type Command, Option } from "commander";
import { type Finding, hasErrors, sortFindings } from "../checks/finding.ts";
import { checkPolicy, unreadableFinding, writingFindings } from "../checks/policy/check-file.ts";
import type { Odds } from "../formats/odds/odds.ts";
import { describeLaps, describeSection } from "../formats/policy/describe.ts";
import { CURRENT_LAYOUT, LAYOUTS } from "../formats/policy/layouts.ts";
import type { Section } from "../formats/policy/policy.ts";
import { chooseNumbering, PolicyError, type PolicyReading } from "../formats/policy/read-string.ts";
import { readPastedPolicy } from "../formats/policy/read.ts";
import { forbids, hasRule, INPUT_NAMES, RULE_NAMES } from "../formats/policy/vocabulary.ts";
import { ONLINE_LIMIT, writePolicy } from "../formats/policy/write.ts";
import { describeSlot } from "../formats/powerups.ts";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import { LIMITS } from "../lib/limits.ts";
import { attempt, InputError } from "../lib/problem.ts";
import {
  type LapRow,
  lapTable,
  likelyLaps,
  SPENDING,
  type Spending,
} from "../sim/policy/lap-table.ts";
import { openOdds, policyInput } from "./open-policy.ts";
import { gameOf } from "./open-track.ts";
import { EXIT, report, table, wholeNumber } from "./output.ts";

interface PolicyCommandOptions {
  laps?: number;
  spending: Spending;
  portBits?: "port" | "mod";
  offline?: boolean;
}

interface Explained {
  reading: PolicyReading;
  rows: LapRow[];
  findings: Finding[];
}

function sectionJson(section: Section): object {
  return {
    ...section,
    rules: RULE_NAMES.filter((rule) => hasRule(section, rule)),
    forbiddenInputs: INPUT_NAMES.filter((input) => forbids(section, input)),
    sentence: describeSection(section),
  };
}

function explain(input: string, options: PolicyCommandOptions, odds: Odds): Explained {
  const { text, file } = policyInput(input);
  const reading = chooseNumbering(readPastedPolicy(text, file), options.portBits);
  const { policy } = reading;
  const settings = { ...DEFAULT_RACE_SETTINGS, laps: options.laps ?? likelyLaps(policy) };
  const findings = sortFindings([
    ...writingFindings(reading, file),
    ...checkPolicy(policy, file, { laps: options.laps, online: !options.offline, odds }),
  ]);
  const rows = lapTable({ policy, odds, settings, spending: options.spending });
  return { reading, rows, findings };
}

function findingLine({ severity, message, rule }: Finding): string {
  return `${severity}: ${message} [${rule}]`;
}

/** A broken string is an error found. A single word may as well be a mistyped file name. */
function reportUnreadable(command: Command, error: InputError): void {
  if (!(error instanceof PolicyError) || error.refusal.kind === "not-a-policy") throw error;
  const finding = unreadableFinding(error);
  report(command, { error: error.message, findings: [finding] }, () => [findingLine(finding)]);
  Deno.exitCode = EXIT.errorsFound;
}

function forPeople({ reading, rows, findings }: Explained): string[] {
  const { policy, layout, conversions, otherReading } = reading;
  const string = writePolicy(policy);
  const laps = (index: number): string => describeLaps(policy, index, rows.length);
  return [
    ...reading.corrections.length > 0
      ? ["The game would misread this string. As it was meant:"]
      : [],
    string,
    `${string.length} of the ${ONLINE_LIMIT} characters that can be sent online.`,
    ...layout === CURRENT_LAYOUT
      ? []
      : [`Converted from layout ${layout}, from ${LAYOUTS[layout].origin}:`],
    ...conversions.map((change) => `  ${change}`),
    "",
    ...policy.sections.map((section, at) => `${laps(at)}: ${describeSection(section)}`),
    "",
    ...table(
      ["Lap", "Section", "Starts it with", "Fires"],
      rows.map((
        row,
      ) => [`${row.lap}`, `${row.section + 1}`, describeSlot(row.held), `${row.fired}`]),
    ),
    ...findings.length > 0 ? [""] : [],
    ...findings.map(findingLine),
    ...otherReading ? ["Choose one with --port-bits port or --port-bits mod."] : [],
  ];
}

export function addPolicyCommand(program: Command): void {
  const spending = new Option("--spending <how>", "how many items the kart fires on each lap");
  const portBits = new Option(
    "--port-bits <as>",
    "how a string from the 1.x port numbers its bits",
  );
  program.command("policy")
    .description("explain an item policy, and write it in today's layout")
    .argument("<file-or-string...>", "a policy file, a policy string or its /itempolicy command")
    .option("--laps <n>", "the length of the race", wholeNumber(1, LIMITS.laps))
    .addOption(spending.choices(Object.keys(SPENDING)).default("none"))
    .addOption(portBits.choices(["port", "mod"]))
    .option("--offline", "check it for an offline race, where its length does not matter")
    .action((words: string[], options: PolicyCommandOptions, command: Command) => {
      const odds = openOdds(undefined, gameOf(command));
      const explained = attempt(() => explain(words.join(" "), options, odds));
      if (explained instanceof InputError) return reportUnreadable(command, explained);
      const { reading: { policy, layout, conversions }, rows, findings } = explained;
      const [string, sections] = [writePolicy(policy), policy.sections.map(sectionJson)];
      const json = { string, layout, conversions, sections, laps: rows, findings };
      report(command, json, () => forPeople(explained));
      if (hasErrors(findings)) Deno.exitCode = EXIT.errorsFound;
    });
}
