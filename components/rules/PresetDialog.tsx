import type { JSX } from "preact";
import { composerOf } from "../../editor/rules/composer.ts";
import { PRESETS } from "../../formats/policy/presets.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { workspace } from "../workspace.ts";
import { SectionSentences } from "./SectionSentences.tsx";

const { applyPreset } = composerOf(workspace);

export default function PresetDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Starting points" onClose={onClose}>
      <p class="muted">Each replaces the sections that you have now. Undo brings them back.</p>
      <div class="rules-choices">
        {PRESETS.map((preset) => (
          <button key={preset.label} type="button" onClick={() => (applyPreset(preset), onClose())}>
            <strong>{preset.label}</strong>
            <SectionSentences policy={preset.policy} laps={preset.settings?.laps} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}
