import {
  findPolicyString,
  NEW_POLICY_FILE,
  POLICY_ATTRIBUTE,
  POLICY_ROOT,
} from "../../formats/policy/read.ts";
import { RACE_MODES } from "../../formats/race-settings.ts";
import {
  readServerConfig,
  SERVER_DEFAULTS,
  SERVER_ROOT,
  SERVER_VERSION,
  type ServerConfig,
  type ServerSetting,
  type ServerValues,
  setServerValues,
} from "../../formats/server/config.ts";
import { safeServerId, serverId } from "../../formats/server/names.ts";
import {
  configuredSettings,
  configuredTracks,
  GRAND_PRIX_MODES,
  MOST_LAPS_ONLINE,
  readAllocation,
  type ServerRace,
  SINGLE_RACE_MODES,
} from "../../formats/server/race.ts";
import { type CompoundInfo, isCheat, listCompounds } from "../../formats/tuning/compounds.ts";
import { setAttributes, writeEmptyElement } from "../../formats/xml/edit.ts";
import { attributeText, firstChild } from "../../formats/xml/tree.ts";
import { readInt } from "../../formats/xml/values.ts";
import { readTypedNumber } from "../../lib/numbers.ts";
import { readOr } from "../../lib/problem.ts";
import { applyChanges, lineFinder, type NamedText, type TextChange } from "../../lib/text.ts";
import { counted, listInWords, quoteUpTo } from "../../lib/words.ts";
import { type Finding, type Fix, sortFindings } from "../finding.ts";
import { checkPolicy, checkPolicyFile } from "../policy/check-file.ts";
import { checkXmlSyntax } from "../xml-syntax.ts";
import { SERVER_RULES, type ServerRule } from "./rules.ts";

export interface ServerContext {
  /** Every slot of the tuning that the server is started with. The built-in ones by default. */
  compounds?: readonly CompoundInfo[];
  /** The pit items on each track that is known, by ident. */
  pits?: ReadonlyMap<string, number>;
  /** The races that it is meant for, which lobby commands set up one by one. */
  races?: readonly ServerRace[];
  /** Without it, a known password is reported with no fix. */
  freshPassword?: () => string;
}

/** The config under check, and the making of findings about its settings. */
class Review {
  readonly values: ServerValues;
  readonly #lineAt: (offset: number) => number;

  constructor(readonly source: NamedText, readonly config: ServerConfig) {
    this.values = config.values;
    this.#lineAt = lineFinder(source.text);
  }

  /** False for a setting that is left to an external config. */
  knows(setting: ServerSetting): boolean {
    return this.values["external-config"] === "" || this.written(setting) !== undefined;
  }

  written(setting: ServerSetting): string | undefined {
    const element = firstChild(this.config.root, setting);
    return element && attributeText(element, "value");
  }

  place(setting?: ServerSetting): Pick<Finding, "file" | "line" | "range" | "field"> {
    const { root } = this.config;
    const { start: from, tagEnd: to } = (setting && firstChild(root, setting)) ?? root;
    return {
      file: this.source.file,
      line: this.#lineAt(from),
      range: { from, to },
      field: setting,
    };
  }

  fix(label: string, values: Partial<ServerValues>): Fix {
    return { label, changes: setServerValues(this.source.text, values) };
  }

  finding(
    rule: ServerRule,
    setting: ServerSetting | undefined,
    detail: string,
    fix?: Fix,
  ): Finding {
    const { severity, game } = SERVER_RULES[rule];
    return { rule, severity, ...this.place(setting), message: `${detail} ${game}`, fix };
  }
}

function meantValue(written: string, setting: ServerSetting): number | boolean | undefined {
  if (typeof SERVER_DEFAULTS[setting] === "number") {
    const number = readTypedNumber(written);
    return Number.isSafeInteger(number) ? readInt(String(number)) : undefined;
  }
  if (/^\s*(?:true|yes|on|y|1)\s*$/i.test(written)) return true;
  return /^\s*(?:false|no|off|n|0)\s*$/i.test(written) ? false : undefined;
}

