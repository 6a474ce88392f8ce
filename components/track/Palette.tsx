import { useSignal } from "@preact/signals";
import {
  ClipboardPaste,
  Fence,
  Flag,
  Grid2x2,
  type LucideIcon,
  MousePointer2,
  Navigation,
  Route,
  Spline,
  Waypoints,
} from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { type Shortcut, useShortcuts } from "../shell/shortcuts.ts";
import { Button } from "../ui/Button.tsx";
import { workspace } from "../workspace.ts";
import { ItemChip, lookOf } from "./ItemChip.tsx";
import { PasteDialog } from "./PasteDialog.tsx";
import { type ItemChoice, pitChoices, SELECT_TOOL, type Tool, tool } from "./view-state.ts";

const { compounds } = eventOf(workspace);

const OTHER_KINDS = ["item", "banana", "small-nitro", "big-nitro"] as const;
const DIGIT_KEYS = 9;

interface Entry {
  tool: Tool;
  label: string;
  icon?: LucideIcon;
  key?: string;
}

const SELECT: Entry = { tool: SELECT_TOOL, label: "Select", icon: MousePointer2, key: "V" };
const ROW: Entry = { tool: { does: "row" }, label: "Pit row", icon: Spline, key: "R" };
const LANE: Entry = { tool: { does: "lane" }, label: "Pit lane", icon: Route, key: "L" };
const DRIVE: Entry = { tool: { does: "drive" }, label: "Drive here", icon: Navigation, key: "G" };

const RACE_DATA: Entry[] = [
  { tool: { does: "race-data", layer: "checks" }, label: "Check lines", icon: Flag },
  { tool: { does: "race-data", layer: "grid" }, label: "Start grid", icon: Grid2x2 },
  { tool: { does: "race-data", layer: "quads" }, label: "Driveline", icon: Waypoints },
  { tool: { does: "race-data", layer: "objects" }, label: "Objects", icon: Fence },
];

function placing(choice: ItemChoice, index: number): Entry {
  const key = index < DIGIT_KEYS ? `${index + 1}` : undefined;
  return { tool: { does: "place", ...choice }, label: lookOf(choice).name, key };
}

function ToolButton({ entry }: { entry: Entry }): JSX.Element {
  return (
    <Button
      variant="quiet"
      icon={entry.icon}
      aria-pressed={JSON.stringify(entry.tool) === JSON.stringify(tool.value)}
      aria-keyshortcuts={entry.key}
      onClick={() => tool.value = entry.tool}
    >
      {entry.tool.does === "place" && <ItemChip item={entry.tool} />}
      <span>{entry.label}</span>
      {entry.key && <small class="wide-only" aria-hidden>{entry.key}</small>}
    </Button>
  );
}

/** The compounds that players cannot pick, which a changer fits all the same. */
function OtherCompounds(): JSX.Element | null {
  const listed = new Set(pitChoices.value.map(({ compound }) => compound));
  const others = compounds.value.filter(({ id }) => !listed.has(id));
  const inHand = tool.value.does === "place" ? tool.value.compound : 0;
  const chosen = others.find(({ id }) => id === inHand)?.id ?? "";
  if (others.length === 0) return null;
  return (
    <select
      aria-label="Another compound"
      data-chosen={chosen !== ""}
      value={chosen}
      onChange={({ currentTarget }) =>
        tool.value = { does: "place", kind: "tyre-change", compound: Number(currentTarget.value) }}
    >
      <option value="" disabled>Other tyre…</option>
      {others.map((one) => <option key={one.id} value={one.id}>{compoundLabel(one)}</option>)}
    </select>
  );
}

export function Palette(): JSX.Element {
  const pasting = useSignal(false);
  const pitCount = pitChoices.value.length;
  const placers = [...pitChoices.value, ...OTHER_KINDS.map((kind) => ({ kind, compound: -1 }))].map(
    placing,
  );
  const buttons = (entries: Entry[]): JSX.Element[] =>
    entries.map((entry, at) => <ToolButton key={at} entry={entry} />);
  useShortcuts(
    "Track tools",
    [SELECT, LANE, ROW, DRIVE, ...placers].flatMap(({ key, label, tool: chosen }): Shortcut[] =>
      key ? [{ keys: key, does: label, run: () => tool.value = chosen }] : []
    ),
  );
  return (
    <div class="track-palette" role="group" aria-label="Tools">
      {buttons([SELECT, DRIVE])}
      <h2>Pits</h2>
      {buttons([LANE, ROW, ...placers.slice(0, pitCount)])}
      <OtherCompounds />
      <h2>Other items</h2>
      {buttons(placers.slice(pitCount))}
      <Button variant="quiet" icon={ClipboardPaste} onClick={() => pasting.value = true}>
        <span>Paste…</span>
      </Button>
      <h2>Race data</h2>
      {buttons(RACE_DATA)}
      {pasting.value && <PasteDialog onClose={() => pasting.value = false} />}
    </div>
  );
}
