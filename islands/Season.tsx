import type { ComponentType, JSX } from "preact";
import { Calendar } from "../components/season/Calendar.tsx";
import { Tabs } from "../components/ui/Layout.tsx";
import { onDemand } from "../components/ui/on-demand.tsx";
import { workspace } from "../components/workspace.ts";
import { eventOf } from "../editor/event.ts";
import { seasonOf, type SeasonTab } from "../editor/season/calendar.ts";
import "../components/season/season.css";

const { season } = eventOf(workspace);
const { tab } = seasonOf(workspace);

const TABS: readonly { id: SeasonTab; label: string; Content: ComponentType }[] = [
  { id: "calendar", label: "Calendar", Content: Calendar },
  {
    id: "server",
    label: "Server",
    Content: onDemand(() => import("../components/season/ServerPanel.tsx")),
  },
  {
    id: "results",
    label: "Results",
    Content: onDemand(() => import("../components/season/Results.tsx")),
  },
  {
    id: "standings",
    label: "Standings",
    Content: onDemand(() => import("../components/season/Standings.tsx")),
  },
];

export default function Season(): JSX.Element {
  const { id, label, Content } = TABS.find(({ id }) => id === tab.value)!;
  return (
    <div class="page season">
      <h1>{season.value.rounds.length > 0 ? season.value.name : "Season"}</h1>
      <Tabs label="Parts of the season" tabs={TABS} value={id} onChange={(to) => tab.value = to} />
      <div role="tabpanel" aria-label={label} class="stack">
        <Content />
      </div>
    </div>
  );
}
