// What the attributes of a placed element mean for drawing and for collision.
import { attributeText, childrenNamed, firstChild, type XmlElement } from "../xml/tree.ts";
import { flagOf, numberOf } from "./attributes.ts";
import type {
  Animation,
  Collision,
  Direction,
  Instance,
  Looseness,
  Shape,
  TextureScroll,
} from "./track.ts";

export type Behaviour = Pick<Instance, "visible" | "animation" | "loose" | "collision">;

/** The main model, water and static objects are all part of the ground. */
export const GROUND: Behaviour = {
  visible: true,
  collision: { shape: "exact", catchesItems: true, driveable: true, effect: "none" },
};

const TYPES_WITHOUT_MODEL = ["billboard", "sfx-emitter", "action-trigger", "cutscene_camera"];
const EFFECTS = ["reset", "explode", "flatten"] as const;

export function isDetailInstance(element: XmlElement): boolean {
  return flagOf(element, "lod_instance") ?? false;
}

export function lacksModelByType(element: XmlElement): boolean {
  return TYPES_WITHOUT_MODEL.includes(attributeText(element, "type") ?? "");
}

export function hasCurves(element: XmlElement): boolean {
  return firstChild(element, "curve") !== undefined;
}

/** A static object collides whatever its `interaction` says, even `ghost`. */
export function staticBehaviour(element: XmlElement): Behaviour {
  const hidden = attributeText(element, "interaction") === "physics-only";
  return hidden && !isDetailInstance(element) ? { ...GROUND, visible: false } : GROUND;
}

export function objectBehaviour(element: XmlElement, animation?: Animation): Behaviour {
  const interaction = attributeText(element, "interaction");
  const background = attributeText(element, "renderpass") === "skybox";
  const movable = attributeText(element, "type") === "movable";
  const ghost = background || interaction === "ghost" || interaction === "none";
  return {
    visible: interaction !== "physicsonly",
    // A loose object leaves its library, and so does not move with it.
    animation: movable ? undefined : animation,
    loose: movable && !ghost ? readLooseness(element) : undefined,
    collision: ghost ? null : readCollision(element, movable || animation !== undefined),
  };
}

export function canMove({ animation, loose }: Instance): boolean {
  return animation !== undefined || loose !== undefined;
}

/** Without a mass it stands fast. */
function readLooseness(element: XmlElement): Looseness | undefined {
  const mass = numberOf(element, "mass") ?? 0;
  return mass <= 0 ? undefined : {
    mass,
    friction: numberOf(element, "friction") ?? 0.5,
    restitution: numberOf(element, "restitution") ?? 0,
    resetBelow: numberOf(element, "reset-when-below") ?? -Infinity,
  };
}

function readCollision(element: XmlElement, moves: boolean): Collision {
  const shape = readShape(attributeText(element, "shape") ?? "");
  const effect = EFFECTS.find((name) => flagOf(element, name)) ?? "none";
  const joinsGround = !moves && effect === "none" &&
    !attributeText(element, "on-kart-collision");
  const driveable = shape === "exact" && (flagOf(element, "driveable") ?? false);
  return { shape, catchesItems: joinsGround || driveable, driveable, effect };
}

function readShape(written: string): Shape {
  if (written === "cone" || written === "cylinder") return `${written}Y`;
  return /^(?:exact|sphere|(?:cone|cylinder)[XYZ])$/.test(written) ? written as Shape : "box";
}

/**
 * The races in which an element exists. `if` names a script function, which cannot be run here,
 * so its name decides: an ordinary race is not any special case, unless it is the reverse one.
 */
export function directionsOf(element: XmlElement): Direction | "both" | "neither" {
  const condition = attributeText(element, "if");
  if (!condition || condition === "true") return "both";
  const negated = /No(?:t|(?![a-z]))/.test(condition);
  if (/reverse/i.test(condition)) return negated ? "forward" : "reverse";
  return negated ? "both" : "neither";
}

/** The game takes at most one step a frame. */
const SHORTEST_STEP = 1 / 60;

export function scrollsOf(element: XmlElement): TextureScroll[] {
  return childrenNamed(element, "animated-texture").map((scroll) => ({
    textureName: attributeText(scroll, "name") ?? "",
    dx: numberOf(scroll, "dx") ?? 0,
    dy: numberOf(scroll, "dy") ?? 0,
    ...flagOf(scroll, "animByStep") &&
      { stepSeconds: Math.max(numberOf(scroll, "dt") ?? 0, SHORTEST_STEP) },
  }));
}
