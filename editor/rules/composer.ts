// What the rules page does to the open policy.
import { batch, computed, signal } from "@preact/signals";
import type { Policy, Section } from "../../formats/policy/policy.ts";
import type { Preset } from "../../formats/policy/presets.ts";
import * as timeline from "../../formats/policy/timeline-edits.ts";
import { LIMITS } from "../../lib/limits.ts";
import { clamp } from "../../lib/maths.ts";
import { eventOf } from "../event.ts";
import { part } from "../workspace.ts";
import { policyOf } from "./policy.ts";

/** A race that has to grow for a new section grows to a round number of laps. */
const ROUND_LAPS = 5;

export const composerOf = part((workspace) => {
  const { raceSettings, settingsChanges } = eventOf(workspace);
  const { policy, policyChanges } = policyOf(workspace);
  const chosenSection = signal(0);

  const selectedIndex = computed(() =>
    Math.min(chosenSection.value, policy.value.sections.length - 1)
  );

  const selectedSection = computed(() => policy.value.sections[selectedIndex.value]);

  function selectSection(index: number): void {
    chosenSection.value = index;
  }

  function changeSection(label: string, section: Section): void {
    const next = timeline.withSection(policy.peek(), selectedIndex.peek(), section);
    workspace.dispatch({ label, changes: { policy: policyChanges(next) } });
  }

  /** Makes the race longer, to `wantedLaps`, where it would otherwise end before that. */
  function rearrange(label: string, next: Policy, selected: number, wantedLaps = 0): void {
    if (next.sections.at(-1)!.startLap >= LIMITS.laps && wantedLaps > 0) {
      return workspace.notify(`A race has at most ${LIMITS.laps} laps.`, "error");
    }
    const laps = Math.min(wantedLaps, LIMITS.laps);
    const grows = laps > raceSettings.peek().laps;
    batch(() => {
      workspace.dispatch({
        label,
        changes: { policy: policyChanges(next), ...grows && settingsChanges({ laps }) },
      });
      selectSection(selected);
    });
    if (grows) workspace.notify(`The race is now ${laps} laps long, to make room.`);
  }

  /** The laps that a race needs for a section to start after `lap` of them. */
  function lapsToReach(lap: number): number {
    const { laps } = raceSettings.peek();
    return lap < laps ? laps : (Math.floor((lap + 1) / ROUND_LAPS) + 1) * ROUND_LAPS;
  }

  function splitSection(lap: number): void {
    const next = timeline.splitAt(policy.peek(), lap);
    const index = next.sections.findIndex(({ startLap }) => startLap === lap);
    rearrange(`Split at lap ${lap + 1}`, next, index, lapsToReach(lap));
  }

  /** A section of normal racing over the second half of the last one. */
  function addSection(): void {
    const current = policy.peek();
    const last = current.sections.length - 1;
    const length = timeline.sectionLength(current, last, raceSettings.peek().laps);
    const lap = current.sections[last].startLap + Math.ceil(length / 2);
    rearrange("Add a section", timeline.appendSection(current, lap), last + 1, lapsToReach(lap));
  }

  function duplicateSelected(): void {
    const [current, index, { laps }] = [policy.peek(), selectedIndex.peek(), raceSettings.peek()];
    const next = timeline.duplicateSection(current, index, laps);
    const longer = laps + timeline.sectionLength(current, index, laps);
    rearrange("Duplicate a section", next, index + 1, longer);
  }

  function removeSelected(): void {
    const index = selectedIndex.peek();
    rearrange(
      "Remove a section",
      timeline.removeSection(policy.peek(), index),
      Math.max(0, index - 1),
    );
  }

  /** Moves the start of a section after the first, as far as its neighbours allow. */
  function moveStart(index: number, lap: number, gesture?: string): void {
    const current = policy.peek();
    const startLap = clamp(lap, ...timeline.startRange(current, index, raceSettings.peek().laps));
    const next = timeline.withSection(current, index, { ...current.sections[index], startLap });
    workspace.dispatch({
      label: "Move a section's start",
      changes: { policy: policyChanges(next) },
      gesture,
    });
  }

  function replacePolicy(label: string, next: Policy): void {
    const lastStart = next.sections.at(-1)!.startLap;
    rearrange(label, next, 0, lastStart < LIMITS.laps ? lapsToReach(lastStart) : 0);
  }

  function applyPreset({ label, policy, settings = {} }: Preset): void {
    const changes = { policy: policyChanges(policy), ...settingsChanges(settings) };
    workspace.dispatch({ label: `Start from ${label.toLowerCase()}`, changes });
    selectSection(0);
  }

  return {
    selectedIndex,
    selectedSection,
    selectSection,
    changeSection,
    lapsToReach,
    splitSection,
    addSection,
    duplicateSelected,
    removeSelected,
    moveStart,
    replacePolicy,
    applyPreset,
  };
});
