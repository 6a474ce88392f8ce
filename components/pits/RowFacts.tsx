import type { JSX } from "preact";
import { formatDecimal } from "../../lib/numbers.ts";
import type { Suggestion } from "../../sim/pits/suggest.ts";
import { ItemChip } from "../track/ItemChip.tsx";
import "./pits.css";
import { seconds } from "./proof-words.ts";

const SIDES = { left: "On the left", right: "On the right", both: "On both sides" };

export function describePlace(
  { side, lapDistance }: Pick<Suggestion, "side" | "lapDistance">,
): string {
  return `${SIDES[side]}, ${formatDecimal(lapDistance, 0)} m into the lap`;
}

/** A suggested row's size, and what a visit to each of its items costs. */
export function RowFacts(
  { row: { items, proofs, length, roadGap } }: { row: Suggestion },
): JSX.Element {
  return (
    <>
      <small class="muted">
        {formatDecimal(length, 0)} m long and at least {formatDecimal(roadGap, 1)}{" "}
        m off the road. Tyre stops of {items[0].stopTime} s. Each visit costs:
      </small>
      <div class="pits-costs">
        {items.map(({ kind, compound = 0, id }, at) => (
          <span key={id} class="number">
            <ItemChip item={{ kind, compound }} />
            <span class="visually-hidden">{id}</span>
            {seconds(proofs[at].timeLost ?? 0)}
          </span>
        ))}
      </div>
    </>
  );
}
