import assert from "node:assert/strict";
import { suggestLanes } from "../../lane/suggest.ts";
import { addLane } from "../../lane/texts.ts";
import { compareRaces } from "../support/four-karts.ts";
import { installedTrackFiles } from "../support/game.ts";
import { testWith } from "../support/needs.ts";
import { savedAs, siteOf } from "./site.ts";

// The lane on Hacienda passes the finish.
for (const ident of ["hacienda", "lighthouse"]) {
  testWith(
    ["game", "program"],
    `the stock game races on ${ident} with a lane as it does without`,
    async () => {
      const site = await siteOf(installedTrackFiles(ident));
      const { lanes: [best], reason } = suggestLanes(site, { most: 1 });
      assert.equal(reason, null);
      const withLane = savedAs(site, addLane(site.texts, best.lane, site.course));
      for (const reverse of [false, true]) {
        const { finished, newComplaints, slower } = await compareRaces(
          site.files,
          withLane,
          reverse,
        );
        assert.deepEqual([finished, newComplaints], [true, []]);
        assert.ok(Math.abs(slower) <= 0.03, `${reverse ? "in reverse " : ""}${slower}`);
      }
    },
  );
}
