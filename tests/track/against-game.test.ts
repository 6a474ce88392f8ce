import assert from "node:assert/strict";
import { checkTrack } from "../../checks/track/check-track.ts";
import { applyChanges } from "../../lib/text.ts";
import { installedTrack } from "../support/courses.ts";
import { installedTrackFiles } from "../support/game.ts";
import { testWith } from "../support/needs.ts";
import { withFiles } from "../support/stock-game.ts";
import { ALL_MISTAKES, errorsOf, gameVerdict, mistakenTracks } from "./differential.ts";

/** One kart can race on a stacked grid. On the others the game reads past a list, and may be lucky. */
const ERRORS_THAT_MAY_RACE = ["start-stacked", "check-no-such", "track-file-broken"];

/** The game's driver now and then loses its laps by bad luck, which says nothing of the track. */
async function failsAgain(mistaken) {
  for (let tries = 0; tries < 2; tries++) {
    if ((await gameVerdict(mistaken)).verdict === "races") return false;
  }
  return true;
}

testWith(
  ["game", "program"],
  "check and the stock game agree on each kind of mistake",
  async () => {
    const [missed, blamed, verdicts] = [[], [], new Set()];
    for (const mistaken of await mistakenTracks(ALL_MISTAKES.length)) {
      const [{ verdict }, errors] = await Promise.all([gameVerdict(mistaken), errorsOf(mistaken)]);
      const name = `seed ${mistaken.seed}, ${mistaken.files.ident}: ${mistaken.name}`;
      verdicts.add(verdict);
      if (verdict !== "races" && errors.length === 0 && await failsAgain(mistaken)) {
        missed.push(`${name} (${verdict})`);
      }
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

testWith(["game", "program"], "the game races a track again once our fix is applied", async () => {
  const track = await installedTrack("olivermath");
  for (
    const [from, to, rule] of [
      ['other-ids="1"', 'other-ids=""', "lap-ring-broken"],
      ['p1="-9.19 30.86"', 'p1="-9.19 88.0"', "check-misses-road"],
      [/<checks>[^]*<\/checks>/, '<checks><check-lap kind="lap"/></checks>', "lap-can-be-cut"],
    ]
  ) {
    const text = track.sceneText.replace(from, to);
    const { findings } = checkTrack({ track, scene: { file: "scene.xml", text } });
    const fixed = applyChanges(text, findings.find((found) => found.rule === rule).fix.changes);
    const files = withFiles(installedTrackFiles("olivermath"), { "scene.xml": fixed });
    assert.deepEqual(await errorsOf({ files }), []);
    assert.equal((await gameVerdict({ files, part: "checks" })).verdict, "races", rule);
  }
});
