import { rowAttributes } from "../../formats/odds/edit.ts";
import { OUTCOMES } from "../../formats/odds/odds.ts";
import { WEIGHT_LISTS } from "../../formats/odds/read.ts";
import { POWERUPS } from "../../formats/powerups.ts";
import { writeEmptyElement } from "../../formats/xml/edit.ts";

/** A row that gives one cake and one zipper with these weights. */
export function row(cake, zipper) {
  const weights = OUTCOMES.map((_, at) => ({ 1: cake, 3: zipper })[at] ?? 0);
  return writeEmptyElement("weight", rowAttributes(weights));
}

export function table(karts, ...rows) {
  return `<weights num-karts="${karts}">\n${rows.join("\n")}\n</weights>`;
}

const RACE = [table(2, row(10, 1), row(1, 10)), table(6, row(21, 1), row(1, 30))];

export function oddsFile(race = RACE) {
  const lists = Object.keys(WEIGHT_LISTS).map((name, at) =>
    `<${name}>\n${at === 0 ? race.join("\n") : table(1, row(7, 7))}\n</${name}>`
  );
  const items = POWERUPS.map((name) => `<item name="${name}" icon="icon.png"/>`);
  const goodness = writeEmptyElement("race-goodness", rowAttributes([...OUTCOMES.keys()]));
  return ["<powerup>", ...items, ...lists, goodness, "</powerup>\n"].join("\n");
}
