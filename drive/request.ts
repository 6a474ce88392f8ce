import { signal } from "@preact/signals";
import type { DriveSetup } from "./setup.ts";

/** What the embedded drive should start with. The rest is as the user last set it up. */
export type DriveRequest = Partial<DriveSetup>;

/** Not null while the drive covers the page. */
export const driveRequest = signal<DriveRequest | null>(null);

let opener: Element | null = null;

export function openDrive(request: DriveRequest = {}): void {
  opener = document.activeElement;
  driveRequest.value = request;
}

export function closeDrive(): void {
  driveRequest.value = null;
  // The page takes the focus only once it has been drawn again, and is no longer inert.
  requestAnimationFrame(() => {
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    opener = null;
  });
}
