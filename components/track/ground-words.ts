import { formatDecimal } from "../../lib/numbers.ts";
import type { Hit } from "../../sim/track/course.ts";
import { SURFACE_KINDS, surfaceKind } from "../../view/surface-kinds.ts";

/** As in `yellow dirt, 70% speed`. */
export function describeGround({ material, surface, instance }: Hit): string {
  const texture = material?.name.replace(/\.\w+$/, "").replace(/^stk_/, "").replaceAll("_", " ");
  const name = instance.visible ? texture || "an object" : "something invisible";
  const kind = surfaceKind(surface);
  const effect = kind === "slow"
    ? `${formatDecimal(surface.maxSpeed * 100, 0)}% speed`
    : SURFACE_KINDS[kind].label.toLowerCase();
  return `${name}, ${effect}`;
}
