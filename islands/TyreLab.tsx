import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { CompareTab } from "../components/tyres/CompareTab.tsx";
import { CompoundsTab } from "../components/tyres/CompoundsTab.tsx";
import { Consequence } from "../components/tyres/Consequence.tsx";
import { CurvesTab } from "../components/tyres/CurvesTab.tsx";
import { followFindings, settledFindings } from "../components/tyres/FindingsAbout.tsx";
import { FuelTab } from "../components/tyres/FuelTab.tsx";
import { KartTab } from "../components/tyres/KartTab.tsx";
import { LabHeader, UnusedFileNotice } from "../components/tyres/LabHeader.tsx";
import { SourceTab } from "../components/tyres/SourceTab.tsx";
import { Tabs } from "../components/ui/Layout.tsx";
import "../components/tyres/tyre-lab.css";

function ProblemCount(): JSX.Element | null {
  const serious = settledFindings.value
    .filter(({ severity, rule }) => severity !== "note" && rule !== "tuning-stock-file");
  return serious.length > 0
    ? <span class="badge" data-tone={serious[0].severity}>{serious.length}</span>
    : null;
}

const TABS = [
  { id: "curves", label: "Curves", Content: CurvesTab, withRace: true },
  { id: "compounds", label: "Compounds", Content: CompoundsTab, withRace: true },
  { id: "fuel", label: "Fuel and mass", Content: FuelTab, withRace: true },
  { id: "kart", label: "Kart", Content: KartTab, withRace: false },
  { id: "compare", label: "Compare", Content: CompareTab, withRace: false },
  {
    id: "source",
    label: (
      <>
        Problems and source <ProblemCount />
      </>
    ),
    Content: SourceTab,
    withRace: false,
  },
];

const openTab = signal(TABS[0].id);

export default function TyreLab(): JSX.Element {
  useEffect(followFindings, []);
  const { Content, withRace } = TABS.find(({ id }) => id === openTab.value)!;
  return (
    <div class="page tyre-lab">
      <LabHeader />
      <UnusedFileNotice />
      <Tabs
        label="Parts of the tuning"
        tabs={TABS}
        value={openTab.value}
        onChange={(id) => openTab.value = id}
      />
      <div class="tyre-columns" data-with-race={withRace}>
        <div class="stack" role="tabpanel">
          <Content />
        </div>
        {withRace && <Consequence />}
      </div>
    </div>
  );
}
