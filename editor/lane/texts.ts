// The shown track's documents as a lane sees them.
import { computed } from "@preact/signals";
import { type Lane, readLane } from "../../lane/description.ts";
import { MODELS } from "../../lane/names.ts";
import { mapRoles, ROLES, type TrackTexts } from "../../lane/texts.ts";
import { attempt, InputError } from "../../lib/problem.ts";
import { changesBetween } from "../../lib/text.ts";
import { part } from "../workspace.ts";

export const laneTextsOf = part((workspace) => {
  const { documents } = workspace;
  const texts = computed((): TrackTexts => mapRoles((role) => documents[role].value?.text || null));

  /** A description that an export has left behind is not a lane. */
  const description = computed(() =>
    texts.value.scene?.includes(MODELS.solid) ? texts.value.lane : null
  );
  const reading = computed(() => {
    const text = description.value;
    return text === null ? null : attempt(() => readLane(text));
  });
  const lane = computed((): Lane | null =>
    reading.value instanceof InputError ? null : reading.value
  );
  const laneError = computed(() => reading.value instanceof InputError ? reading.value : null);

  /** One step that gives all the documents these texts. */
  function become(label: string, next: TrackTexts, gesture?: string): void {
    const now = texts.peek();
    const changes = ROLES.map((role) => [role, changesBetween(now[role] ?? "", next[role] ?? "")]);
    workspace.dispatch({ label, gesture, changes: Object.fromEntries(changes), selection: {} });
  }

  return { texts, lane, laneError, become };
});
