import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Finding } from "../../checks/finding.ts";
import { builtInDocument } from "../../editor/documents.ts";
import { eventOf } from "../../editor/event.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { StockTuningError } from "../../formats/tuning/tuning.ts";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { Panel } from "../ui/Layout.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { documents, workspace } from "../workspace.ts";
import { applyFix } from "./FindingsAbout.tsx";

const { tuningFindings } = tuningOf(workspace);
const { tuningError } = eventOf(workspace);

const SourcePane = onDemand(() => import("../ui/SourcePane.tsx"));

export function SourceTab(): JSX.Element {
  const shown = useSignal<Finding | null>(null);
  const isBuiltIn = !documents.tuning.value || tuningError.value instanceof StockTuningError;
  // It keeps its id when the first edit opens it, so that the pane keeps the cursor.
  const builtIn = useMemo(() => builtInDocument("tuning", builtInTuningText()), []);
  const findings = isBuiltIn ? [] : tuningFindings.value;
  return (
    <div class="tyre-source">
      <Panel
        title="Problems"
        about="Checked for every difficulty and class, as the game combines them."
      >
        {findings.every(({ severity }) => severity === "note") && (
          <Callout tone="good">The game loads this file.</Callout>
        )}
        <FindingList
          findings={findings}
          located
          onFix={applyFix}
          onShow={(finding) => shown.value = { ...finding }}
        />
      </Panel>
      <div class="tyre-source-text">
        <SourcePane
          document={isBuiltIn ? builtIn : documents.tuning.value!}
          findings={findings}
          reveal={shown.value}
        />
      </div>
    </div>
  );
}
