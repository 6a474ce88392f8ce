// Standings and results to post: as a page, as text for a chat and as CSV. Names stay text in each.
import type { Stint } from "../formats/server/race-record.ts";
import type { CompoundInfo } from "../formats/tuning/compounds.ts";
import { escapeXml } from "../formats/xml/values.ts";
import { type CsvCell, writeCsv } from "../lib/csv.ts";
import { sumOf } from "../lib/maths.ts";
import { formatDecimal, formatTime } from "../lib/numbers.ts";
import { capitalize } from "../lib/words.ts";
import {
  classifier,
  describePenalty,
  placeText,
  type Placing,
  timeText,
} from "./classification.ts";
import { MOST_ROUNDS, type Season } from "./season.ts";
import { type Score, type Standing, type Standings, standingsOf } from "./standings.ts";

export interface Table {
  title: string;
  head: string[];
  rows: (string | number)[][];
  /** The columns that hold words, which are set to the left. */
  wordColumns: number[];
  notes: string[];
}

/** "S 8, M 12" */
export function stintsText(stints: readonly Stint[], compounds: readonly CompoundInfo[]): string {
  return stints.map(({ compound, laps }) =>
    `${compounds[compound - 1]?.shortName ?? `#${compound}`} ${laps}`
  ).join(", ");
}

function scoreCell(score: Score | undefined): string | number {
  if (!score) return "";
  const [first] = score.placings;
  const cell = first.place === null ? placeText(first) : score.points;
  return score.dropped ? `(${cell})` : cell;
}

/** A server's whole history has too many races for a column each. */
function raceColumns({ races }: Standings): Standings["races"] {
  return races.length > MOST_ROUNDS ? [] : races;
}

function standingsTable(title: string, rows: Standing[], standings: Standings): Table {
  const races = raceColumns(standings);
  const hasTeams = rows.some(({ team }) => team !== undefined);
  const hasDeductions = rows.some(({ deducted }) => deducted > 0);
  const hasDropped = rows.some(({ scores }) => scores.values().some(({ dropped }) => dropped));
  return {
    title,
    head: [
      ...["Place", "Name", ...hasTeams ? ["Team"] : [], "Points"],
      ...races.map(({ label }) => label),
      ...hasDeductions ? ["Penalty"] : [],
    ],
    rows: rows.map(({ place, name, team = "", points, scores, deducted }) => [
      ...[place, name, ...hasTeams ? [team] : [], points],
      ...races.map((_, at) => scoreCell(scores.get(at))),
      ...hasDeductions ? [deducted > 0 ? -deducted : ""] : [],
    ]),
    wordColumns: hasTeams ? [1, 2] : [1],
    notes: hasDropped ? ["Scores in brackets are dropped."] : [],
  };
}

/** The drivers', then the teams' and each kart class's, where there are any. */
export function standingsTables(standings: Standings): Table[] {
  const { drivers, teams, classes } = standings;
  return [
    standingsTable("Drivers", drivers, standings),
    ...teams.length > 0 ? [standingsTable("Teams", teams, standings)] : [],
    ...classes.map(({ name, drivers }) =>
      standingsTable(`${capitalize(name)} class`, drivers, standings)
    ),
  ];
}

export function resultTable(
  title: string,
  placings: readonly Placing[],
  compounds: readonly CompoundInfo[],
): Table {
  return {
    title,
    head: ["Place", "Name", "Time", "Best lap", "Stints", "Points"],
    rows: placings.map((placing) => [
      placeText(placing),
      placing.driver,
      timeText(placing, placings[0]),
      placing.result.bestLap === undefined ? "" : formatTime(placing.result.bestLap),
      stintsText(placing.result.stints, compounds),
      placing.points - placing.deducted,
    ]),
    wordColumns: [1, 4],
    notes: placings.flatMap(({ driver, penalties }) =>
      penalties.map((penalty) => `${driver}. ${describePenalty(penalty)}`)
    ),
  };
}

