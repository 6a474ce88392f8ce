import assert from "node:assert/strict";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { DEFAULT_SETUP } from "../../drive/setup.ts";
import { startSession } from "../../drive/start-session.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { TUX } from "../../sim/kart/models.ts";
import { buildCourse } from "../../sim/track/course.ts";

export const track = await loadTrack(demoTrackFiles());
export const course = buildCourse(track);
export const EVENT = { course, tuning: builtInTuning(), items: readSceneItems(track.sceneText) };
export const FLAT_OUT = { writeTo: (_, controls) => controls.throttle = 1 };

export function start(setup, event = {}, opponents = []) {
  const session = startSession({ ...DEFAULT_SETUP, ...setup }, { ...EVENT, ...event }, {
    players: [TUX, TUX],
    opponents,
  });
  const [seat] = session.seats;
  const until = (condition) => {
    while (!condition()) {
      assert.ok(session.race.clock < 300, `never: ${condition}`);
      if (session.seekingTo === null) session.advance(0.1, FLAT_OUT);
      else session.seek(FLAT_OUT);
    }
  };
  return { session, seat, kart: seat.kart, until };
}
