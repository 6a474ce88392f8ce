// A whole powerup.xml with the mod's default figures, for changing the odds without the mod's file.
import { type Powerup, POWERUPS } from "../powerups.ts";
import { writeEmptyElement } from "../xml/edit.ts";
import { goodnessLine, tableLines } from "./edit.ts";
import { BUILT_IN_FIGURES, BUILT_IN_ODDS, weightRow as row } from "./odds.ts";
import type { ListName } from "./read.ts";

type Values = Record<string, string | number>;

function thrown(model: string, updown: number, more: Values = {}): Values {
  return {
    "model": `${model}.spm`,
    "min-height": 0.2,
    "max-height": 1,
    "force-updown": updown,
    ...more,
  };
}

function miniWishIcons(): Values {
  const icons = ["zipper", "cake", "gum"].flatMap((wish, at) =>
    [["", ""], ["_w", "wide-"]].flatMap(([suffix, wide]) => [
      [`icon_cycle${at + 1}${suffix}`, `mini_${wide}${wish}-on.png`],
      [`icon_selected${at + 1}${suffix}`, `mini_${wide}${wish}-selected.png`],
    ])
  );
  return { icon: "mini_all-on.png", ...Object.fromEntries(icons) };
}

/** What the game needs besides the figures that the simulation goes by, and a `NAME-icon.png`. */
const ITEMS: Partial<Record<Powerup, Values>> = {
  "cake": thrown("cake", 25),
  "bowling": thrown("bowling", 1, { "force-to-target": 40, "max-distance": 25 }),
  "zipper": { icon: "zipper_collect.png" },
  "plunger": thrown("plunger", 35, { "force-to-target": 15, "max-distance": 25 }),
  "switch": { icon: "swap-icon.png" },
  "rubber-ball": {
    "icon": "rubber_ball-icon.png",
    "model": "rubber_ball.spm",
    "speed": 45,
    "min-height": 0,
    "fast-ping-distance": 110,
    "early-target-factor": 1,
    "target-distance": 15,
    "target-max-angle": 90,
    "min-interpolation-distance": 5,
    "max-height-difference": 10,
  },
  "parachute": { model: "parachute.spm" },
  "nitro-hack": { icon: "sudo_nitro.png" },
  "mini-wish": miniWishIcons(),
  "anchor": { model: "anchor.spm" },
};

const ROWS: Record<ListName, readonly (readonly number[])[]> = {
  "race-weight-list": BUILT_IN_ODDS.tables[0].rows,
  "ftl-weight-list": BUILT_IN_ODDS.leaderTables[0].rows,
  "battle-weight-list": [row([10, 30, 60, 0, 0, 10, 30], { bowling: 5 })],
  "soccer-weight-list": [row([0, 30, 60, 0, 0, 10, 30], { bowling: 5 })],
  "tutorial-weight-list": [row([], { bowling: 100 })],
};

export function builtInOddsText(): string {
  const figures: Partial<Record<Powerup, Values>> = BUILT_IN_FIGURES;
  const items = POWERUPS.map((name) => {
    const values = Object.entries({
      name,
      icon: `${name}-icon.png`,
      ...ITEMS[name],
      ...figures[name],
    });
    return writeEmptyElement(
      "item",
      Object.fromEntries(values.map(([key, value]) => [key, `${value}`])),
    );
  });
  const lists = Object.entries(ROWS).flatMap(([name, rows]) => [
    `<${name}>`,
    ...tableLines({ karts: 1, rows }).map((line) => `  ${line}`),
    `</${name}>`,
  ]);
  const lines = [...items, ...lists, goodnessLine()].map((line) => `  ${line}\n`);
  return `<?xml version="1.0"?>\n<powerup>\n${lines.join("")}</powerup>\n`;
}
