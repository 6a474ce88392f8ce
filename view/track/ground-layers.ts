// What karts drive on and bump into, drawn from the very triangles that they collide with.
import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Mesh,
  MeshBasicMaterial,
} from "three";
import type { CollisionPart } from "../../sim/track/collision.ts";
import type { Course } from "../../sim/track/course.ts";
import { TRIANGLE_SIZE, triangleNormal } from "../../sim/track/triangle.ts";
import { Vector } from "../../sim/vector.ts";
import { INVISIBLE_WALL_COLOUR, SURFACE_KINDS, surfaceKind } from "../surface-kinds.ts";

/** The upward share of the normal below which a face is a wall and not ground. */
const STEEPEST_GROUND = 0.5;

type Painter = (part: CollisionPart, normal: Vector) => string | null;

export function surfaceLayer(course: Course): Mesh {
  return paintTriangles(course, 0.8, ({ surface, instance }, normal) => {
    // An invisible roof would hide the ground under it, but a rescue plane is the ground.
    if (!instance.visible && !surface.reset) return null;
    const isGround = (instance.visible ? normal.y : Math.abs(normal.y)) > STEEPEST_GROUND;
    return isGround || surface.hasGravity ? SURFACE_KINDS[surfaceKind(surface)].colour : null;
  });
}

export function invisibleWallLayer(course: Course): Mesh {
  return paintTriangles(
    course,
    0.3,
    ({ instance }) => instance.visible ? null : INVISIBLE_WALL_COLOUR,
  );
}

function paintTriangles({ collision, kartLayers }: Course, opacity: number, paint: Painter): Mesh {
  const positions: number[] = [];
  const colours: number[] = [];
  const normal = new Vector();
  const known = new Map<string, Color>();
  collision.layers.forEach((layers, triangle) => {
    if ((layers & kartLayers) !== kartLayers) return;
    const first = triangle * TRIANGLE_SIZE;
    triangleNormal(collision.corners, first, normal);
    const colour = paint(collision.partOf(triangle), normal);
    if (colour === null) return;
    const { r, g, b } = known.get(colour) ?? known.set(colour, new Color(colour)).get(colour)!;
    positions.push(...collision.corners.subarray(first, first + TRIANGLE_SIZE));
    colours.push(r, g, b, r, g, b, r, g, b);
  });
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 3));
  const material = new MeshBasicMaterial({
    vertexColors: true,
    transparent: true,
    opacity,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    fog: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
  });
  return new Mesh(geometry, material);
}
