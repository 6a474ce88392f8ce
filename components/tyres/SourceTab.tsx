import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Finding } from "../../checks/finding.ts";
import { documents } from "../../editor/event.ts";
import { adoptTuningInUse } from "../../editor/tuning/actions.ts";
import { tuningFindings } from "../../editor/tuning/findings.ts";
import { tuningError } from "../../editor/tuning/tuning-file.ts";
import { StockTuningError } from "../../formats/tuning/tuning.ts";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { Panel } from "../ui/Layout.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { applyFix } from "./FindingsAbout.tsx";

const SourcePane = onDemand(() => import("../ui/SourcePane.tsx"));

export function SourceTab(): JSX.Element {
  const shown = useSignal<Finding | null>(null);
  const isBuiltIn = !documents.tuning.value || tuningError.value instanceof StockTuningError;
  useLayoutEffect(() => void (isBuiltIn && adoptTuningInUse()), [isBuiltIn]);
  const findings = tuningFindings.value;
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
        {documents.tuning.value && (
          <SourcePane kind="tuning" findings={findings} reveal={shown.value} />
        )}
      </div>
    </div>
  );
}
