// The open powerup.xml as it is written, for the page that edits it.
import { computed, signal } from "@preact/signals";
import { type Finding, sortFindings } from "../../checks/finding.ts";
import { checkOddsFile } from "../../checks/odds/check-odds.ts";
import { builtInOddsText } from "../../formats/odds/built-in.ts";
import { isUsable, readOddsFile } from "../../formats/odds/read.ts";
import type { FileSource } from "../../lib/files.ts";
import { readOr } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { builtInDocument, bytesOf, documentOf, newId } from "../documents.ts";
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

  const builtIn = computed(() => builtInDocument("odds", builtInOddsText()));

  /** What the editor shows: the open file, or the defaults where the mod has none of its own. */
  const editedOdds = computed(() => {
    const open = documents.odds.value;
    const document = !open || (open.address && oddsFile.value?.stockLayout) ? builtIn.value : open;
    const lists = readOr(() => readOddsFile(document.text, document.name).lists, []);
    return { document, lists: lists.filter(isUsable) };
  });

  /** The first change to the defaults makes them the event's file. */
  function changeOdds(label: string, change: (text: string) => TextChange[]): void {
    const { document } = editedOdds.peek();
    const changes = { odds: change(document.text) };
    if (changes.odds.length === 0) return;
    const open = document === builtIn.peek() ? { odds: { ...document, id: newId() } } : undefined;
    workspace.dispatch({ label, open, changes });
  }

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

  return { editedOdds, changeOdds, oddsFile, oddsFindings, fixOdds };
});
