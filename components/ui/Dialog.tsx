import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Button.tsx";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, onClose, wide, footer, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opened = dialog.current!;
    opened.showModal();
    return () => opened.close();
  }, []);
  // Otherwise the dialog would act on the value from before, as if nothing had been typed.
  const keepRefusedText = (event: Event): void => {
    const refused = dialog.current!.querySelector<HTMLElement>("input[aria-invalid]");
    if (!refused || !(event.target as Element).closest("[data-variant=primary]")) return;
    event.stopPropagation();
    refused.focus();
  };
  return (
    <dialog
      ref={dialog}
      class="dialog"
      data-wide={wide}
      aria-labelledby={titleId}
      onCancel={onClose}
    >
      <div class="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div class="dialog-body" tabindex={0}>{children}</div>
      {footer && <div class="dialog-foot" onClickCapture={keepRefusedText}>{footer}</div>}
    </dialog>
  );
}
