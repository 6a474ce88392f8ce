import type { Instance, Track } from "../../formats/track/track.ts";
import { along, scale, UP, type Vec3 } from "../../lib/vec3.ts";
import { CollisionMesh, type CollisionPart, LAYER, Ray } from "./collision.ts";
import { buildChecks, type CourseCheck } from "./course-checks.ts";
import { buildDriveline, type Driveline } from "./driveline.ts";
import { quadAt } from "./place.ts";
import { type Pose, poseOnSurface } from "./pose.ts";
import { type SmoothNormals, smoothNormalsOf } from "./smooth-normals.ts";
import { gridPose } from "./start-grid.ts";

/** The game drops an item from this far above the point in its file. */
const DROP_LIFT = 0.1;
const DROP_REACH = 10_000;
/** The ground must be within this below a grid slot. */
export const START_DROP_REACH = 5;

/** Where a ray met the track. */
export interface Hit extends CollisionPart {
  position: Vec3;
  /** On the side that the ray came from. */
  normal: Vec3;
  distance: number;
}

interface RayOptions {
  /** What stops karts (the default), what items land on, or what is both solid and drawn. */
  against?: "karts" | "items" | "visible";
  reach?: number;
}

/** Where the game puts an item. */
export interface Landing {
  position: Vec3;
  normal: Vec3;
  /** Null if it stays where it was written: it is not dropped, or nothing is below it. */
  ground: Hit | null;
}

/** A track as it is raced in one direction. */
export class Course {
  /** Null without usable quads. Collision and item drops work all the same. */
  declare readonly driveline: Driveline | null;
  declare readonly checks: CourseCheck[];
  /** The `LAYER` bits of what stops karts in this direction. */
  declare readonly kartLayers: number;
  /** Null unless the track asks for them. */
  declare readonly smoothNormals: SmoothNormals | null;
  readonly #direction: number;
  readonly #ray = new Ray();

  constructor(readonly track: Track, readonly reverse: boolean, readonly collision: CollisionMesh) {
    this.driveline = track.quadGraph && buildDriveline(track.quadGraph, reverse);
    this.checks = buildChecks(track.checks, this.driveline, reverse);
    this.smoothNormals = track.info.smoothNormals ? smoothNormalsOf(collision) : null;
    this.#direction = reverse ? LAYER.reverse : LAYER.forward;
    this.kartLayers = LAYER.karts | this.#direction;
  }

  /** The nearest hit along a `direction` of unit length. */
  castRay(origin: Vec3, direction: Vec3, options: RayOptions = {}): Hit | null {
    const { against = "karts", reach = Infinity } = options;
    const ray = this.#ray;
    ray.origin.setVec3(origin);
    ray.direction.setVec3(direction);
    if (!this.collision.cast(ray, reach, LAYER[against] | this.#direction)) return null;
    const { instance, material, surface } = this.collision.partOf(ray.triangle);
    const { distance } = ray;
    const position = along(origin, direction, distance);
    return { position, normal: ray.normal.toVec3(), distance, instance, material, surface };
  }

  /** Drops an item as the game does: along the normal of the quad it is on, or straight down. */
  dropItem({ position, drop = true }: { position: Vec3; drop?: boolean }): Landing {
    if (!drop) return { position, normal: UP, ground: null };
    const up = quadAt(this.driveline, position)?.normal ?? UP;
    const ground = this.castRay(along(position, up, DROP_LIFT), scale(up, -1), {
      against: "items",
      reach: DROP_REACH,
    });
    return { position: ground?.position ?? position, normal: ground?.normal ?? UP, ground };
  }

  /** A grid slot, counted from 0, as the scene places it: usually a little above the road. */
  gridPose(slot: number): Pose {
    return gridPose(this.track.startGrid, this.driveline, slot);
  }

  /** The ground under a pose, if it is near enough for the game to start a kart there. */
  groundUnder({ position, up }: Pose): Hit | null {
    const reach = START_DROP_REACH + DROP_LIFT;
    return this.castRay(along(position, up, DROP_LIFT), scale(up, -1), { reach });
  }

  /** A grid slot, dropped onto the ground. */
  startPose(slot: number): Pose {
    const pose = this.gridPose(slot);
    const ground = this.groundUnder(pose);
    return ground ? poseOnSurface(ground.position, pose.forward, ground.normal) : pose;
  }
}

/** Keyed by instances, so that both directions, and a track with edited checks, share one. */
const collisionMeshes = new WeakMap<readonly Instance[], CollisionMesh>();

/** Throws an `InputError` for a track with more solid triangles than the limit. */
export function buildCourse(track: Track, { reverse = false }: { reverse?: boolean } = {}): Course {
  const collision = collisionMeshes.get(track.instances) ??
    new CollisionMesh(track.instances, track.info.sceneFile);
  collisionMeshes.set(track.instances, collision);
  return new Course(track, reverse, collision);
}

/** One for each direction that the track can be raced in, forwards first. */
export function racedCourses(track: Track): Course[] {
  const directions = track.info.allowsReverse ? [false, true] : [false];
  return directions.map((reverse) => buildCourse(track, { reverse }));
}
