// The policy engine against what the game of January 2026 was seen to do.
import assert from "node:assert/strict";
import { checkPolicyFile } from "../../checks/policy/check-file.ts";
import { readAsGame } from "../../formats/policy/game-reader.ts";
import { POLICY_BUILDS } from "../../formats/policy/layouts.ts";
import { totalWeight } from "../../formats/policy/policy.ts";
import { INPUT } from "../../formats/policy/vocabulary.ts";
import { writeAsGame } from "../../formats/policy/write.ts";
import { emptySlot } from "../../formats/powerups.ts";
import { addToSlot } from "../../sim/policy/boxes.ts";
import { sharedCsv, testWith } from "../support/needs.ts";
import { engineFor, policyFile } from "./samples.ts";

const build = POLICY_BUILDS.january2026;
const recording = (name) => sharedCsv(`traces/policy/${name}.csv`);

function actOut(duringLap, slot) {
  const [, fired] = /^fires (\d+)/.exec(duringLap) ?? [];
  const [, count, type] = /^box gives (\d+) (.*)/.exec(duringLap) ?? [];
  if (type) addToSlot(slot, { type, count: Number(count) }, Infinity);
  if (fired && (slot.count -= fired) === 0) slot.type = "nothing";
}

testWith(["shared"], "every crossing of the eight worked examples matches the game", () => {
  const crossings = recording("examples");
  for (const { example, policy, race_laps, as_written_by_game } of recording("examples_index")) {
    let draw;
    const random = () => draw();
    const engine = engineFor(policy, { laps: race_laps, build, random });
    const [kart] = engine.karts;
    const slot = emptySlot();
    assert.equal(writeAsGame(engine.policy, build).trimEnd(), as_written_by_game);
    for (const row of crossings.filter((crossing) => crossing.example === example)) {
      let roll = "";
      draw = () =>
        ((roll = row.roll) + 0.5) / totalWeight(engine.policy.sections[row.section].pool);
      assert.deepEqual(slot, { type: row.held_type, count: row.held_count });
      engine.cross(0, 1, row.t, slot);
      assert.deepEqual(
        [kart.lap, kart.sectionIndex, roll, slot, kart.wearMultiplier, kart.fuelMultiplier],
        [row.lap, row.section, row.roll, { type: row.after_type, count: row.after_count }]
          .concat(row.wear_mult, row.fuel_mult),
      );
      assert.equal(kart.refillsNitro, false);
      actOut(row.during_lap, slot);
    }
  }
  assert.equal(crossings.length, 46);
});

testWith(["shared"], "boxes give the recorded odds, and a new pool arrives a lap late", () => {
  const engine = engineFor(recording("examples_index")[5].policy, { laps: 4, build });
  const drawn = [];
  for (let lap = 0; lap < 4; lap++) {
    engine.cross(0, 1, 20 * lap, emptySlot());
    const gifts = Array.from({ length: 32768 }, emptySlot);
    gifts.forEach((gift, roll) => engine.boxes.contentsFor(roll, 1, 20, gift));
    const byType = Map.groupBy(gifts, ({ count, type }) => `${count} ${type}`);
    drawn.push(...[...byType].map(([gift, { length }]) => `${lap} ${gift} ${length}`).sort());
  }
  assert.deepEqual(
    drawn,
    recording("example6_box_odds").map((row) => Object.values(row).join(" ")),
  );
});

testWith(["shared"], "fifteen strings load, fail and grant as they did in the game", () => {
  for (const row of recording("strings")) {
    const { outcome, sections } = readAsGame(row.policy, build);
    const errors = checkPolicyFile(policyFile(row.policy), "a.xml")
      .filter(({ severity }) => severity === "error");
    assert.equal(outcome === "throws", row.outcome === "exits before the race", row.case);
    if (row.outcome !== "races") assert.ok(errors.length > 0, row.case);
    if (outcome === "throws") continue;
    const engine = engineFor("normal", {
      laps: 3,
      build,
      ...sections[0] && { policy: { sections } },
    });
    assert.equal(writeAsGame(engine.policy, build).trimEnd(), row.as_written_by_game, row.case);
    if (row.outcome !== "races") continue;
    const [kart] = engine.karts;
    const brakeWorks = () => Number(!(kart.forbiddenInputs & INPUT.brake));
    const [onGrid, slot] = [brakeWorks(), emptySlot()];
    engine.cross(0, 1, 0, slot);
    assert.deepEqual(
      [slot.count, slot.type, kart.wearMultiplier, kart.fuelMultiplier, onGrid, brakeWorks()],
      Object.values(row).slice(4),
      row.case,
    );
  }
});

testWith(["shared"], "every limiter of the pace car goes on and off on the recorded tick", () => {
  const rows = recording("pace_car");
  for (const { run, policy, race_laps } of recording("pace_car_index")) {
    const events = rows.filter((row) => row.run === run);
    const engine = engineFor(policy, { laps: race_laps, kartCount: 4, build });
    const byTick = Map.groupBy(events, ({ tick }) => tick);
    const [order, limited, changes] = [[0, 1, 2, 3], [false, false, false, false], []];
    for (let tick = -1; tick <= events.at(-1).tick; tick++) {
      for (const { kart_index, position } of byTick.get(tick) ?? []) {
        order.splice(position - 1, 0, ...order.splice(order.indexOf(kart_index), 1));
      }
      for (const [kart, { pace }] of engine.karts.entries()) {
        engine.update(kart, order.indexOf(kart) + 1, tick / 120);
        if (pace.limited === limited[kart]) continue;
        limited[kart] = pace.limited;
        changes.push([tick, kart, pace.limited ? "limiter_on" : "limiter_off"]);
      }
      for (const { event, kart_index, position } of byTick.get(tick) ?? []) {
        if (event === "cross") engine.cross(kart_index, position, tick / 120, emptySlot());
      }
    }
    const recorded = events.filter(({ event }) => event !== "cross");
    assert.deepEqual(changes, recorded.map((row) => [row.tick, row.kart_index, row.event]), run);
  }
});
