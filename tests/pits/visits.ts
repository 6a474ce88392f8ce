// Two laps of the demo with one visit to the pits. The same driver also drove the mod's kart, and
// tests/fixtures/mod/visits.csv has what that did, so a change to the routes needs new runs.
import { createDriver } from "../../sim/driver/driver.ts";
import { modelOfClass } from "../../sim/kart/models.ts";
import { PitDriver } from "../../sim/pits/pit-driver.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { createRace } from "../../sim/race/race.ts";

export const VISITS = {
  "soft": { changer: "soft" },
  "medium": { changer: "medium" },
  "hard": { changer: "hard" },
  "soft in reverse": { changer: "soft", reverse: true },
  "light kart": { changer: "hard", kartClass: "light" },
  "heavy kart": { changer: "soft", kartClass: "heavy" },
  "a quarter of fuel": { pump: "fuel", fuelShare: 0.25, fuelMode: "weightless" },
  "a full tank": { pump: "fuel", fuelShare: 1, fuelMode: "on" },
  "hard and half a tank": { changer: "hard", pump: "fuel", fuelShare: 0.5, fuelMode: "on" },
};

export function visitRace(visit, stops, { course, tuning, items }) {
  const { changer, pump, fuelShare, fuelMode = "off", kartClass = "medium" } = visit;
  const indexOf = (id) => id && items.findIndex((item) => item.id === id);
  const driver = new PitDriver(createDriver({ style: "smooth" }), new PitPlanner(course, items));
  if (stops) driver.call({ changer: indexOf(changer), pump: indexOf(pump), fuelShare });
  return createRace({
    course,
    tuning,
    items,
    entrants: [{ driver, model: modelOfClass(kartClass) }],
    settings: { laps: 2, fuelMode },
    powerups: false,
    countdown: false,
  });
}
