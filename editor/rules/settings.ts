import { computed } from "@preact/signals";
import {
  DEFAULT_RACE_SETTINGS,
  type RaceSettings,
  readRaceSettings,
  SETTINGS_FILE,
  writeRaceSettings,
} from "../../formats/race-settings.ts";
import { readOr } from "../../lib/problem.ts";
import { changesBetween, type TextChange } from "../../lib/text.ts";
import { adoptBuiltIn, documents, edit } from "../event.ts";

const settingsText = computed(() => documents.settings.value?.text);

export const raceSettings = computed((): RaceSettings => {
  const text = settingsText.value;
  return text ? readOr(() => readRaceSettings(text), DEFAULT_RACE_SETTINGS) : DEFAULT_RACE_SETTINGS;
});

/** The changes to pass to `edit`, for a step that also changes another document. */
export function settingsChanges(changed: Partial<RaceSettings>): TextChange[] {
  if (!documents.settings.peek()) {
    adoptBuiltIn("settings", SETTINGS_FILE, writeRaceSettings(DEFAULT_RACE_SETTINGS));
  }
  const text = writeRaceSettings({ ...raceSettings.peek(), ...changed });
  return changesBetween(settingsText.peek()!, text);
}

export function changeSettings(label: string, changed: Partial<RaceSettings>): void {
  edit(label, { settings: settingsChanges(changed) });
}
