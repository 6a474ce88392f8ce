import assert from "node:assert/strict";
import { join } from "node:path";
import { builtInTuning, builtInTuningText } from "../../formats/tuning/built-in.ts";
import { compoundColour, listCompounds } from "../../formats/tuning/compounds.ts";
import { curveAt } from "../../formats/tuning/curve.ts";
import { kartStats, layerOf } from "../../formats/tuning/kart-stats.ts";
import {
  DIFFICULTIES,
  readKartLayer,
  readTuning,
  StockTuningError,
} from "../../formats/tuning/tuning.ts";
import { assertNear } from "../support/assert-near.ts";
import { GAME, sharedCsv, testWith } from "../support/needs.ts";
import { packedTuning, sample, SAMPLES } from "./support.ts";

Deno.test("a medium kart on hard with a 5% handicap combines four layers", () => {
  const { engine } = kartStats(builtInTuning(), { difficulty: "hard", handicap: 10 });
  assertNear(engine.maxSpeed, 23.742, 1e-3);
  assertNear(engine.power, 769.95, 1e-2);
  assertNear(engine.brakeFactor, 34.2, 1e-4);
});

Deno.test("a kart's own file and further layers apply last, in order", () => {
  const own = readKartLayer('<kart type="light"><engine max-speed="30"/></kart>', "kart.xml");
  const extraLayers = [own, layerOf({ engine: { maxSpeed: "*2" } })];
  const stats = kartStats(builtInTuning(), { handicap: 48, extraLayers });
  assert.equal(stats.engine.maxSpeed, 60);
  assertNear(stats.pitSpeedLimit, 2.6307, 1e-4);
});

Deno.test("an unknown class gets the first, and repeats count as in the game", () => {
  const text = builtInTuningText().replace(
    '<characteristic name="light">',
    '$&<mass value="1" value="100"/><mass value="2"/><engine power=""/>',
  ).replace("</kart-types>", '<characteristic name="light"><mass value="3"/></characteristic>$&');
  const stats = kartStats(readTuning(text), { kartClass: "hovercraft" });
  assert.deepEqual([stats.mass.value, stats.engine.power], [100, 975]);
});

Deno.test("a packed file has the same curves, and January's fixed behaviour", () => {
  const january = kartStats(packedTuning(), { difficulty: "easy" });
  assert.equal(january.simulatedAs, "2026-01");
  assert.deepEqual(january.compounds[2].curves, kartStats(builtInTuning()).compounds[2].curves);
  assert.equal(january.fuel.turnRadiusIncrease, 0);
  assertNear(january.turn.timeResetSteer, 0.18, 1e-4);
  const extraLayers = [layerOf({ friction: { dragCoefficient: "1" } })];
  assert.equal(kartStats(packedTuning(), { extraLayers }).friction.dragCoefficient, 5);
});

Deno.test("the compound list needs no tuning", () => {
  assert.deepEqual(listCompounds(), listCompounds(builtInTuning()));
  const offered = listCompounds().filter(({ selectable }) => selectable);
  assert.deepEqual(offered.map(({ shortName }) => shortName), ["S", "M", "H", "CHEAT"]);
  assert.equal(compoundColour(offered[2]), "hsl(227, 80%, 50%)");
});

testWith(["shared"], "the built-in tuning has every combined value of the current game", () => {
  const current = sample("current");
  assert.deepEqual([...builtInTuning().classes.keys()], [...current.classes.keys()]);
  const choices = [
    ...DIFFICULTIES.flatMap((difficulty) =>
      [...current.classes.keys()].map((kartClass) => ({ difficulty, kartClass }))
    ),
    ...Array.from({ length: 49 }, (_, handicap) => ({ handicap })),
  ];
  for (const choice of choices) {
    assert.deepEqual(kartStats(builtInTuning(), choice), kartStats(current, choice));
  }
});

testWith(["shared"], "each of the mod's files has its generation and lacks nothing", () => {
  for (const name of SAMPLES) {
    const { generation, unset } = kartStats(sample(name));
    assert.deepEqual([generation, unset], [name, []]);
  }
});

testWith(["shared"], "a file of 2025 is read under today's names", () => {
  const { simulatedAs, virtualmass, compounds } = kartStats(sample("2025-07"), {
    kartClass: "light",
  });
  assert.equal(simulatedAs, "current");
  assertNear(virtualmass.value, 210, 1e-4);
  assert.deepEqual([
    compounds[0].name,
    compounds[1].skidFactorFull,
    compounds[1].minLifeTractionGui,
  ], ["SOFT+", 3, 800]);
});

testWith(["shared"], "unpacked curves give the factors that the game recorded", () => {
  const { compounds } = kartStats(sample("2026-01"));
  const rows = sharedCsv("traces/tyres/response.csv");
  assert.equal(rows.length, 410);
  for (const row of rows) {
    const { curves } = compounds[row.compound - 1];
    assertNear(curveAt(curves.topspeed, row.life_pct), row.top_speed_factor, 1e-5);
    assertNear(curveAt(curves.traction, row.life_pct), row.engine_factor, 1e-5);
    assertNear(curveAt(curves.turning, row.life_pct), row.steer_factor, 1e-5);
  }
});

testWith(["game"], "the stock game's file is recognised as not the mod's", () => {
  const text = Deno.readTextFileSync(join(GAME, "kart_characteristics.xml"));
  assert.throws(() => readTuning(text), StockTuningError);
});
