import type { JSX } from "preact";
import { itemsOf } from "../../editor/track/items.ts";
import { isPitItem, LARGEST_PIT_VALUE } from "../../formats/track/items.ts";
import { Button } from "../ui/Button.tsx";
import { EmptyState } from "../ui/Feedback.tsx";
import { NumberField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { newStopTimes, sideTab, tool } from "./view-state.ts";

const { items } = itemsOf(workspace);

const STOPS = [["tyres", "Tyre stop"], ["fuel", "Fuel stop"]] as const;

/** Takes the inspector's place while nothing is selected. */
export function ToolOptions(): JSX.Element {
  const inHand = tool.value;
  if (inHand.does === "row" || (inHand.does === "place" && isPitItem(inHand))) {
    return (
      <section class="track-inspector stack" aria-label="New pits">
        <h2>New pits</h2>
        <div class="track-fields">
          {STOPS.map(([kind, label]) => (
            <NumberField
              key={kind}
              label={label}
              unit="s"
              whole
              min={0}
              max={LARGEST_PIT_VALUE}
              value={newStopTimes.value[kind]}
              onChange={(seconds) =>
                newStopTimes.value = { ...newStopTimes.value, [kind]: seconds }}
            />
          ))}
        </div>
        <p class="track-landing muted">
          A kart that touches one crawls for this long, and cannot decline. Keep pits off the racing
          line.
        </p>
      </section>
    );
  }
  return items.value.some(isPitItem)
    ? (
      <EmptyState title="Nothing selected">
        Click an item in the view or in the list to change it.
      </EmptyState>
    )
    : (
      <EmptyState title="This track has no pits yet">
        Click the map to go to a straight, then drag a row beside the road.
        <div class="row">
          <Button variant="primary" onClick={() => tool.value = { does: "row" }}>Lay a row</Button>
          <Button onClick={() => tool.value = { does: "lane" }}>Build a lane</Button>
          <Button onClick={() => sideTab.value = "assistant"}>Find a place for me</Button>
        </div>
      </EmptyState>
    );
}
