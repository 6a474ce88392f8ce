import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { closeDrive, driveRequest } from "../../drive/request.ts";
import { currentPage } from "../shell/navigation.ts";
import { DriveScreen } from "./DriveScreen.tsx";

/** The drive over another page, which waits underneath exactly as it was. */
export default function DriveOverlay(): JSX.Element {
  const page = useMemo(() => currentPage.peek(), []);
  // The browser's Back button changes the page underneath.
  useEffect(() => currentPage.subscribe((now) => now !== page && closeDrive()), []);
  return (
    <section class="drive-overlay" role="dialog" aria-modal aria-label="Test drive">
      <DriveScreen request={driveRequest.peek() ?? {}} onLeave={closeDrive} />
    </section>
  );
}
