import { formatDecimal } from "./numbers.ts";

export type CsvCell = string | number | null | undefined;

function writeCell(cell: CsvCell): string {
  if (typeof cell === "number") return Number.isFinite(cell) ? formatDecimal(cell) : "";
  // A spreadsheet would run text that starts like a formula.
  const text = (cell ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Starts with a byte-order mark, without which Excel misreads accents. */
export function writeCsv(rows: readonly (readonly CsvCell[])[]): string {
  return `\uFEFF${rows.map((row) => `${row.map(writeCell).join(",")}\r\n`).join("")}`;
}
