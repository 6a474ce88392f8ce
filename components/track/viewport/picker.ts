import { groundInSight, type LandedItem } from "../../../editor/track/ground.ts";
import { itemsOf } from "../../../editor/track/items.ts";
import { trackOf } from "../../../editor/track/loaded-track.ts";
import { along, cross, distance, dot, length, subtract, type Vec3 } from "../../../lib/vec3.ts";
import type { CourseCheck } from "../../../sim/track/course-checks.ts";
import type { Hit } from "../../../sim/track/course.ts";
import { Vector } from "../../../sim/vector.ts";
import type { ScreenPoint, Stage } from "../../../view/stage.ts";
import type { ItemsView } from "../../../view/track/items-view.ts";
import { workspace } from "../../workspace.ts";

const { course } = trackOf(workspace);
const { items } = itemsOf(workspace);

/** An item counts as a ball of this radius, resting on its landing point. */
const ITEM_RADIUS = 0.6;
const PIXELS_OF_GRACE = { mouse: 8, touch: 18 };
const SIGHT = 10_000;
/** A check line seen edge on, as from above, is picked within this many pixels of its top. */
const EDGE_PIXELS = 5;

export interface Gesture {
  /** Without it, dragging moves the camera. */
  drag?: (to: ScreenPoint) => void;
  drop?: (at: ScreenPoint) => void;
  /** Letting go without having moved. */
  click: () => void;
  /** When it is over, however it ended. */
  end?: () => void;
}

export function pixelsBetween(a: ScreenPoint, b: ScreenPoint): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Finds what is at a point of the picture. */
export class Picker {
  constructor(readonly stage: Stage, private readonly itemsView: ItemsView) {}

  ground(point: ScreenPoint): Hit | null {
    const { origin, direction } = this.stage.rayAt(point);
    return course.peek() && groundInSight(course.peek()!, origin, direction);
  }

  /** By its label or its body, and from afar by a near miss. */
  item(point: ScreenPoint, byTouch = false): LandedItem | undefined {
    const labelled = items.peek()[this.itemsView.labelAt(point)];
    if (labelled) return labelled;
    const { origin, direction } = this.stage.rayAt(point);
    const grace = byTouch ? PIXELS_OF_GRACE.touch : PIXELS_OF_GRACE.mouse;
    let nearest: { item: LandedItem; pixels: number } | undefined;
    for (const item of items.peek()) {
      const centre = along(item.landing.position, item.landing.normal, ITEM_RADIUS);
      const onScreen = this.stage.project(centre);
      if (!onScreen) continue;
      const pixels = pixelsBetween(point, onScreen);
      const passing = along(origin, direction, dot(subtract(centre, origin), direction));
      if (pixels > grace && distance(passing, centre) > ITEM_RADIUS) continue;
      if (!nearest || pixels < nearest.pixels) nearest = { item, pixels };
    }
    return nearest?.item;
  }

  itemsWithin(a: ScreenPoint, b: ScreenPoint): LandedItem[] {
    return items.peek().filter(({ landing }) => {
      const at = this.stage.project(landing.position);
      return at && (at.x - a.x) * (at.x - b.x) <= 0 && (at.y - a.y) * (at.y - b.y) <= 0;
    });
  }

  check(point: ScreenPoint): CourseCheck | undefined {
    const { origin, direction } = this.stage.rayAt(point);
    const [from, to] = [origin, along(origin, direction, SIGHT)].map((end) => Vector.from(end));
    return course.peek()?.checks.find(({ wall, sphere }) => {
      if (sphere) {
        const offset = subtract(sphere.centre, origin);
        return dot(offset, direction) > 0 && length(cross(offset, direction)) < sphere.radius;
      }
      return wall &&
        (wall.isCrossed(from, to) || this.#isNear(point, wall.corners[2], wall.corners[3]));
    });
  }

  #isNear(point: ScreenPoint, from: Vec3, to: Vec3): boolean {
    const [a, b] = [this.stage.project(from), this.stage.project(to)];
    if (!a || !b) return false;
    const detour = pixelsBetween(a, point) + pixelsBetween(point, b);
    return detour < Math.hypot(pixelsBetween(a, b), 2 * EDGE_PIXELS);
  }
}
