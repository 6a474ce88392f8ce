import type { JSX } from "preact";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { Tabs } from "../ui/Layout.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { workspace } from "../workspace.ts";
import { Inspector } from "./Inspector.tsx";
import ItemDestination from "./ItemDestination.tsx";
import { ItemList } from "./ItemList.tsx";
import { ToolOptions } from "./ToolOptions.tsx";
import { sideTab, tool } from "./view-state.ts";

const { scenery } = trackOf(workspace);
const { selection } = itemsOf(workspace);

const PitAssistant = onDemand(() => import("../pits/PitAssistant.tsx"));
const RaceDataPanel = onDemand(() => import("./race-data/RaceDataPanel.tsx"));
const Publish = onDemand(() => import("./Publish.tsx"));
const LanePanel = onDemand(() => import("../lane/LanePanel.tsx"));

function Items(): JSX.Element {
  if (tool.value.does === "race-data") return <RaceDataPanel layer={tool.value.layer} />;
  if (tool.value.does === "lane") return <LanePanel />;
  return (
    <>
      {selection.value.length > 0 ? <Inspector selected={selection.value} /> : <ToolOptions />}
      <ItemList />
    </>
  );
}

const TABS = [
  { id: "items", label: "Items", Panel: Items },
  { id: "assistant", label: "Assistant", Panel: PitAssistant },
  { id: "file", label: "Save to", Panel: ItemDestination },
  { id: "publish", label: "Publish", Panel: Publish },
] as const;

export function SidePanel(): JSX.Element {
  const { id, label, Panel } = TABS.find((tab) => tab.id === sideTab.value)!;
  return (
    <div class="track-side">
      <Tabs label="Side panel" tabs={TABS} value={id} onChange={(next) => sideTab.value = next} />
      <div class="track-side-body" role="tabpanel" aria-label={label}>
        {scenery.value && <Panel />}
      </div>
    </div>
  );
}
