import { useComputed, useSignal } from "@preact/signals";
import { ChevronDown, ChevronsUp, ChevronUp } from "lucide-preact";
import type { JSX } from "preact";
import { savedText } from "../../editor/documents.ts";
import { eventOf } from "../../editor/event.ts";
import { KINDS } from "../../editor/kinds.ts";
import { findingsOf } from "../../editor/track/findings.ts";
import type { ItemOrigin } from "../../formats/track/items.ts";
import { IconButton } from "../ui/Button.tsx";
import { EmptyState } from "../ui/Feedback.tsx";
import { Segmented } from "../ui/Field.tsx";
import { Tabs } from "../ui/Layout.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { documents, workspace } from "../workspace.ts";
import { Problems } from "./Problems.tsx";
import { type DrawerTab, drawerTab, sourceFile, sourcePlace } from "./view-state.ts";

const { checking, currentFindings, trackReport, unknowns } = findingsOf(workspace);
const { hasOverlay } = eventOf(workspace);

const SourcePane = onDemand(() => import("../ui/SourcePane.tsx"));
const DiffView = onDemand(() => import("../ui/DiffView.tsx"));

function Source(): JSX.Element | null {
  const kind = useComputed(() => hasOverlay.value ? sourceFile.value : "scene");
  const findings = useComputed(() =>
    currentFindings.value.filter(({ origin }) => origin === kind.value)
  );
  const document = documents[kind.value].value;
  return document && (
    <SourcePane document={document} findings={findings.value} reveal={sourcePlace.value} />
  );
}

function SourceChoice(): JSX.Element | null {
  if (!hasOverlay.value) return null;
  const choose = (file: ItemOrigin): void => {
    sourceFile.value = file;
    sourcePlace.value = null;
  };
  const options = [{ value: "scene", label: "Scene" }, {
    value: "overlay",
    label: "Overlay",
  }] as const;
  return (
    <Segmented
      label="File"
      hideLabel
      value={sourceFile.value}
      options={options}
      onChange={choose}
    />
  );
}

function Changes(): JSX.Element {
  const edited = workspace.unsaved.value.filter((one) =>
    KINDS[one.kind].page === "track" && one === documents[one.kind].value
  );
  if (edited.length === 0) {
    return (
      <EmptyState title="No unsaved changes">
        Every line that saving would change appears here.
      </EmptyState>
    );
  }
  return (
    <div class="stack">
      {edited.map((file) => [
        <h3 key={`${file.name} title`}>{file.name}</h3>,
        <DiffView key={file.name} before={savedText(file)} after={file.text} />,
      ])}
    </div>
  );
}

function openTab(tab: DrawerTab | null): void {
  sourcePlace.value = null;
  drawerTab.value = tab;
}

const PANELS = { problems: Problems, source: Source, changes: Changes };

/** The panel under the view. Closed, it still tells of the worst problem. */
export function Drawer(): JSX.Element {
  const tall = useSignal(false);
  const open = drawerTab.value;
  const Panel = open && PANELS[open];
  const findings = trackReport.value?.findings ?? [];
  const [worst] = findings;
  const problems = (
    <>
      Problems {worst && <span class="badge" data-tone={worst.severity}>{findings.length}</span>}
    </>
  );
  const tabs = [
    { id: "problems", label: problems },
    { id: "source", label: "Source" },
    { id: "changes", label: "Changes" },
  ] as const;
  return (
    <section
      class="track-drawer"
      aria-label="Problems, source and changes"
      aria-busy={checking.value}
      data-tall={tall.value}
    >
      <div class="track-drawer-bar">
        <Tabs
          label="Bottom panel"
          tabs={tabs}
          value={open}
          onChange={openTab}
        />
        {open === "source" && <SourceChoice />}
        <p
          class="track-worst wide-only"
          data-tone={worst?.severity}
          onClick={() => drawerTab.value = "problems"}
        >
          {!open && (worst?.message ?? unknowns.value[0])}
        </p>
        {open && (
          <IconButton
            small
            icon={ChevronsUp}
            class="wide-only"
            label="Taller"
            aria-pressed={tall.value}
            onClick={() => tall.value = !tall.value}
          />
        )}
        <IconButton
          small
          icon={open ? ChevronDown : ChevronUp}
          label={open ? "Close the panel" : "Open the panel"}
          onClick={() => openTab(open ? null : "problems")}
        />
      </div>
      {Panel && (
        <div
          class="track-drawer-body"
          role="tabpanel"
          aria-label={open}
          data-tab={open}
          tabindex={0}
        >
          <Panel />
        </div>
      )}
    </section>
  );
}
