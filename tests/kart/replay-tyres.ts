// Feeds a recording's inputs to the tyres and the tank, one wear step a row.
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { Load } from "../../sim/kart/load.ts";
import { STOCK_MODELS } from "../../sim/kart/models.ts";
import { Tank } from "../../sim/kart/tank.ts";
import { Tyres } from "../../sim/kart/tyres.ts";
import { sharedCsv } from "../support/needs.ts";
import { FUEL_MODES, sampleTuning } from "./replay-manoeuvre.ts";

/** The changed attributes are those of compound 2, so every other item stays as it is. */
function customLayer() {
  const values = sharedCsv("traces/tyres/custom_attributes.csv").map((row) => [
    `tyres.${row.attribute}`,
    { value: `*1 ${row.value_for_compound_2}${" *1".repeat(8)}` },
  ]);
  return { values: new Map(values) };
}

/** The largest error on any tick, by column. */
export function replayTyres({ file, kart, compound, fuel_mode }) {
  const stats = kartStats(sampleTuning("2026-01"), {
    kartClass: STOCK_MODELS.find(({ ident }) => ident === kart).kartClass,
    extraLayers: file.includes("custom") ? [customLayer()] : [],
  });
  const tyres = new Tyres(stats.compounds[compound - 1]);
  const tank = new Tank(stats.fuel, FUEL_MODES[fuel_mode]);
  const load = new Load();
  const errors = { traction: 0, turning: 0, fuel: 0, top_speed: 0 };
  for (const row of sharedCsv(`traces/tyres/${file}`)) {
    Object.assign(load, {
      speed: row.speed,
      grounded: row.on_ground === 1,
      ground: row.slowdown,
      zipper: row.zipper === 1,
      throttle: row.throttle,
      brakePressure: row.brake,
      curvature: Math.abs(row.steer),
      skidding: row.skidding === 1,
      skidLevel: row.skid_level,
      wearMultiplier: row.wear_mult,
      fuelMultiplier: row.fuel_mult,
    });
    if (row.crash) tyres.crash(1);
    tyres.use(load, tank, stats);
    const ours = {
      traction: tyres.traction,
      turning: tyres.turning,
      fuel: tank.litres,
      top_speed: tank.topSpeed(tyres.topSpeed(stats.engine.maxSpeed)),
    };
    for (const column in errors) {
      errors[column] = Math.max(errors[column], Math.abs(ours[column] - row[column]));
    }
  }
  return errors;
}
