import { signal } from "@preact/signals";
import { ClipboardPaste, FolderOpen, LayoutTemplate } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { onDemand } from "../ui/on-demand.tsx";

const DIALOGS = {
  presets: {
    label: "Starting points",
    icon: LayoutTemplate,
    Content: onDemand(() => import("./PresetDialog.tsx")),
  },
  open: { label: "Open", icon: FolderOpen, Content: onDemand(() => import("./OpenDialog.tsx")) },
  paste: {
    label: "Paste",
    icon: ClipboardPaste,
    Content: onDemand(() => import("./PasteDialog.tsx")),
  },
};

type DialogName = keyof typeof DIALOGS;

export const rulesDialog = signal<DialogName | null>(null);

export function PolicyActions(): JSX.Element {
  const Open = rulesDialog.value && DIALOGS[rulesDialog.value].Content;
  return (
    <div class="row">
      {(Object.keys(DIALOGS) as DialogName[]).map((name) => (
        <Button
          key={name}
          icon={DIALOGS[name].icon}
          onClick={() => rulesDialog.value = name}
        >
          {DIALOGS[name].label}
        </Button>
      ))}
      {Open && <Open onClose={() => rulesDialog.value = null} />}
    </div>
  );
}
