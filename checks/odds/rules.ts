import type { XmlElement } from "../../formats/xml/tree.ts";
import type { Fix, Rule } from "../finding.ts";

export const ODDS_RULES = {
  "odds-stock-layout": {
    severity: "error",
    finds: "The file is for SuperTuxKart 1.x",
    game: "The mod stops at start-up.",
  },
  "odds-unknown-item": {
    severity: "error",
    finds: "An item's name is not one of the 13 powerups",
    game: "The game stops at start-up.",
  },
  "odds-missing-part": {
    severity: "error",
    finds: "A weight list or the goodness row is missing",
    game: "The game stops at start-up.",
  },
  "odds-row-length": {
    severity: "error",
    finds: "A row does not have exactly 39 numbers between spaces",
    game: "The game stops at start-up.",
  },
  "odds-not-a-number": {
    severity: "error",
    finds: "A weight is not an integer",
    game: "The game reads another value without a word.",
  },
  "odds-shifted-columns": {
    severity: "error",
    finds: "A row has 39 numbers, but not 13 in each attribute",
    game: "The game silently gives the weights to other items.",
  },
  "odds-goodness-range": {
    severity: "error",
    finds: "A goodness value is below 0 or above 38",
    game: "The game stops at start-up, or at 39 corrupts its memory.",
  },
  "odds-goodness-repeat": {
    severity: "error",
    finds: "A goodness value is used twice",
    game: "The game corrupts its memory, or gives the wrong items.",
  },
  "odds-missing-model": {
    severity: "error",
    finds: "An item's model is not among the game's files",
    game: "The game stops at start-up.",
  },
  "odds-missing-item": {
    severity: "error",
    finds: "A powerup that boxes give has no item element",
    game: "It has no icon or model, and the game is likely to crash.",
  },
  "odds-empty-table": {
    severity: "error",
    finds: "A list has no table, or a table has no row or no kart count",
    game: "What the game does is undefined.",
  },
  "odds-uneven-tables": {
    severity: "error",
    finds: "The tables of one list have different numbers of rows",
    game: "When it blends them, the game drops rows or corrupts its memory.",
  },
  "odds-row-weights": {
    severity: "error",
    finds: "A row adds up to 0, or has a negative weight",
    game: "The odds are wrong or undefined.",
  },
  "odds-unlisted-item": {
    severity: "warning",
    finds: "A powerup that boxes never give has no item element",
    game: "A policy that gives it is likely to crash the game.",
  },
  "odds-large-weight": {
    severity: "warning",
    finds: "A weight is over 65535",
    game: "Servers send weights as 16 bits, so players get other odds.",
  },
  "odds-tiny-share": {
    severity: "warning",
    finds: "An outcome's chance is under 1 in 16384",
    game: "It may never be drawn.",
  },
} as const satisfies Record<string, Rule>;

/** A finding before it is given its file, line and outcome. */
export interface BareOddsFinding {
  rule: keyof typeof ODDS_RULES;
  element: XmlElement;
  detail: string;
  fix?: Fix;
}