function* writingOf(review: Review): Generator<Finding> {
  const { root, misread } = review.config;
  if (readInt(attributeText(root, "version")) !== SERVER_VERSION) {
    const changes = setAttributes(root, { version: `${SERVER_VERSION}` });
    const detail = `The version must be ${SERVER_VERSION}.`;
    yield review.finding("server-version", undefined, detail, { label: "Set it", changes });
  }
  for (const setting of misread) {
    const written = review.written(setting) ?? "";
    const meant = meantValue(written, setting);
    const fix = meant === undefined ? meant : review.fix(`Write ${meant}`, { [setting]: meant });
    const detail = `${setting} is ${quoteUpTo(20, written)}.`;
    yield review.finding("server-misread-value", setting, detail, fix);
  }
  for (const [name, value] of Object.entries(review.values)) {
    if (!String(value).includes('"')) continue;
    yield review.finding("server-quote-in-value", name as ServerSetting, `${name} holds a ".`);
  }
  if (review.values["external-config"] !== "") {
    const detail = `It builds on ${quoteUpTo(60, review.values["external-config"])}.`;
    yield review.finding("server-external-config", "external-config", detail);
  }
}

function* safetyOf(review: Review, { freshPassword }: ServerContext): Generator<Finding> {
  const { values } = review;
  const admin = ["power-password", "power-password-level-2"] as const;
  for (const setting of admin) {
    if (!admin.some((known) => SERVER_DEFAULTS[known] === values[setting])) continue;
    const fix = freshPassword && review.fix("Make a new one", { [setting]: freshPassword() });
    yield review.finding("server-known-password", setting, `${setting} is a default one.`, fix);
  }
  if (values["use-anti-troll-system"]) {
    const fix = review.fix("Turn it off", { "use-anti-troll-system": false });
    yield review.finding("server-anti-troll", "use-anti-troll-system", "Anti-troll is on.", fix);
  }
  if (values["gp-track-count"] > 0 && SINGLE_RACE_MODES.includes(values["server-mode"])) {
    const fix = review.fix("Hold single races", { "gp-track-count": 0 });
    const detail = `gp-track-count is ${values["gp-track-count"]}.`;
    yield review.finding("server-grand-prix", "gp-track-count", detail, fix);
  }
  const off = (["sql-management", "store-results"] as const).find((name) => !values[name]);
  const id = serverId(review.source.file);
  if (off) {
    const fix = review.fix("Store them", { "sql-management": true, "store-results": true });
    yield review.finding("server-no-results", off, `${off} is off.`, fix);
  } else if (/[^\w\u0080-\uffff]/.test(id)) {
    yield review.finding("server-file-name", undefined, `Call it ${safeServerId(id)}.xml, say.`);
  }
}

function* tyresOf(review: Review, compounds: readonly CompoundInfo[]): Generator<Finding> {
  const selectable = compounds.filter((compound) => compound.selectable);
  const text = review.values["tyre-alloc"];
  const { allocation } = readAllocation(text);
  if (!/^(?: *-?\d+(?= |;|$))* *(?:; *\d* *)?$/.test(text)) {
    const detail = `${quoteUpTo(40, text)} is not whole numbers between spaces.`;
    const spaced = text.trim().replace(/\s*,\s*|\s+/g, " ").replaceAll("−", "-");
    const fix = spaced === text ? undefined : review.fix("Use spaces", { "tyre-alloc": spaced });
    yield review.finding("server-allocation", "tyre-alloc", detail, fix);
  } else if (allocation.some((sets) => sets >= 0)) {
    // Leaving the testing tyre off the end is usual, and the ban covers it.
    const needed = selectable.findLastIndex((compound) => !isCheat(compound)) + 1;
    if (allocation.length < needed || allocation.length > selectable.length) {
      const detail = `It has ${counted(allocation.length, "number")}, and the tuning has ` +
        `${listInWords(selectable.map(({ name }) => name))}.`;
      yield review.finding("server-allocation", "tyre-alloc", detail);
    }
  }
  if (!review.values["ban-cheat-tyre"] && selectable.some(isCheat)) {
    const fix = review.fix("Ban it", { "ban-cheat-tyre": true });
    yield review.finding("server-cheat-allowed", "ban-cheat-tyre", "CHEAT is allowed.", fix);
  }
}

