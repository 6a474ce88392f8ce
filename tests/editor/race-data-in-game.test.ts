import assert from "node:assert/strict";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { addOnZip } from "../../editor/track/add-on.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { raceDataOf } from "../../editor/track/race-data.ts";
import { setTrackDetails } from "../../formats/track/info.ts";
import { setQuadFlags } from "../../formats/track/layout-edits.ts";
import { memorySource } from "../../lib/files.ts";
import { along } from "../../lib/vec3.ts";
import { readZip } from "../../lib/zip.ts";
import { testWith } from "../support/needs.ts";
import { raceInStockGame } from "../support/stock-game.ts";
import { openTab, showTrack } from "../support/workspace.ts";

/** The demo's add-on zip after an edit of each kind, by path. */
async function editedInEveryWay() {
  const workspace = await openTab();
  await showTrack(workspace);
  const { pieces, moveHandle, removePiece, addCheckLine, addObjects, change, textOf } = raceDataOf(
    workspace,
  );
  const course = trackOf(workspace).course.value;
  const { mainLoop } = course.driveline;
  const lines = () => pieces.checks.value.filter(({ name }) => name.startsWith("Check"));
  const nudge = (piece, by) => moveHandle(piece, 0, along(piece.handles[0], by, 1));
  addCheckLine(mainLoop[20].centre);
  removePiece(lines()[1]);
  nudge(lines()[0], [0.5, 0, 0.5]);
  nudge(pieces.grid.value[0], along([0, 0, 0], course.startPose(0).forward, -8));
  nudge(pieces.quads.value[30], [0.5, 0, 0]);
  change(
    "Flag",
    "quads",
    setQuadFlags(textOf("quads"), pieces.quads.value[40].element, { invisible: true }),
  );
  const beside = along(mainLoop[10].centre, mainLoop[10].right, mainLoop[10].width);
  addObjects([{
    name: "stklib_tiresBarrier_a",
    position: beside,
    rotation: [0, 90, 0],
    scale: [1, 1, 1],
  }]);
  nudge(pieces.objects.value.at(-1), [0, 0, 1]);
  const details = { name: "Cléo & co", defaultLaps: 4 };
  workspace.dispatch({
    label: "Name",
    changes: { info: setTrackDetails(workspace.documents.info.value.text, details) },
  });
  const [name, zip] = await addOnZip(workspace, workspace.track.value, []);
  return readZip(zip, name);
}

testWith(
  ["game", "program"],
  "the game races a track whose race data has been edited",
  async () => {
    const files = await editedInEveryWay();
    const untouched = demoTrackFiles();
    const folder = memorySource(files);
    for (const reverse of [false, true]) {
      const usual = await raceInStockGame(untouched, { reverse });
      const { end, log } = await raceInStockGame({ ...untouched, folder }, { reverse });
      assert.deepEqual([end, log.complaints], ["finished", usual.log.complaints]);
    }
  },
);
