import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkTrack } from "../../checks/track/check-track.ts";
import { savedText } from "../../editor/documents.ts";
import { eventOf } from "../../editor/event.ts";
import { addOnZip, overlayItemsOf } from "../../editor/track/add-on.ts";
import { findingsOf } from "../../editor/track/findings.ts";
import { itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemFilesOf } from "../../editor/track/item-files.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { raceDataOf } from "../../editor/track/race-data.ts";
import { runJob } from "../../editor/worker/jobs.ts";
import { resolveEvent } from "../../event/event.ts";
import { setPolicy } from "../../formats/policy/edit-file.ts";
import { NEUTRAL_SECTION } from "../../formats/policy/policy.ts";
import { RULE } from "../../formats/policy/vocabulary.ts";
import { readTrackDetails, setTrackDetails } from "../../formats/track/info.ts";
import { isPitItem, readSceneItems, ROW } from "../../formats/track/items.ts";
import { readPastedObjects, setQuadFlags } from "../../formats/track/layout-edits.ts";
import { decodeText } from "../../lib/encoding.ts";
import { applyChanges } from "../../lib/text.ts";
import { readZip } from "../../lib/zip.ts";
import { openTab, retype, showTrack, when } from "../support/workspace.ts";

function onDemo(name, job) {
  // An edit to the scenery starts a pause that outlasts the test.
  Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
    const workspace = await openTab();
    await showTrack(workspace);
    const changedLines = (kind) => {
      const document = workspace.documents[kind].value;
      const before = new Set(savedText(document).split("\n"));
      return document.text.split("\n").filter((line) => !before.has(line)).map((line) =>
        line.trim()
      );
    };
    await job({ workspace, changedLines, ...trackOf(workspace), ...raceDataOf(workspace) });
  });
}

onDemo(
  "however check lines are added and deleted, laps still count",
  async ({ workspace, course, scenery, pieces, addCheckLine, removePiece }) => {
    const { mainLoop } = course.value.driveline;
    const step = fc.tuple(fc.boolean(), fc.integer({ min: 8, max: mainLoop.length - 8 }));
    await fc.assert(
      fc.property(fc.array(step, { minLength: 1, maxLength: 5 }), (steps) => {
        for (const [adds, at] of steps) {
          const lines = pieces.checks.value.filter(({ name }) => name.startsWith("Check"));
          if (adds) addCheckLine(mainLoop[at].centre);
          else removePiece(lines[at % lines.length]);
        }
        const { findings } = checkTrack(resolveEvent(eventOf(workspace).spec.value, scenery.value));
        assert.deepEqual(
          findings.filter(({ severity }) => severity === "error").map(({ message }) => message),
          [],
        );
        while (workspace.draft.value.undo.length > 0) {
          workspace.step("undo");
        }
        assert.deepEqual(workspace.unsaved.value, []);
      }),
      { seed: 4, numRuns: 8 },
    );
  },
);

onDemo(
  "a moved end changes its own line, and stays selected",
  ({ pieces, selectPiece, selectedIn, moveHandle, changedLines }) => {
    const line = pieces.checks.value.find(({ name }) => name.startsWith("Check"));
    selectPiece(line);
    const [x, y, z] = line.handles[0];
    moveHandle(line, 0, [x + 1, y, z]);
    assert.deepEqual([changedLines("scene").length, selectedIn("checks").index], [1, line.index]);
    assert.ok(Math.abs(selectedIn("checks").handles[0][0] - x - 1) < 0.01);
  },
);

onDemo(
  "a corner moves in both quads that share it, and a flag comes and goes",
  ({ workspace, pieces, quads, moveHandle, change, textOf }) => {
    const flag = (aiIgnore) =>
      change(
        "Flag",
        "quads",
        setQuadFlags(textOf("quads"), pieces.quads.value[5].element, { aiIgnore }),
      );
    flag(true);
    assert.equal(quads.value[5].aiIgnore, true);
    flag(false);
    assert.deepEqual(workspace.unsaved.value, []);
    moveHandle(pieces.quads.value[5], 0, [1, 2, 3]);
    assert.deepEqual([quads.value[5].corners[0], quads.value[4].corners[3]], [[1, 2, 3], [
      1,
      2,
      3,
    ]]);
  },
);

