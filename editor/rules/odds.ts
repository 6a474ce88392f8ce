import { computed } from "@preact/signals";
import { BUILT_IN_ODDS, type Odds } from "../../formats/odds/odds.ts";
import { readOdds } from "../../formats/odds/read.ts";
import { readOr } from "../../lib/problem.ts";
import { documents } from "../event.ts";

/** The open powerup.xml's odds, or the mod's defaults when there is none that the mod can use. */
export const odds = computed((): Odds => {
  const open = documents.odds.value;
  return open ? readOr(() => readOdds(open.text, open.name), BUILT_IN_ODDS) : BUILT_IN_ODDS;
});
