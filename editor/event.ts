// The open documents as an event. Small on purpose, since every page loads it.
import { computed, type ReadonlySignal } from "@preact/signals";
import type { EventSpec } from "../event/event.ts";
import {
  DEFAULT_RACE_SETTINGS,
  type RaceSettings,
  readRaceSettings,
  writeRaceSettings,
} from "../formats/race-settings.ts";
import { type CompoundInfo, listCompounds } from "../formats/tuning/compounds.ts";
import { readTuning } from "../formats/tuning/tuning.ts";
import { attempt, InputError, readOr } from "../lib/problem.ts";
import { changesBetween, type NamedText, type TextChange } from "../lib/text.ts";
import { isEdited } from "./documents.ts";
import type { DocumentKind } from "./kinds.ts";
import { part } from "./workspace.ts";

/** A value that wakes what depends on it only when its JSON changes. */
export function computedData<Value>(compute: () => Value): ReadonlySignal<Value> {
  const json = computed(() => JSON.stringify(compute()));
  return computed(() => JSON.parse(json.value));
}

export const eventOf = part((workspace) => {
  const { documents } = workspace;

  /** Unlike its document, it stays the same through a save. */
  function fileOf(kind: DocumentKind): ReadonlySignal<NamedText | undefined> {
    const file = computed(() => documents[kind].value?.name ?? "");
    const text = computed(() => documents[kind].value?.text);
    return computed(() => text.value ? { file: file.value, text: text.value } : undefined);
  }

  const [settingsFile, sceneFile, overlayFile, tuningFile, oddsFile, policyFile] =
    (["settings", "scene", "overlay", "tuning", "odds", "policy"] as const).map(fileOf);

  const raceSettings = computed((): RaceSettings =>
    settingsFile.value
      ? readOr(() => readRaceSettings(settingsFile.value!.text), DEFAULT_RACE_SETTINGS)
      : DEFAULT_RACE_SETTINGS
  );

  /** For a transaction that also changes another document. */
  function settingsChanges(changed: Partial<RaceSettings>): TextChange[] {
    const [before, text] = [raceSettings.peek(), documents.settings.peek()!.text];
    const after = writeRaceSettings({ ...before, ...changed });
    return after === writeRaceSettings(before) ? [] : changesBetween(text, after);
  }

  function changeSettings(label: string, changed: Partial<RaceSettings>): void {
    workspace.dispatch({ label, changes: { settings: settingsChanges(changed) } });
  }

  /** The ident that the user has confirmed for the shown track, if any. */
  const confirmedIdent = computed((): string | undefined =>
    workspace.contents.value.idents[workspace.track.value.key]
  );

  /** False while there is only the blank one. */
  const hasOverlay = computed(() =>
    !documents.overlay.value!.builtIn || isEdited(documents.overlay.value)
  );

  const spec = computed((): EventSpec => ({
    settings: raceSettings.value,
    ident: confirmedIdent.value,
    scene: sceneFile.value,
    overlay: hasOverlay.value ? overlayFile.value : undefined,
    tuning: tuningFile.value,
    odds: oddsFile.value,
    policy: policyFile.value,
    switches: workspace.installation.value?.switches,
  }));

  const reading = computed(() => {
    const file = tuningFile.value;
    return file && attempt(() => readTuning(file.text, file.file));
  });

  /** Undefined when the event has no tuning file that can be used, and the built-in one applies. */
  const fileTuning = computed(() =>
    reading.value instanceof InputError ? undefined : reading.value
  );

  /** Why the event's file is not used: a `StockTuningError` when it is the stock game's. */
  const tuningError = computed(() =>
    reading.value instanceof InputError ? reading.value : undefined
  );

  /** Every slot of the tuning. */
  const compounds = computedData((): CompoundInfo[] => listCompounds(fileTuning.value));

  return {
    spec,
    raceSettings,
    settingsChanges,
    changeSettings,
    confirmedIdent,
    hasOverlay,
    fileTuning,
    tuningError,
    compounds,
  };
});
