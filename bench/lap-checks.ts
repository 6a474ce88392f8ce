// Gives mistaken tracks to `check` and to the stock game: lap-checks.ts [CASES] [FOLDER]
// FOLDER keeps the game's verdicts, so that another run needs only the checks again.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { table } from "../cli/output.ts";
import { record } from "./measure.ts";

// The tests are not typed, and so are kept out of the type check.
const cases = new URL("../tests/track/differential.ts", import.meta.url);
const { errorsOf, gameVerdict, mistakenTracks } = await import(cases.href);

const [count = "1000", folder = Deno.makeTempDirSync()] = Deno.args;
const results: { part: string; verdict: string; hasError: boolean }[] = [];
for (const mistaken of await mistakenTracks(Number(count))) {
  const { seed, part, name, files, changed } = mistaken;
  const key = createHash("sha256").update(JSON.stringify([files.ident, changed])).digest("hex");
  const kept = join(folder, `${key}.json`);
  if (!existsSync(kept)) Deno.writeTextFileSync(kept, JSON.stringify(await gameVerdict(mistaken)));
  const { verdict } = JSON.parse(Deno.readTextFileSync(kept));
  const [error] = await errorsOf(mistaken);
  results.push({ part, verdict, hasError: error !== undefined });
  if ((verdict === "races") === (error !== undefined)) {
    console.log(
      `${seed} ${files.ident}, ${name}: the game ${verdict}, ${error?.rule ?? "no error"}`,
    );
  }
}

function withErrors(some: typeof results): number {
  return some.filter(({ hasError }) => hasError).length;
}

const VERDICTS = ["crashes", "counts no lap", "races"];
const rows = [...Map.groupBy(results, ({ part }) => part), ["all", results] as const].map((
  [part, some],
) => [
  part,
  ...VERDICTS.map((verdict) => some.filter((result) => result.verdict === verdict))
    .map((alike) => `${withErrors(alike)} of ${alike.length}`),
]);
console.log(table(["Errors, by mistakes in", ...VERDICTS], rows).join("\n"));
const raced = results.filter(({ verdict }) => verdict === "races");
const failed = results.filter(({ verdict }) => verdict !== "races");
record("failing tracks with an error", 100 * withErrors(failed) / failed.length, "%", {
  atLeast: 100,
});
record("raced tracks with an error", 100 * withErrors(raced) / raced.length, "%", { atMost: 2 });
