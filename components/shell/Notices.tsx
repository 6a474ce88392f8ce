import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { dismiss, notices } from "../../editor/notices.ts";
import { IconButton } from "../ui/Button.tsx";

export function Notices(): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  // Shown anew each time, since that is what lifts it above a dialog that opened later.
  useEffect(() => {
    list.current!.hidePopover();
    list.current!.showPopover();
  }, [notices.value]);
  return (
    <div class="notices" popover="manual" ref={list} role="status">
      {notices.value.map((notice) => (
        <div key={notice.message} class="notice" data-tone={notice.tone}>
          <span>{notice.message}</span>
          <IconButton
            icon={X}
            label="Dismiss"
            onClick={() =>
              dismiss(notice)}
          />
        </div>
      ))}
    </div>
  );
}
