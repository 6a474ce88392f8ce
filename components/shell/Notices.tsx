import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Notice } from "../../editor/workspace.ts";
import { IconButton } from "../ui/Button.tsx";
import { workspace } from "../workspace.ts";

/** Long enough to notice it, and then to read it slowly. */
const SHOWN_MS = { info: 4000, error: 8000, perCharacter: 50 };

function NoticeRow({ notice }: { notice: Notice }): JSX.Element {
  const { message, tone } = notice;
  const dismiss = (): void => {
    workspace.notices.value = workspace.notices.peek().filter((other) => other !== notice);
  };
  useEffect(() => {
    if (tone === "question") return;
    const timer = setTimeout(dismiss, SHOWN_MS[tone] + SHOWN_MS.perCharacter * message.length);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notice" data-tone={tone === "question" ? "warning" : tone}>
      <span>{message}</span>
      <IconButton small icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}

/** A strip along the bottom. Pages and dialogs make room for it, so that it covers nothing. */
export function Notices(): JSX.Element {
  const strip = useRef<HTMLDivElement>(null);
  const notices = workspace.notices.value;
  useLayoutEffect(() => {
    // Shown anew each time, since that is what lifts it above a dialog that opened later.
    strip.current!.hidePopover();
    strip.current!.showPopover();
    const measuring = new ResizeObserver(([{ contentRect: { height } }]) =>
      document.documentElement.style.setProperty("--notices", `${height}px`)
    );
    measuring.observe(strip.current!);
    return () => measuring.disconnect();
  }, [notices]);
  return (
    <div class="notices" popover="manual" ref={strip} role="status">
      {notices.map((notice) => <NoticeRow key={notice.message} notice={notice} />)}
    </div>
  );
}
