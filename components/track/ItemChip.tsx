import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { type ItemLook, itemLook } from "../../view/track/item-look.ts";
import { workspace } from "../workspace.ts";
import type { ItemChoice } from "./view-state.ts";
import "../ui/compound-chip.css";

const { compounds } = eventOf(workspace);

export function lookOf(item: ItemChoice): ItemLook {
  return itemLook(item, compounds.value);
}

/** A pit item's letter in its colour, or a dot for any other item. Put its name beside it. */
export function ItemChip({ item }: { item: ItemChoice }): JSX.Element {
  const { colour, letter } = lookOf(item);
  return letter
    ? (
      <span
        class="compound-tyre"
        style={{ borderColor: colour }}
        data-letters={letter}
        aria-hidden
      />
    )
    : <span class="track-dot" style={{ background: colour }} aria-hidden />;
}
