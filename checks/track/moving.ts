// Items against the objects that follow curves.
import type { Instance, Track } from "../../formats/track/track.ts";
import { along, UP } from "../../lib/vec3.ts";
import { listInWords } from "../../lib/words.ts";
import type { Course } from "../../sim/track/course.ts";
import { type Crossing, firstCrossing, moversOf } from "../../sim/track/movers.ts";
import { quadAt } from "../../sim/track/place.ts";
import type { Dropped } from "./landing.ts";
import { NOSE_HEIGHT, pitLane, remembered } from "./pit-lane.ts";
import type { Placed, TrackFinding } from "./source.ts";

const POSITION_CHANNELS = 3;
const HARM = {
  none: "shoves or blocks",
  reset: "forces a rescue of",
  explode: "blows up",
  flatten: "flattens",
};

/** A sentence on what an object does to a kart in its path. */
export function harmOf({ id, line, levels, collision }: Instance): string {
  const name = id || levels[0].model.location.path;
  return `“${name}”, on line ${line} of the scene, ${
    HARM[collision!.effect]
  } a kart that it meets.`;
}

export function* attachmentFindings(
  items: readonly Placed[],
  { instances, animations, groundIsComplete }: Track,
): Generator<TrackFinding> {
  const attached = items.filter(({ item }) => item.attached !== "");
  if (attached.length === 0 || !groundIsComplete) return;
  const ids = new Set(instances.map(({ id }) => id));
  for (const placed of attached) {
    const id = placed.item.attached;
    const curves = animations.get(id)?.curves;
    if (!curves) {
      const cause = ids.has(id)
        ? `“${id}” has no curves of its own`
        : `No object has the id “${id}”`;
      yield placed.finding("item-attached", `${cause}, so this item does not move.`);
    } else if (curves.some(({ channel }) => channel < POSITION_CHANNELS)) {
      const message =
        `“${id}” has position curves, which the game counts twice for this item, so it does not stay with it.`;
      yield placed.finding("item-outruns", message);
    }
  }
}

/** What crosses the main road is every racer's hazard, and no fault of the pit's. */
function crossingAt(course: Course, { landing: { position } }: Dropped): Crossing | undefined {
  const { driveline } = course;
  return remembered(course, `crossing ${position}`, () => {
    const way = (driveline && pitLane(course, driveline, position)?.throughPit) ?? [];
    const offRoad = way.filter((point) => !quadAt(driveline, point)?.onMainLoop)
      .map((point) => along(point, UP, -NOSE_HEIGHT));
    return firstCrossing(course.track, [position, ...offRoad]);
  });
}

/** One finding for each object that passes through a pit or the way to it. */
export function* crossingFindings(
  pits: readonly Dropped[],
  courses: readonly Course[],
): Generator<TrackFinding> {
  const living = courses.filter((course) => moversOf(course.track).length > 0);
  const crossed = pits.flatMap((pit) => {
    const crossing = living.map((course) => crossingAt(course, pit)).find(Boolean);
    return crossing ? [{ ...crossing, pit }] : [];
  });
  for (const [instance, group] of Map.groupBy(crossed, ({ instance }) => instance)) {
    const [{ pit, position }] = group;
    const names = listInWords([...new Set(group.map(({ pit }) => `the ${pit.name}`))]);
    const message = `The way to ${names} is in the path of a moving object. ${harmOf(instance)}`;
    yield pit.placed.finding("pit-crossed", message, { position });
  }
}
