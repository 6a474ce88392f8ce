import { Banana } from "lucide-preact";
import type { JSX } from "preact";
import { itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { isPitItem } from "../../formats/track/items.ts";
import { bananasFor } from "../../lane/bananas.ts";
import { Button } from "../ui/Button.tsx";
import { notify, workspace } from "../workspace.ts";

const { placeItems } = itemActionsOf(workspace);
const { overlayItems, raceItems } = itemsOf(workspace);
const { course } = trackOf(workspace);

function markOut(): void {
  const [pits, bananas] = [
    overlayItems.peek().filter(isPitItem),
    raceItems.peek().filter(({ kind }) => kind === "banana"),
  ].map((some) => some.map(({ landing }) => landing.position));
  const added = bananasFor(course.peek()!, pits, bananas);
  if (added.length > 0) placeItems(added, "Mark out the pits");
  else notify("There is no room for more bananas. The pits must be 3.5 m or more from the road.");
}

/** An overlay cannot hold a lane, but it can hold a line of bananas. */
export function BananaMarks(): JSX.Element | null {
  if (!overlayItems.value.some(isPitItem)) return null;
  return <Button icon={Banana} onClick={markOut}>Mark the row out with bananas</Button>;
}
