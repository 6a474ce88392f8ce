import assert from "node:assert/strict";
import { testWith } from "../support/needs.ts";
import { ALL_MISTAKES, errorsOf, gameVerdict, mistakenTracks } from "./differential.ts";

/** One kart can race on a stacked grid. On the others the game reads past a list, and may be lucky. */
const ERRORS_THAT_MAY_RACE = ["start-stacked", "check-no-such", "track-file-broken"];

testWith(
  ["game", "program"],
  "check and the stock game agree on each kind of mistake",
  async () => {
    const [missed, blamed, verdicts] = [[], [], new Set()];
    for (const mistaken of await mistakenTracks(ALL_MISTAKES.length)) {
      const [{ verdict }, errors] = await Promise.all([gameVerdict(mistaken), errorsOf(mistaken)]);
      const name = `seed ${mistaken.seed}, ${mistaken.files.ident}: ${mistaken.name}`;
      verdicts.add(verdict);
      if (verdict !== "races" && errors.length === 0) missed.push(`${name} (${verdict})`);
      if (verdict === "races" && errors.some(({ rule }) => !ERRORS_THAT_MAY_RACE.includes(rule))) {
        blamed.push(`${name} (${errors[0].message})`);
      }
    }
    assert.deepEqual(missed, []);
    // The game's races differ from run to run, so its driver may scrape past a bad place.
    assert.ok(blamed.length <= 1, blamed.join("\n"));
    assert.equal(verdicts.size, 3);
  },
);
