// The switches in stk_config.xml that turn the mod's own rules off.
import { lineFinder, type NamedText } from "../lib/text.ts";
import { flagOf } from "./track/attributes.ts";
import { type Generation, isOlder } from "./tuning/generations.ts";
import { readXmlRoot } from "./xml/scan.ts";
import { firstChild } from "./xml/tree.ts";

export const CONFIG_FILE = "stk_config.xml";

export interface GameSwitches {
  file: string;
  line: number;
  /** Without the element, both are off. */
  hasElement: boolean;
  changers: boolean;
  /** Fuel is burnt only where tyres wear. */
  wear: boolean;
}

/** Undefined for a game of 2025, which has no such switches. */
export function readSwitches(
  { file, text }: NamedText,
  generation: Generation,
): GameSwitches | undefined {
  if (isOlder(generation, "2026-01")) return undefined;
  const root = readXmlRoot(text, file, "config");
  const rules = firstChild(root, "tme-rules");
  return {
    file,
    line: lineFinder(text)((rules ?? root).start),
    hasElement: rules !== undefined,
    changers: flagOf(rules, "enable-tyre-changers") ?? false,
    wear: flagOf(rules, "enable-tyre-degradation") ?? false,
  };
}
