// The open documents as an event. Small on purpose, since every page loads it.
import { computed, type ReadonlySignal } from "@preact/signals";
import type { EventSpec } from "../event/event.ts";
import { NORMAL_POLICY, type Policy } from "../formats/policy/policy.ts";
import { readPolicy } from "../formats/policy/read.ts";
import { writePolicy } from "../formats/policy/write.ts";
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
import {
  NEW_SEASON,
  readSeason,
  type Round,
  roundSettings,
  type Season,
  withRoundSettings,
  writeSeason,
} from "../season/season.ts";
import { isEdited } from "./documents.ts";
import type { DocumentKind } from "./kinds.ts";
import { type Changes, part } from "./workspace.ts";

/** A value that wakes what depends on it only when its JSON changes. */
export function computedData<Value>(compute: () => Value): ReadonlySignal<Value> {
  const json = computed(() => JSON.stringify(compute()));
  return computed(() => JSON.parse(json.value));
}

export function policyOr(file: NamedText | undefined): Policy {
  return readOr(() => readPolicy(file?.text ?? ""), NORMAL_POLICY);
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
  const sharedRulesFile = fileOf("sharedRules");

  const seasonText = computed(() => documents.season.value!.text);
  const season = computed(() => readOr(() => readSeason(seasonText.value), NEW_SEASON));

  /** The round that the pages show, if one is open. */
  const openRound = computed((): Round | undefined =>
    season.value.rounds[workspace.contents.value.round ?? -1]
  );

  /** Those of every round, apart from what each has for itself. */
  const sharedSettings = computed((): RaceSettings =>
    settingsFile.value
      ? readOr(() => readRaceSettings(settingsFile.value!.text), DEFAULT_RACE_SETTINGS)
      : DEFAULT_RACE_SETTINGS
  );

  const raceSettings = computedData((): RaceSettings =>
    openRound.value ? roundSettings(sharedSettings.value, openRound.value) : sharedSettings.value
  );

  function seasonChanges(next: Season): TextChange[] {
    const after = writeSeason(next);
    return after === writeSeason(season.peek()) ? [] : changesBetween(seasonText.peek(), after);
  }

  function sharedChanges(changed: Partial<RaceSettings>): TextChange[] {
    const [before, text] = [sharedSettings.peek(), documents.settings.peek()!.text];
    const after = writeRaceSettings({ ...before, ...changed });
    return after === writeRaceSettings(before) ? [] : changesBetween(text, after);
  }

  function openRoundChanges(round: Round): TextChange[] {
    const rounds = season.peek().rounds.map((one) => one === openRound.peek() ? round : one);
    return seasonChanges({ ...season.peek(), rounds });
  }

  /** For a transaction. What the open round has for itself changes there, and the rest for all. */
  function settingsChanges(changed: Partial<RaceSettings>): Changes {
    if (!openRound.peek()) return { settings: sharedChanges(changed) };
    const [round, rest] = withRoundSettings(openRound.peek()!, changed);
    return { settings: sharedChanges(rest), season: openRoundChanges(round) };
  }

  /** Rewrites every allocation that there is: the shared one, and each round's own. */
  function allocationChanges(rewrite: (allocation: readonly number[]) => number[]): Changes {
    const { allocation } = sharedSettings.peek();
    const rounds = season.peek().rounds.map((round) => {
      const own = round.overrides.allocation;
      return own
        ? { ...round, overrides: { ...round.overrides, allocation: rewrite(own) } }
        : round;
    });
    return {
      settings: allocation.length > 0 ? sharedChanges({ allocation: rewrite(allocation) }) : [],
      season: seasonChanges({ ...season.peek(), rounds }),
    };
  }

  function changeSettings(label: string, changed: Partial<RaceSettings>): void {
    workspace.dispatch({ label, changes: settingsChanges(changed) });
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

  /** The event as every round starts from it. */
  const sharedSpec = computed((): EventSpec => ({
    ...spec.value,
    settings: sharedSettings.value,
    policy: sharedRulesFile.value ?? policyFile.value,
  }));

  function followOwnRules(): () => Changes {
    const before = policyFile.peek();
    return () => {
      const [round, now] = [openRound.peek(), policyFile.peek()];
      if (round?.policy === undefined || !sharedRulesFile.peek() || now === before) return {};
      const policy = writePolicy(policyOr(now));
      const isSame = policy === writePolicy(policyOr({ file: "", text: round.policy }));
      return isSame ? {} : { season: openRoundChanges({ ...round, policy }) };
    };
  }

  workspace.followers.push(followOwnRules);

  return {
    season,
    seasonChanges,
    openRound,
    sharedSettings,
    sharedChanges,
    sharedSpec,
    allocationChanges,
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
