import { ATTRIBUTES } from "../../formats/tuning/attributes.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { responseKey, RESPONSES } from "../../formats/tuning/response-curves.ts";
import { revise } from "../../formats/tuning/revision.ts";
import { spellCurve } from "../../formats/tuning/spelling.ts";
import { allLayers, readTuning } from "../../formats/tuning/tuning.ts";
import { applyChanges } from "../../lib/text.ts";
import { sharedText } from "../support/needs.ts";

export const SAMPLES = ["current", "2026-01", "2025-07", "2025-05"];

export function sample(name) {
  return readTuning(sharedText(`samples/characteristics/${name}.xml`), `${name}.xml`);
}

export function edited(tuning, edit) {
  return readTuning(applyChanges(tuning.text, revise(tuning, edit)), tuning.file);
}

/** The built-in tuning in the layout of January 2026. */
export function packedTuning() {
  const { compounds } = kartStats(builtInTuning());
  return edited(builtInTuning(), (revision) => {
    for (const layer of allLayers(revision.tuning)) {
      for (const { key, since } of ATTRIBUTES) {
        if (since === "current") revision.set(layer, key, "");
      }
    }
    for (const kind of RESPONSES) {
      const points = compounds.flatMap(({ curves }, slot) =>
        (curves[kind].length ? curves[kind] : [[0, 0], [100, 0]]).map((
          [x, y],
        ) => [x + 101 * slot, y])
      );
      revision.set(revision.tuning.base, responseKey(kind), spellCurve(points));
    }
  });
}