onDemo("the grid's handle stretches it to where it is let go", ({ pieces, course, moveHandle }) => {
  const { position: [x, y, z], forward } = course.value.startPose(7);
  const before = course.value.track.startGrid;
  moveHandle(pieces.grid.value[0], 0, [x - 8 * forward[0], y, z - 8 * forward[2]]);
  assert.deepEqual(course.value.track.startGrid, {
    ...before,
    forwardsDistance: before.forwardsDistance + 1,
  });
});

onDemo(
  "pasted library lines become objects with ids of their own",
  ({ addObjects, changedLines, selectedIn, removePiece }) => {
    addObjects(
      readPastedObjects(
        '<!-- <library name="no"/> --> <LIBRARY name=“wall” id="tree0" xyz="1,5 2 3" hpr="0 90 0"/>',
      ),
    );
    assert.deepEqual(changedLines("scene"), [
      '<library name="wall" id="wall.1" xyz="1.5 2 3" hpr="0 90 0" scale="1 1 1"/>',
    ]);
    removePiece(selectedIn("objects"));
    assert.deepEqual(changedLines("scene"), []);
  },
);

onDemo("a second suggested row replaces the first", ({ workspace }) => {
  const row = (x) => ROW.map((item) => ({ ...item, kind: "tyre-change", position: [x, 0, 0] }));
  for (const x of [1, 2]) itemActionsOf(workspace).placeSuggestedRow(row(x));
  assert.deepEqual(
    itemsOf(workspace).items.value.filter(isPitItem).map(({ position }) => position[0]),
    [2, 2, 2, 2],
  );
});

onDemo(
  "the overlay's pits can go into the zip, and their entry goes with the last of them",
  async ({ workspace }) => {
    const { sceneItems, overlayItems, select } = itemsOf(workspace);
    const { moveToFile, deleteSelection } = itemActionsOf(workspace);
    moveToFile("overlay", sceneItems.value.filter(isPitItem));
    const track = workspace.track.value;
    const [name, zip] = await addOnZip(workspace, track, overlayItemsOf(workspace, track));
    assert.equal(
      readSceneItems(decodeText((await readZip(zip, name)).get("scene.xml"))).filter(isPitItem)
        .length,
      4,
    );
    select(overlayItems.value);
    deleteSelection();
    assert.deepEqual([
      workspace.documents.overlay.value.text,
      itemFilesOf(workspace).destination.value,
    ], ["<overlay>\n</overlay>\n", "overlay"]);
  },
);

onDemo("the proof takes the policy's stop time", ({ workspace, question }) => {
  const policy = setPolicy(workspace.documents.policy.value.text, {
    sections: [{ ...NEUTRAL_SECTION, rules: RULE.pitTime, pitTime: 3 }],
  });
  workspace.dispatch({ label: "Rules", changes: { policy } });
  const [soft] = runJob("prove", question.value, () => {});
  assert.ok(Math.abs(soft.stopSeconds - 3) < 0.1, `${soft.stopSeconds}`);
});

Deno.test("a track's details change in place, and come back as they were typed", () => {
  const text = '<track  name = "Old|key"\r\n  version="7" reverse="N"/>';
  const details = {
    name: "A & B",
    designer: 'Cléo "C"',
    groups: "TME, standard",
    allowsReverse: true,
    defaultLaps: 12,
  };
  const after = Object.entries(details).reduce(
    (now, [key, value]) => applyChanges(now, setTrackDetails(now, { [key]: value })),
    text,
  );
  assert.ok(
    after.startsWith(
      '<track  name = "A &amp; B|key"\r\n  version="7" reverse="Y" designer="Cl&#233;o',
    ),
  );
  assert.partialDeepStrictEqual(readTrackDetails(after), { ...details, groups: "TME standard" });
});

onDemo(
  "a fix to the graph is one step, and waits while the text is newer",
  async ({ workspace }) => {
    const { applyFix, currentFindings } = findingsOf(workspace);
    const found = (rule) => currentFindings.value.find((finding) => finding.rule === rule);
    const text = () => workspace.documents.graph.value.text;
    retype(workspace, "graph", "edge-loop", "edge-line");
    const finding = await when(() => found("graph-no-way-in"));
    retype(workspace, "graph", "<edge-line", "  <edge-line");
    const typed = text();
    applyFix(finding);
    assert.equal(text(), typed);
    applyFix(await when(() => found("graph-no-way-in") !== finding && found("graph-no-way-in")));
    assert.match(text(), /<edge from="\d+" to="0"\/>/);
    workspace.step("undo");
    assert.equal(text(), typed);
  },
);
