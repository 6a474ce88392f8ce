import assert from "node:assert/strict";
import { distance } from "../../lib/vec3.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { quadAt } from "../../sim/track/place.ts";
import { assertNear } from "../support/assert-near.ts";
import { installedTrack } from "../support/courses.ts";
import { sharedCsv, testWith } from "../support/needs.ts";

const NEEDS = ["game", "shared"];

testWith(NEEDS, "the drivelines of all 21 race tracks have the expected figures", async () => {
  const rows = sharedCsv("game/track-figures.csv");
  assert.equal(rows.length, 21);
  for (const row of rows) {
    const track = await installedTrack(row.track);
    const { nodes, mainLoop, lapLength, mainLoopLength } = buildCourse(track).driveline;
    assert.deepEqual([
      row.track,
      nodes.length,
      mainLoop.length,
      nodes.filter((node) => node.steep).length,
      nodes.filter((node) => node.successors.length > 1).length,
    ], [row.track, row.quads, row.main_loop_quads, row.steep_quads, row.forks]);
    assertNear(lapLength, row.lap_length, 0.05, `${row.track} lap`);
    assertNear(mainLoopLength, row.main_loop_length, 0.05, `${row.track} main loop`);
    const reversed = buildCourse(track, { reverse: true }).driveline;
    assertNear(reversed.lapLength, row.lap_length_reverse, 0.05, `${row.track} in reverse`);
  }
});

testWith(NEEDS, "items land within 1 cm of where the game drops them", async () => {
  const rows = ["hacienda", "lighthouse", "olivermath", "scotland"].flatMap((track) =>
    sharedCsv(`traces/items/${track}.csv`).map((row) => ({ track, ...row }))
  ).concat(sharedCsv("traces/items/sample_changers.csv"));
  assert.ok(rows.length > 100);
  for (const row of rows) {
    const course = buildCourse(await installedTrack(row.track));
    const written = [row.xml_x, row.xml_y, row.xml_z];
    const { position, normal } = course.dropItem({ position: written, drop: row.drop !== 0 });
    const what = `${row.track} ${written}`;
    assertNear(distance(position, [row.x, row.y, row.z]), 0, 0.01, what);
    assertNear(distance(normal, [row.normal_x, row.normal_y, row.normal_z]), 0, 0.01, what);
    if (row.graph_node === undefined) continue;
    assert.equal(quadAt(course.driveline, position)?.index ?? -1, row.graph_node, what);
  }
});
