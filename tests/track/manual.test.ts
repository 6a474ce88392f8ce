import assert from "node:assert/strict";
import { join } from "node:path";
import { checksManual, RULE_TABLES } from "../../checks/manual.ts";
import { REPO } from "../support/needs.ts";

Deno.test("docs/checks.md is what the rule tables give", () => {
  const written = Deno.readTextFileSync(join(REPO, "docs/checks.md"));
  assert.ok(written === `${checksManual()}\n`, "It is out of date. Run `deno task docs`.");
});

Deno.test("no two rule tables use the same name", () => {
  const names = Object.values(RULE_TABLES).flatMap(Object.keys);
  assert.equal(new Set(names).size, names.length);
});
