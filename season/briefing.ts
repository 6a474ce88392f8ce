// What a league posts before a race: as a page that stands alone and prints, and as text for a chat.
import type { ResolvedEvent } from "../event/event.ts";
import { describeLaps, describeSection } from "../formats/policy/describe.ts";
import type { Policy } from "../formats/policy/policy.ts";
import { hasRule } from "../formats/policy/vocabulary.ts";
import {
  allocatedSets,
  DIFFICULTY_LABELS,
  FUEL_MODES,
  RACE_MODES,
} from "../formats/race-settings.ts";
import { FUEL_COMPOUND, isPitItem } from "../formats/track/items.ts";
import {
  compoundColour,
  compoundLabel,
  compoundWithId,
  isCheat,
} from "../formats/tuning/compounds.ts";
import { type KartStats, kartStats } from "../formats/tuning/kart-stats.ts";
import { escapeXml } from "../formats/xml/values.ts";
import { formatDecimal } from "../lib/numbers.ts";
import { alternativesInWords, counted, listInWords } from "../lib/words.ts";
import { mapOutline, mapPoint } from "../sim/track/map-outline.ts";
import { chatSafe } from "./exports.ts";
import { PIT_SPEED_ADVICE } from "./server-files.ts";

export const BRIEFING_FILE = "rules-sheet.html";

const PUMP_COLOUR = "#a56be8";

type Rows = [label: string, text: string][];

interface Chapter {
  title: string;
  rows: Rows;
  notes?: string[];
}

/** One race in words, as plain data that can come from a worker. */
export interface RaceBriefing {
  title: string;
  /** SVG, or empty for a track without a driveline. */
  map: string;
  facts: Rows;
  chapters: Chapter[];
  /** The names that `/tyre` takes. */
  tyres: string[];
}

export interface Briefing {
  name: string;
  races: readonly RaceBriefing[];
  /** Paths in the players' pack. */
  files: readonly string[];
}

function mapOf(
  { course: { driveline }, items, settings }: ResolvedEvent,
  { compounds }: KartStats,
): string {
  if (!driveline) return "";
  const { box, unit, road, lane, line, arrow } = mapOutline(driveline);
  const path = (d: string, fill: string, stroke: string, width: number): string =>
    `<path d="${d}" fill="${fill}" stroke="${stroke}" stroke-width="${
      formatDecimal(width * unit, 2)
    }"/>`;
  const pits = items.filter(isPitItem).flatMap(({ compound, position }) => {
    const isPump = compound === FUEL_COMPOUND;
    if (compound < 1 || compound > FUEL_COMPOUND || (isPump && settings.fuelMode === "off")) {
      return [];
    }
    const tyre = compoundWithId(compounds, compound);
    return `<g transform="translate(${mapPoint(position)}) scale(${formatDecimal(unit, 2)})">` +
      `<circle r="2" fill="${isPump ? PUMP_COLOUR : compoundColour(tyre)}"/>` +
      `<text y=".9">${isPump ? "F" : escapeXml(tyre.shortName)}</text></g>`;
  });
  return [
    `<svg viewBox="${box}" role="img" aria-label="The track, with its pits and direction">`,
    path(road, "#c3c9d2", "#c3c9d2", 1.2),
    path(lane, "#2f7fd6", "#2f7fd6", 0.6),
    path(line, "none", "#d92b2b", 1.2),
    path(arrow, "none", "#d92b2b", 1),
    ...pits,
    "</svg>",
  ].join("\n");
}

function stopTimes({ items }: ResolvedEvent, compound: number): string {
  const pits = items.filter((item) => isPitItem(item) && item.compound === compound);
  const seconds = [...new Set(pits.map(({ stopTime }) => Math.max(0, stopTime)))].sort((a, b) =>
    a - b
  );
  return seconds.length > 0 ? `${alternativesInWords(seconds.map(String))} s` : "";
}

