// The two pages that people read: the note for whoever installs a pack, and the players' sheet.
import { DATA_FILES } from "../formats/installation.ts";
import { describeLaps, describeSection } from "../formats/policy/describe.ts";
import type { Policy } from "../formats/policy/policy.ts";
import { hasRule } from "../formats/policy/vocabulary.ts";
import {
  ONLINE_LIMIT,
  policyCommand,
  presetCommand,
  writePolicy,
} from "../formats/policy/write.ts";
import {
  allocationText,
  DIFFICULTY_LABELS,
  FUEL_MODES,
  RACE_MODES,
  type RaceSettings,
  setsAllowed,
  UNLIMITED_SETS,
} from "../formats/race-settings.ts";
import { type CompoundInfo, compoundLabel, isCheat } from "../formats/tuning/compounds.ts";
import { escapeXml } from "../formats/xml/values.ts";
import { DATA_FOLDER, type EventPack, RULES_FOLDER, trackFolder } from "./pack.ts";

export interface Briefing {
  name: string;
  trackName: string;
  policy: Policy;
  settings: RaceSettings;
  /** Those that players can choose, in id order. */
  compounds: readonly CompoundInfo[];
}

export const NOTE_FILE = "README.txt";
export const SHEET_FILE = "rules-sheet.html";

function tyreSets({ settings, compounds }: Briefing): string {
  const counts = compounds.map((compound, at) => ({ compound, sets: setsAllowed(settings, at) }));
  if (counts.every(({ sets }) => sets === UNLIMITED_SETS)) return "Unlimited";
  const listed = counts.filter(({ compound, sets }) => sets !== 0 || !isCheat(compound))
    .map(({ compound, sets }) => `${compoundLabel(compound)} ${sets < 0 ? "unlimited" : sets}`);
  const wildcards = settings.wildcards > 0 ? `; wildcards ${settings.wildcards}` : "";
  return `${listed.join(", ")}${wildcards}. The set that you start on counts.`;
}

function facts(briefing: Briefing): [label: string, value: string][] {
  const { trackName, settings } = briefing;
  const fuel = FUEL_MODES[settings.fuelMode];
  return [
    ["Track", trackName + (settings.reverse ? ", in reverse" : "")],
    ["Mode", RACE_MODES[settings.mode]],
    ["Laps", String(settings.laps)],
    ["Difficulty", DIFFICULTY_LABELS[settings.difficulty]],
    ["Fuel", `${fuel.label}. ${fuel.help}`],
    ["Tyre sets", tyreSets(briefing)],
    ["Global powerups", settings.globalPowerups ? "On. Each box shows what is in it." : "Off"],
  ];
}

const SHEET_STYLE = `
body { max-width: 44em; margin: 2em auto; padding: 0 1em; font: 12pt/1.45 system-ui, sans-serif }
h1 { margin: 0 0 .6em; padding-bottom: .2em; border-bottom: 3px solid }
h2 { margin: 1.4em 0 .3em; font-size: 1.15em; break-after: avoid }
table { width: 100%; border-collapse: collapse }
tr { break-inside: avoid }
th, td { padding: .35em 0; border-top: 1px solid #bbb; text-align: left; vertical-align: top }
th { width: 10em }
@page { margin: 18mm }
@media print { body { margin: 0; max-width: none } }
`;

function sheetTable(rows: readonly (readonly [string, string])[]): string {
  const lines = rows.map(([head, text]) =>
    `<tr><th>${escapeXml(head)}</th><td>${escapeXml(text)}</td></tr>\n`
  );
  return `<table>\n${lines.join("")}</table>`;
}

function reminders({ sections }: Policy): string[] {
  const paceCar = "No pace car appears. Your kart slows by itself, and is let go in race order.";
  const changes = "Items, tyre wear, pit time and controls change when you cross the line. " +
    "Pickups, ghosts, blue flags and the pace car change for everyone when the leader does.";
  const pooled = "While a lap has an item pool, any other item is taken from you at the line.";
  return [
    ...sections.some((section) => hasRule(section, "paceCar")) ? [paceCar] : [],
    ...sections.length > 1 ? [changes] : [],
    ...sections.some(({ pool }) => pool.length > 0) ? [pooled] : [],
  ];
}

export function rulesSheet(briefing: Briefing): string {
  const { name, policy, settings } = briefing;
  const raced = policy.sections.flatMap((section, at): [string, string][] =>
    section.startLap < settings.laps
      ? [[describeLaps(policy, at, settings.laps), describeSection(section)]]
      : []
  );
  const notes = reminders(policy).map((text) => `<p>${text}</p>\n`).join("");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeXml(name)}</title>
<style>${SHEET_STYLE}</style>
<h1>${escapeXml(name)}</h1>
${sheetTable(facts(briefing))}
<h2>Rules by lap</h2>
${sheetTable(raced)}
${notes && `<h2>Good to know</h2>\n${notes}`}</html>
`;
}

function fileNotes({ policy, data, track, trackFiles }: EventPack): string[] {
  const folder = trackFolder(track);
  const gameData = "  Goes over the same path in the game's own folder, on every machine that " +
    "races. Keep a copy of the old file, and restart the game.";
  const addOns = [
    "  Goes in the game's add-ons folder, on every machine that races:",
    "    Linux    ~/.local/share/supertuxkart/addons/tracks/",
    "    Windows  %APPDATA%\\supertuxkart\\addons\\tracks\\",
    "    macOS    ~/Library/Application Support/SuperTuxKart/Addons/tracks/",
  ];
  return [
    RULES_FOLDER + policy.name,
    "  Goes in the rules folder of whoever starts the race:",
    "    Linux    ~/.config/supertuxkart/config-TME/rules/",
    "    Windows  %APPDATA%\\supertuxkart\\config-TME\\rules\\",
    "    macOS    ~/Library/Application Support/SuperTuxKart/config-TME/rules/",
    ...data.keys().flatMap((kind) => [DATA_FOLDER + DATA_FILES[kind], gameData]),
    ...trackFiles.size === 0
      ? []
      : [folder, ...folder.startsWith(DATA_FOLDER) ? [gameData] : addOns],
  ];
}

function commandNotes({ policy, settings }: Briefing, fileName: string): string[] {
  const offline = `Offline, choose ${fileName} under Rules on the track screen.`;
  if (writePolicy(policy).length > ONLINE_LIMIT) return [offline, "It is too long to use online."];
  return [
    offline,
    "Online, get hammer rights with /power, then type this in the lobby before every race:",
    `  ${presetCommand(fileName)}`,
    "or, without the file:",
    `  ${policyCommand(policy)}`,
    "To make it a server's default, put this in its configuration:",
    `  <item-policy value="${writePolicy(policy)}" />`,
    ...settings.globalPowerups ? ["and turn on item-preview there."] : [],
  ];
}

export function installNote(briefing: Briefing, pack: EventPack): string {
  const { name, settings, compounds } = briefing;
  return [
    name,
    "",
    "WHERE THE FILES GO",
    ...fileNotes(pack),
    "",
    "STARTING THE RACE",
    ...commandNotes(briefing, pack.policy.name),
    "",
    "SET THESE IN THE GAME (they are in no file)",
    ...facts(briefing).map(([label, value]) => `  ${label}: ${value}`),
    `  Tyre allocation as text: ${allocationText(settings, compounds.length)}`,
    ...settings.allocationPenalties ? ['  In data/stk_config.xml: alloc-penalties="true"'] : [],
    "",
    `${SHEET_FILE} is for the players. Drop this zip on Pitwall to edit the event.`,
    "",
  ].join("\r\n");
}
