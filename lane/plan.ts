// What a new lane starts with.
import { defaultStopTime } from "../formats/track/item-edits.ts";
import {
  FUEL_COMPOUND,
  LARGEST_PIT_VALUE,
  readSceneItems,
  ROW,
  type TrackItem,
} from "../formats/track/items.ts";
import { compoundWithId, listCompounds } from "../formats/tuning/compounds.ts";
import type { Tuning } from "../formats/tuning/tuning.ts";
import { type Colour, fromHsl } from "../lib/colour.ts";
import type { Bytes, TrackFiles } from "../lib/files.ts";
import { clamp } from "../lib/maths.ts";
import type { Vec3 } from "../lib/vec3.ts";
import { usualStop } from "../sim/pits/suggest.ts";
import type { Course } from "../sim/track/course.ts";
import { type Box, type Lane, LANE_LIMITS, type LanePlan } from "./description.ts";
import { groundBelow } from "./ground.ts";
import { isAdded } from "./marks.ts";
import { roadOf } from "./road.ts";
import { pointOn } from "./surface.ts";

export const ASPHALT: Colour = 0x73767d;
export const USUAL_WIDTH = 6;
const PUMP = { letter: "F", colour: 0x9456dc };
const KART_SWAP = { letter: "K", colour: 0x909090 };

/** In the colour and with the letter that the game gives the compound. */
export function boxFor(compound: number, stopTime: number, tuning: Tuning): Box {
  if (compound >= FUEL_COMPOUND) {
    return { compound, stopTime, ...compound === FUEL_COMPOUND ? PUMP : KART_SWAP };
  }
  const { shortName, hue, selectable } = compoundWithId(listCompounds(tuning), compound);
  const colour = selectable ? fromHsl(3.6 * Math.max(0, hue), 0.8, 0.48) : KART_SWAP.colour;
  return { compound, stopTime, letter: shortName.toUpperCase().slice(0, 2), colour };
}

/** Soft, medium, hard and fuel. */
export function newPlan({ driveline }: Course, tuning: Tuning, handles: Vec3[]): LanePlan {
  const { stopTime, pumpGap } = usualStop(driveline?.mainLoopLength ?? 0, tuning);
  const boxes = ROW.map(({ compound }) =>
    boxFor(compound, compound === FUEL_COMPOUND ? defaultStopTime(compound) : stopTime, tuning)
  );
  return {
    handles,
    width: USUAL_WIDTH,
    wall: "none",
    colour: ASPHALT,
    boxes,
    pumpGap,
    times: null,
  };
}

export function laneItems(sceneText: string): TrackItem[] {
  return readSceneItems(sceneText).filter(({ kind, element }) =>
    kind === "tyre-change" && isAdded(element)
  );
}

/**
 * The lane's items can be edited like any other, so a scene has the last word on its boxes: the
 * first of `scenes` that has any.
 */
export function withSceneBoxes(
  lane: Lane,
  scenes: readonly (string | null)[],
  tuning: Tuning,
): Lane {
  const items = scenes.map((scene) => laneItems(scene ?? "")).find(({ length }) => length > 0);
  const boxes = items?.slice(0, LANE_LIMITS.boxes).map((item) => {
    const compound = clamp(item.compound, 1, LARGEST_PIT_VALUE);
    const stopTime = clamp(item.stopTime, 0, LARGEST_PIT_VALUE);
    const known = lane.plan.boxes.find((box) => box.compound === compound);
    return { ...known ?? boxFor(compound, stopTime, tuning), stopTime };
  });
  return boxes ? { ...lane, plan: { ...lane.plan, boxes } } : lane;
}

/** The picture that most of the road beside the lane has, to take the lane's colour from. */
export async function roadPicture(
  files: TrackFiles,
  course: Course,
  { sections }: Lane,
): Promise<Bytes | null> {
  const road = roadOf(course)!;
  const textures = sections.flatMap((section) =>
    groundBelow(course, road.nearest(pointOn(section, 0)).centre, 2, 3)?.material?.texture ?? []
  );
  const [[commonest] = []] = [...Map.groupBy(textures, ({ path }) => path).values()]
    .sort((a, b) => b.length - a.length);
  return await (commonest && files[commonest.root]?.read(commonest.path).catch(() => null)) ?? null;
}
