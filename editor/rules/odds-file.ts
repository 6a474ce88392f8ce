// The open powerup.xml as it is written, for the page that edits it.
import { computed, signal } from "@preact/signals";
import { type Finding, sortFindings } from "../../checks/finding.ts";
import { checkOddsFile } from "../../checks/odds/check-odds.ts";
import { readOddsFile } from "../../formats/odds/read.ts";
import type { FileSource } from "../../lib/files.ts";
import { readOr } from "../../lib/problem.ts";
import { bytesOf, documentOf } from "../documents.ts";
import { part } from "../workspace.ts";

export const oddsOf = part((workspace) => {
  const { documents } = workspace;
  const game = signal<FileSource | null>(null);
  void workspace.files?.assets().then((assets) => game.value = assets);

  const oddsFile = computed(() => {
    const open = documents.odds.value;
    return open && readOr(() => readOddsFile(open.text, open.name), null);
  });

  const oddsFindings = computed((): Finding[] => {
    const open = documents.odds.value;
    return open
      ? sortFindings(readOr(() => checkOddsFile(open.text, open.name, game.value), []))
      : [];
  });

  function fixOdds({ rule, fix }: Finding): void {
    const open = documents.odds.peek();
    if (!fix || !open) return;
    // The stock game cannot load a converted file, so it must not be saved over that game's own.
    const copy = rule === "odds-stock-layout" && open.address &&
      { odds: documentOf("odds", { name: open.name, bytes: bytesOf(open) }) };
    workspace.dispatch({
      label: fix.label,
      open: copy || undefined,
      changes: { odds: fix.changes },
    });
  }

  return { oddsFile, oddsFindings, fixOdds };
});
