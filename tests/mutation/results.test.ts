import { checkServerConfig } from "../../checks/server/check-config.ts";
import { NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { listCompounds } from "../../formats/tuning/compounds.ts";
import { decodeText } from "../../lib/encoding.ts";
import { standingsPage } from "../../season/exports.ts";
import { withResults } from "../../season/races.ts";
import { readResults } from "../../season/read-results.ts";
import { NEW_SEASON, readSeason, writeSeason } from "../../season/season.ts";
import { newServerConfig } from "../../season/server-files.ts";
import { fixture } from "../pack/samples.ts";
import { replayText } from "../replay/samples.ts";
import { cupFile, DATABASE, LOG } from "../season/samples.ts";
import { mutationTest } from "../support/mutation.ts";

const compounds = listCompounds();
const race = { ident: "a", settings: DEFAULT_RACE_SETTINGS, policy: NORMAL_POLICY, compounds };
const replay = replayText(5).replace(/0 0 0 0 0 0 0 800/, "0 0 0 0 0 0 90 800");

mutationTest(
  "the results readers",
  () => [cupFile(DATABASE), cupFile(LOG), replay],
  async (bytes) => {
    const season = withResults(NEW_SEASON, [await readResults(bytes, "results")]);
    standingsPage(season, compounds);
    try {
      readSeason(writeSeason(season));
    } catch (cause) {
      throw new Error("What was read cannot be stored.", { cause });
    }
  },
);

mutationTest(
  "the season reader",
  () => [fixture("season-v1.json")],
  (bytes) => standingsPage(readSeason(decodeText(bytes)), compounds),
);

mutationTest(
  "the server config's checks",
  () => [newServerConfig("Cup", [race], { getRandomValues: (bytes) => bytes }).text],
  (bytes) => checkServerConfig({ file: "cup.xml", text: decodeText(bytes) }),
);
