// Writes docs/checks.md from the rule tables.
import type { Rule } from "./finding.ts";
import { ODDS_RULES } from "./odds/rules.ts";
import { POLICY_RULES } from "./policy/rules.ts";
import { SERVER_RULES } from "./server/rules.ts";
import { TRACK_RULES } from "./track/rules.ts";
import { TUNING_RULES } from "./tuning/rules.ts";
import { XML_RULES } from "./xml-rules.ts";

export const RULE_TABLES: Readonly<Record<string, Readonly<Record<string, Rule>>>> = {
  "XML, in any file": XML_RULES,
  "Tracks, scenes and the overlay database": TRACK_RULES,
  "Tuning (kart_characteristics.xml)": TUNING_RULES,
  "Item policies": POLICY_RULES,
  "Box odds (powerup.xml)": ODDS_RULES,
  "A server's config": SERVER_RULES,
};

const INTRODUCTION = `<!-- deno-fmt-ignore-file -->

# Checks

Each page runs its checks as you edit, and \`pitwall check PATH\` runs the same ones. This page is generated from the rule tables in \`checks/\` by \`deno task docs\`.

| Level | Meaning |
| --- | --- |
| error | The game stops, or silently does something other than what is written. \`check\` exits with 1. |
| warning | The game does what is written, which is probably not what you want. |
| note | Worth knowing. |

A track is checked against the open tuning, policy and race settings, with a grid of 20, and in both directions if it allows reverse. A scene or an overlay database alone gets the checks that need no meshes, and the report says which were left out.

That laps count is proved by following which checks are on, along every branch and in five lanes across the road. Where the driveline meets a wall, leaves the road's height or leaps, a simulated driver also tries two laps. Each gap in the main road is tried by every class, in several styles and from up to 400 m back; a player with nitro or a zipper may do better. Things that move are taken to get out of the way. [Accuracy](accuracy.md#checks-against-the-stock-game) compares the result with the game.

The checks of reach and of check lines for pits follow the shortest way over the ground from the road to a pit item and back, as a player would drive it. They do not look for ways that need a jump. The drive-through proof on the Track page drives the real thing.`;

/** Markdown would take `<tag>` for HTML and `*` for emphasis, except between backticks. */
function cell(text: string): string {
  return text.replace(/\.$/, "").split("`")
    .map((part, at) => at % 2 === 0 ? part.replace(/[<*]/g, "\\$&") : part)
    .join("`").replaceAll("|", "\\|");
}

function section([title, rules]: [string, Readonly<Record<string, Rule>>]): string {
  const rows = Object.entries(rules).map(([name, { severity, finds, game }]) =>
    `| \`${name}\` | ${severity} | ${cell(finds)} | ${cell(game)} |`
  );
  const header = ["| Rule | Level | Finds | In the game |", "| --- | --- | --- | --- |"];
  return [`## ${title}`, "", ...header, ...rows].join("\n");
}

export function checksManual(): string {
  return [INTRODUCTION, ...Object.entries(RULE_TABLES).map(section)].join("\n\n");
}