function cellText(cell: string | number): string {
  return typeof cell === "number" ? formatDecimal(cell) : cell;
}

const PAGE_STYLE = `
:root { color-scheme: light dark }
body { max-width: 56em; margin: 2em auto; padding: 0 1em; font: 12pt/1.45 system-ui, sans-serif }
h1 { padding-bottom: .2em; border-bottom: 3px solid }
section { overflow-x: auto; break-inside: avoid }
h2 { margin: 1.4em 0 .3em; font-size: 1.15em }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3em .6em; border-bottom: 1px solid #8886; text-align: right }
th:first-child { width: 3em }
.words { text-align: left; unicode-bidi: isolate }
p { margin: .4em 0; font-size: .9em }
`;

function pageSection({ title, head, rows, wordColumns, notes }: Table): string {
  const line = (tag: string, cells: Table["rows"][number]): string =>
    cells.map((cell, at) =>
      `<${tag}${wordColumns.includes(at) ? ' class="words"' : ""}>${
        escapeXml(cellText(cell))
      }</${tag}>`
    ).join("");
  return [
    `<section>\n<h2>${escapeXml(title)}</h2>\n<table>\n<tr>${line("th", head)}</tr>`,
    ...rows.map((row) => `<tr>${line("td", row)}</tr>`),
    "</table>",
    ...notes.map((note) => `<p>${escapeXml(note)}</p>`),
    "</section>",
  ].join("\n");
}

/** One file that needs no other: the standings, then every race that counts. */
export function standingsPage(season: Season, compounds: readonly CompoundInfo[]): string {
  const standings = standingsOf(season);
  const classify = classifier(season);
  const races = standings.races.map(({ title, race }) =>
    resultTable(title, classify(race), compounds)
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeXml(season.name)}</title>
<style>${PAGE_STYLE}</style>
<h1>${escapeXml(season.name)}</h1>
${[...standingsTables(standings), ...races].map(pageSection).join("\n")}
</html>
`;
}

/** A backtick would end the code block, and some chats notify for a mention even inside one. */
export function chatSafe(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_C}\u2028\u2029]/gu, " ").replaceAll("`", "ˋ")
    .replaceAll("@", "＠");
}

/** Aligned columns in a code block, in which a chat takes nothing for markup. */
export function chatText(heading: string, tables: readonly Table[]): string {
  const blocks = tables.map(({ title, head, rows, wordColumns, notes }) => {
    const cells = [head, ...rows].map((row) => row.map((cell) => chatSafe(cellText(cell))));
    const widths = head.map((_, at) =>
      cells.reduce((most, row) => Math.max(most, row[at].length), 0)
    );
    const lines = cells.map((row) =>
      row.map((cell, at) => cell[wordColumns.includes(at) ? "padEnd" : "padStart"](widths[at]))
        .join("  ").trimEnd()
    );
    return [chatSafe(title), ...lines, ...notes.map(chatSafe)].join("\n");
  });
  return `\`\`\`\n${[chatSafe(heading), ...blocks].join("\n\n")}\n\`\`\`\n`;
}

/** One sheet for all the tables, with a first column that says which a row is from. */
export function standingsCsv(standings: Standings): string {
  const { drivers, teams, classes } = standings;
  const races = raceColumns(standings);
  const rowsOf = (title: string, rows: readonly Standing[]): CsvCell[][] =>
    rows.map(({ place, name, team, points, wins, deducted, scores }) => [
      ...[title, place, name, team, points, wins, deducted],
      sumOf([...scores.values()], (score) => score.dropped ? score.points : 0),
      ...races.map((_, at) => scores.get(at)?.points),
    ]);
  return writeCsv([
    ["Table", "Place", "Name", "Team", "Points", "Wins", "Deducted", "Dropped"]
      .concat(races.map(({ title }) => title)),
    ...rowsOf("Drivers", drivers),
    ...rowsOf("Teams", teams),
    ...classes.flatMap(({ name, drivers }) => rowsOf(`${capitalize(name)} class`, drivers)),
  ]);
}
