import { isAbsolute, join } from "node:path";
import type { Finding } from "../checks/finding.ts";
import { SETTINGS_FILE } from "../formats/race-settings.ts";
import type { OpenedTrack } from "./open-track.ts";

/** Without what only an editor can use, such as the changes of a fix. */
export function findingJson(
  { rule, severity, file, line, message, position, fix }: Finding,
): object {
  return { rule, severity, file, line, message, position, fix: fix?.label };
}

export function findingLine({ file, line, severity, message, rule }: Finding): string {
  return `${file}:${line}: ${severity}: ${message} [${rule}]`;
}

/** Names a track's own files as the user can open them. */
export function withPaths<F extends Finding>(
  findings: readonly F[],
  place: string,
  opened?: OpenedTrack,
): F[] {
  const own = new Set(opened?.files.folder.paths);
  const shared = new Set(opened?.files.game?.paths);
  return findings.map((finding) => {
    const { file } = finding;
    const isOutside = ("origin" in finding && finding.origin === "overlay") || isAbsolute(file) ||
      file === place || file === SETTINGS_FILE || (shared.has(file) && !own.has(file));
    return isOutside ? finding : { ...finding, file: join(opened?.folder ?? place, file) };
  });
}
