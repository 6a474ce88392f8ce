import { signal } from "@preact/signals";

/** What the embedded drive should start with. */
export type DriveRequest = Record<string, never>;

/** Not null while the drive covers the page. */
export const driveRequest = signal<DriveRequest | null>(null);

export function openDrive(request: DriveRequest = {}): void {
  driveRequest.value = request;
}

export function closeDrive(): void {
  driveRequest.value = null;
}
