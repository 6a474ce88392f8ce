import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { LengthMeter } from "../components/rules/LengthMeter.tsx";
import { PolicyActions } from "../components/rules/PolicyActions.tsx";
import { SectionsTab } from "../components/rules/SectionsTab.tsx";
import { SettingsTab } from "../components/rules/SettingsTab.tsx";
import { Tabs } from "../components/ui/Layout.tsx";
import { onDemand } from "../components/ui/on-demand.tsx";
import { notifyError, workspace } from "../components/workspace.ts";
import { policyOf } from "../editor/rules/policy.ts";
import { LINK_PREFIX } from "../lib/stored.ts";
import "../components/rules/rules.css";

const { policyFileName } = policyOf(workspace);

const TABS: readonly { id: string; label: string; Content: ComponentType }[] = [
  { id: "sections", label: "Rules by lap", Content: SectionsTab },
  { id: "settings", label: "Race settings", Content: SettingsTab },
  {
    id: "odds",
    label: "Box odds",
    Content: onDemand(() => import("../components/rules/OddsTab.tsx")),
  },
  {
    id: "dry-run",
    label: "Dry run",
    Content: onDemand(() => import("../components/rules/dry-run/DryRunTab.tsx")),
  },
];

const openTab = signal(TABS[0].id);

function openLinkInAddress(): void {
  const fragment = location.hash;
  if (!fragment.startsWith(LINK_PREFIX)) return;
  // A reload must not start the same event a second time.
  history.replaceState(null, "", location.pathname);
  import("../editor/open-event.ts").then(({ openLink }) => openLink(workspace, fragment))
    .catch(notifyError);
}

export default function RulesComposer(): JSX.Element {
  useEffect(() => {
    openLinkInAddress();
    addEventListener("hashchange", openLinkInAddress);
    return () => removeEventListener("hashchange", openLinkInAddress);
  }, []);
  const { id, label, Content } = TABS.find((tab) => tab.id === openTab.value)!;
  return (
    <div class="page rules-page">
      <div class="row spread">
        <div class="row rules-title">
          <h1>Rules</h1>
          <code class="muted">{policyFileName.value}</code>
          <LengthMeter />
        </div>
        <PolicyActions />
      </div>
      <Tabs
        label="Parts of the rules"
        tabs={TABS}
        value={id}
        onChange={(to) => openTab.value = to}
      />
      <div role="tabpanel" aria-label={label} class="stack">
        <Content />
      </div>
    </div>
  );
}
