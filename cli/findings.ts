import type { Finding } from "../checks/finding.ts";

/** Without what only an editor can use, such as the changes of a fix. */
export function findingJson(
  { rule, severity, file, line, message, position, fix }: Finding,
): object {
  return { rule, severity, file, line, message, position, fix: fix?.label };
}

export function findingLine({ file, line, severity, message, rule }: Finding): string {
  return `${file}:${line}: ${severity}: ${message} [${rule}]`;
}