function tyreChapter(event: ResolvedEvent, stats: KartStats): Chapter {
  const { settings, policy } = event;
  const allotted = allocatedSets(settings, stats.compounds);
  const tyres = allotted.map(({ compound, sets }): Rows[number] => {
    const stop = stopTimes(event, compound.id);
    const count = sets < 0 ? "Unlimited sets" : counted(sets, "set");
    const text = sets === 0 && isCheat(compound)
      ? "Banned."
      : `${count}. ${stop ? `A stop takes ${stop}.` : "No changer."}`;
    return [`${compoundLabel(compound)} (${compound.shortName})`, text];
  });
  const handicaps = Object.entries(settings.handicaps ?? {}).filter(([, level]) => level > 0)
    .map(([kartClass, level]) => `/handicap ${level} for a ${kartClass} kart`);
  const pump = stopTimes(event, FUEL_COMPOUND);
  const { capacity, stopRate } = stats.fuel;
  const fuel = pump
    ? `A stop takes ${pump}, and ${formatDecimal(capacity * stopRate, 1)} s more for a whole tank.`
    : "No pump.";
  return {
    title: "Tyres and stops",
    rows: [...tyres, ...settings.fuelMode === "off" ? [] : [["Fuel (F)", fuel] as Rows[number]]],
    notes: [
      allotted.some(({ sets }) => sets > 0) && "The set that you start on counts.",
      settings.wildcards > 0 &&
      `You have ${counted(settings.wildcards, "wildcard")}, good for a set of any compound.`,
      handicaps.length > 0 && `In the lobby, type ${listInWords(handicaps)}.`,
      policy.sections.some((section) => hasRule(section, "pitTime")) &&
      "Where the rules give a stop time, that one counts.",
    ].filter((note) => note !== false),
  };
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

export function raceBriefing(event: ResolvedEvent, title: string): RaceBriefing {
  const { track, course, policy, settings, tuning } = event;
  const stats = kartStats(tuning, { difficulty: settings.difficulty });
  const fuel = FUEL_MODES[settings.fuelMode];
  const length = course.driveline
    ? `, each ${formatDecimal(course.driveline.mainLoopLength, 0)} m`
    : "";
  const phases = policy.sections.flatMap((section, at): Rows =>
    section.startLap < settings.laps
      ? [[describeLaps(policy, at, settings.laps), describeSection(section)]]
      : []
  );
  return {
    title,
    map: mapOf(event, stats),
    facts: [
      ["Track", track.info.name + (settings.reverse ? ", in reverse" : "")],
      ["Laps", `${settings.laps}${length}`],
      ["Mode", RACE_MODES[settings.mode]],
      ["Difficulty", DIFFICULTY_LABELS[settings.difficulty]],
      ["Fuel", `${fuel.label}. ${fuel.help}`],
      ["Global powerups", settings.globalPowerups ? "On. Each box shows what is in it." : "Off"],
    ],
    chapters: [
      { title: "Rules by lap", rows: phases, notes: reminders(policy) },
      tyreChapter(event, stats),
    ],
    tyres: allocatedSets(settings, stats.compounds).filter(({ sets }) => sets !== 0).map((
      { compound },
    ) => compound.name),
  };
}

function closingChapters({ races, files }: Briefing): Chapter[] {
  const tyres = [...new Set(races.flatMap(({ tyres }) => tyres))];
  const install = files.length > 0
    ? `From the players' pack, whose README.txt says where each goes: ${
      files.join(", ")
    }. The game does not notice if yours differ.`
    : "Nothing. The server sends the rules.";
  return [{
    title: "Before you join",
    rows: [["Install", install], ["Pit speed", PIT_SPEED_ADVICE]],
  }, {
    title: "What to type in the lobby",
    rows: [
      ["/tyre NAME", `Your starting tyre: ${alternativesInWords(tyres)}. Letter case counts.`],
      ["/itempolicy", "Shows the rules that the server has."],
      ["/start", "Says that you are ready."],
    ],
  }];
}

const STYLE = `
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 11pt/1.45 system-ui, sans-serif; color: #111; background: #fff }
h1 { margin: 0 0 .6em; padding-bottom: .2em; border-bottom: 3px solid }
h2, h3 { margin: 1.3em 0 .3em; break-after: avoid }
h3 { font-size: 1.1em }
header { display: flex; flex-wrap: wrap; gap: 1.5em; align-items: center; break-inside: avoid }
header > * { flex: 1 1 17em }
svg { max-width: 22em; stroke-linejoin: round; print-color-adjust: exact }
circle { stroke: #111; stroke-width: .25 }
text { font: bold 2.5px sans-serif; text-anchor: middle; fill: #fff; stroke: #111; stroke-width: .5; paint-order: stroke }
table { width: 100%; border-collapse: collapse }
tr { break-inside: avoid }
th, td { padding: .3em 0; border-top: 1px solid #bbb; text-align: left; vertical-align: top; overflow-wrap: anywhere }
th { width: 9.5em }
p { margin: .4em 0; color: #444 }
@page { margin: 16mm }
@media print { body { margin: 0; max-width: none } section + section { break-before: page } }
`;

function table(rows: Rows): string {
  const lines = rows.map(([head, text]) =>
    `<tr><th>${escapeXml(head)}</th><td>${escapeXml(text)}</td></tr>\n`
  );
  return `<table>\n${lines.join("")}</table>`;
}

function chapterHtml({ title, rows, notes = [] }: Chapter): string {
  return [
    `<h3>${escapeXml(title)}</h3>`,
    table(rows),
    ...notes.map((note) => `<p>${escapeXml(note)}</p>`),
  ].join("\n");
}

export function briefingPage(briefing: Briefing): string {
  const races = briefing.races.flatMap(({ title, map, facts, chapters }) => [
    "<section>",
    `<h2>${escapeXml(title)}</h2>`,
    `<header>\n${map}\n${table(facts)}\n</header>`,
    ...chapters.map(chapterHtml),
    "</section>",
  ]);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeXml(briefing.name)}</title>
<style>${STYLE}</style>
<h1>${escapeXml(briefing.name)}</h1>
${[...races, ...closingChapters(briefing).map(chapterHtml)].join("\n")}
</html>
`;
}

/** In a code block, in which a chat takes nothing for markup. */
export function briefingText(briefing: Briefing): string {
  const chapters = [
    ...briefing.races.flatMap((
      { title, facts, chapters },
    ): Chapter[] => [{ title, rows: facts }, ...chapters]),
    ...closingChapters(briefing),
  ];
  const lines = chapters.flatMap(({ title, rows, notes = [] }) => [
    "",
    title,
    ...[...rows.map((row) => row.join(": ")), ...notes].map((line) => `  ${line}`),
  ]);
  return ["```", ...[briefing.name, ...lines].map(chatSafe), "```", ""].join("\n");
}