function* racesOf(review: Review, { races = [], pits }: ServerContext): Generator<Finding> {
  const { values } = review;
  const laps = [values["fixed-lap-count"], ...races.map(({ settings }) => settings.laps)];
  for (const count of new Set(laps.filter((count) => count > MOST_LAPS_ONLINE))) {
    const detail = `A race has ${count} laps, and ${MOST_LAPS_ONLINE} is the most.`;
    yield review.finding("server-too-many-laps", "fixed-lap-count", detail);
  }
  if (![...SINGLE_RACE_MODES, ...GRAND_PRIX_MODES].includes(values["server-mode"])) {
    yield review.finding("server-mode", "server-mode", `The mode is ${values["server-mode"]}.`);
  }
  for (const mode of new Set(races.map(({ settings }) => settings.mode))) {
    if (mode === "normal" || mode === "time-trial") continue;
    yield review.finding("server-mode", "server-mode", `The event is a “${RACE_MODES[mode]}”.`);
  }
  for (const setting of ["fixed-lap-count", "fixed-direction"] as const) {
    if (values[setting] >= 0) continue;
    yield review.finding("server-left-to-vote", setting, `${setting} is not set.`);
  }
  for (const ident of new Set([...configuredTracks(values), ...races.map(({ ident }) => ident)])) {
    if (pits?.get(ident) !== 0) continue;
    yield review.finding("server-no-pits", undefined, `${ident} has no pits.`);
  }
}

/** The string gets the checks and fixes that it would get in a policy file. */
function stringFindings(review: Review): Finding[] {
  const { values } = review;
  const asFile = writeEmptyElement(POLICY_ROOT, { [POLICY_ATTRIBUTE]: values["item-policy"] });
  const laps = values["fixed-lap-count"] > 0 ? {} : { laps: undefined };
  return checkPolicyFile(asFile, NEW_POLICY_FILE, { ...configuredSettings(values), ...laps })
    .map(({ rule, severity, message, fix }) => ({
      ...{ rule, severity, message, ...review.place("item-policy") },
      fix: fix && {
        label: fix.label,
        get changes(): TextChange[] {
          const mended = findPolicyString(applyChanges(asFile, fix.changes), "").attribute.value;
          return setServerValues(review.source.text, { "item-policy": mended });
        },
      },
    }));
}

function policyOf(review: Review, { races = [] }: ServerContext): Finding[] {
  const { file } = review.source;
  const later = races.slice(1).flatMap(({ policy, settings }) =>
    checkPolicy(policy, file, { ...settings, online: true })
      .filter(({ severity }) => severity === "error")
  );
  const distinct = new Map(
    [...later, ...stringFindings(review)].map((finding) => [finding.message, finding]),
  );
  return [...distinct.values()].map((finding) => ({ ...finding, ...review.place("item-policy") }));
}

/** No message holds a password. */
export function checkServerConfig(source: NamedText, context: ServerContext = {}): Finding[] {
  const syntax = checkXmlSyntax(source.text, source.file, SERVER_ROOT);
  const config = readOr(() => readServerConfig(source.text, source.file), null);
  if (!config) return syntax;
  const review = new Review(source, config);
  const findings = [
    ...writingOf(review),
    ...safetyOf(review, context),
    ...tyresOf(review, context.compounds ?? listCompounds()),
    ...racesOf(review, context),
    ...policyOf(review, context),
  ];
  const known = findings.filter(({ field }) => !field || review.knows(field as ServerSetting));
  return sortFindings([...syntax, ...known]);
}
