// The open powerup.xml as it is written, for the page that edits it.
import { computed, signal } from "@preact/signals";
import { type Finding, sortFindings } from "../../checks/finding.ts";
import { checkOddsFile } from "../../checks/odds/check-odds.ts";
import { readOddsFile } from "../../formats/odds/read.ts";
import type { FileSource } from "../../lib/files.ts";
import { readOr } from "../../lib/problem.ts";
import { bytesOf } from "../documents.ts";
import { documents, edit, openDocument } from "../event.ts";
import { gameAssets } from "../track-files.ts";

const game = signal<FileSource | null>(null, {
  watched: () => void gameAssets().then((assets) => game.value = assets),
});

export const oddsFile = computed(() => {
  const open = documents.odds.value;
  return open && readOr(() => readOddsFile(open.text, open.name), null);
});

export const oddsFindings = computed((): Finding[] => {
  const open = documents.odds.value;
  return open
    ? sortFindings(readOr(() => checkOddsFile(open.text, open.name, game.value), []))
    : [];
});

export function fixOdds({ rule, fix }: Finding): void {
  const open = documents.odds.peek();
  if (!fix || !open) return;
  // The stock game cannot load a converted file, so it must not be saved over that game's own.
  if (rule === "odds-stock-layout" && open.address) {
    // With the very same bytes it would count as the same document, and keep its address.
    openDocument("odds", { name: open.name, bytes: bytesOf(open).slice() }, `Copy ${open.name}`);
  }
  edit(fix.label, { odds: fix.changes });
}
