import { capitalize } from "../../lib/words.ts";
import { DIFFICULTY_LABELS } from "../race-settings.ts";
import type { Difficulty, Layer, Tuning } from "./tuning.ts";

/** A layer in the words of the game's menus: `Light class`, `Expert`, `Handicap 2.5%`. */
export function layerLabel(tuning: Tuning, { name, element }: Layer): string {
  if (element === tuning.base.element) return "Base";
  if (element === tuning.classes.get(name)?.element) return `${capitalize(name)} class`;
  if (element === tuning.handicaps.get(name)?.element) {
    return name === "normal" ? "No handicap" : `${capitalize(name.replace("-", " "))}%`;
  }
  return Object.hasOwn(DIFFICULTY_LABELS, name) ? DIFFICULTY_LABELS[name as Difficulty] : name;
}
