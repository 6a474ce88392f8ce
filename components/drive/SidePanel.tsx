import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { DriveState } from "../../drive/drive-state.ts";
import { Button, IconButton } from "../ui/Button.tsx";

interface SidePanelProps {
  state: DriveState;
  title: string;
  children: ComponentChildren;
}

export function SidePanel({ state, title, children }: SidePanelProps): JSX.Element {
  const body = useRef<HTMLDivElement>(null);
  const close = (): void => {
    state.panel.value = null;
  };
  useEffect(() => body.current!.focus(), []);
  return (
    <section class="drive-side" aria-label={title}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={close} />
      </div>
      <div class="drive-side-body stack" ref={body} tabindex={-1}>{children}</div>
      <div class="dialog-foot">
        <Button variant="primary" onClick={close}>Done</Button>
      </div>
    </section>
  );
}
