import { MOUSE, Spherical, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/examples/jsm/controls/OrbitControls.js";
import { boundsAround } from "../../formats/mesh/mesh.ts";
import { clamp, FULL_TURN, radians } from "../../lib/maths.ts";
import { distance, midpoint, type Vec3 } from "../../lib/vec3.ts";
import type { ScreenPoint, Stage } from "../stage.ts";

export type CameraMode = "orbit" | "fly" | "top";

/** Angles are from straight down. Flying is orbiting a point just before the lens. */
const MODES = {
  orbit: { fov: 45, least: 0, usual: radians(48), most: radians(88) },
  fly: { fov: 65, least: 0, usual: radians(72), most: Math.PI },
  top: { fov: 20, least: 0, usual: 0, most: 0 },
} as const;

const FLY_PIVOT = 0.05;
const FLY_METRES_A_SECOND = 25;
const FLY_METRES_A_WHEEL_UNIT = 0.04;
const NEAREST = 3;
const FURTHEST = 20_000;
/** The least radius that a framed view takes in, so that one item is seen with its surroundings. */
const LEAST_FRAMED = 13;
const WORKING_RADIUS = 35;
/** Pitches, each with its share of the usual distance. */
const LOW_VIEWS = [[radians(75), 0.6], [radians(80), 0.25]];
const EIGHTHS_ROUND = [0, 1, -1, 2, -2, 3, -3, 4];
const CLEAR_WITHIN = 1.5;

/** Where the camera is, to put it back after a change of page. */
export interface CameraPose {
  mode: CameraMode;
  position: Vec3;
  target: Vec3;
}

/** The editor's three cameras. Points in and out are in the game's frame. */
export class CameraRig {
  /** From above, everything higher than this is left out. */
  ceiling: () => number = () => Infinity;
  onMove: (() => void) | undefined;

  readonly #controls: OrbitControls;
  #mode: CameraMode = "orbit";

  constructor(
    private readonly stage: Stage,
    private readonly groundAt: (point: ScreenPoint) => Vec3 | undefined,
  ) {
    this.#controls = new OrbitControls(stage.camera, stage.canvas);
    Object.assign(this.#controls, { zoomToCursor: true, screenSpacePanning: false, zoomSpeed: 2 });
    this.#controls.addEventListener("start", () => this.#pivotOnGround());
    this.#controls.addEventListener("change", () => this.update());
    stage.canvas.addEventListener("wheel", ({ deltaY }) => {
      if (this.#mode === "fly") this.#shift(this.#sight(), -deltaY * FLY_METRES_A_WHEEL_UNIT);
    }, { passive: true });
    this.#applyMode();
  }

  get pose(): CameraPose {
    const { object, target } = this.#controls;
    return { mode: this.#mode, position: fromStage(object.position), target: fromStage(target) };
  }

  set pose({ mode, position, target }: CameraPose) {
    this.#mode = mode;
    this.stage.camera.position.copy(toStage(position));
    this.#controls.target.copy(toStage(target));
    this.#applyMode();
  }

  /** In radians: 0 faces +Z, and it grows to the right. */
  get heading(): number {
    return -this.#controls.getAzimuthalAngle();
  }

  /** Keeps the same stretch of ground in sight. */
  setMode(mode: CameraMode): void {
    if (mode === this.#mode) return;
    const centre = this.#centre();
    const radius = centre.distanceTo(this.stage.camera.position) * this.#spread();
    const heading = mode === "top" ? 0 : this.heading;
    this.#mode = mode;
    this.#look(centre, radius, MODES[mode].usual, heading);
  }

  frame(points: readonly Vec3[], heading = this.heading): void {
    if (points.length === 0) return;
    const { min, max } = boundsAround(points);
    const centre = midpoint(min, max);
    const radius = points.reduce((most, point) => Math.max(most, distance(point, centre)), 0);
    const wanted = Math.max(radius * 1.1, LEAST_FRAMED);
    const { usual } = MODES[this.#mode];
    if (this.#mode === "top") return this.#look(toStage(centre), wanted, usual, 0);
    if (wanted < WORKING_RADIUS && this.#findClearView(toStage(centre), wanted, heading)) return;
    this.#look(toStage(centre), wanted, usual, heading);
  }

  /** Slides over to a place, and from afar also comes near enough to work there. */
  goTo(point: Vec3): void {
    const present = this.#centre().distanceTo(this.stage.camera.position) * this.#spread();
    const pitch = this.#mode === "fly" ? MODES.fly.usual : this.#controls.getPolarAngle();
    this.#look(toStage(point), Math.min(present, WORKING_RADIUS), pitch, this.heading);
  }

  /** Moves as held keys would in this time. Each direction is −1, 0 or 1. */
  travel(right: number, up: number, ahead: number, seconds: number): void {
    const flying = this.#mode === "fly";
    const level = toStage([Math.sin(this.heading), 0, Math.cos(this.heading)]);
    const way = (flying ? this.#sight() : level.clone()).multiplyScalar(ahead)
      .addScaledVector(level.cross(this.stage.camera.up), right);
    if (flying) way.y += up;
    else if (up !== 0) this.#controls.dollyIn(Math.exp(up * seconds * 1.5));
    const speed = flying ? FLY_METRES_A_SECOND : 2 * this.#controls.getDistance() * this.#spread();
    this.#shift(way, speed * seconds);
  }

  turn(angle: number): void {
    this.#controls.rotateLeft(angle);
  }

  /** While a tool has the first button or finger, the others still move the camera. */
  lendPointer(lent: boolean): void {
    const pans = this.#mode === "top";
    this.#controls.mouseButtons = {
      LEFT: lent ? null : pans ? MOUSE.PAN : MOUSE.ROTATE,
      MIDDLE: pans ? MOUSE.PAN : MOUSE.ROTATE,
      RIGHT: this.#mode === "fly" ? MOUSE.ROTATE : MOUSE.PAN,
    };
    this.#controls.touches.ONE = lent ? null : pans ? TOUCH.PAN : TOUCH.ROTATE;
  }

  /** Fits the lens to the distance, and asks for a picture. */
  update(): void {
    const { camera } = this.stage;
    const range = this.#controls.getDistance();
    const cut = this.#mode === "top" ? camera.position.y - this.ceiling() : 0;
    camera.near = Math.max(cut, clamp(range / 30, 0.3, 300));
    camera.far = 3 * range + 4000;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.onMove?.();
    this.stage.requestDraw();
  }

  dispose(): void {
    this.#controls.dispose();
  }

  #applyMode(): void {
    const { fov, least, most } = MODES[this.#mode];
    const flying = this.#mode === "fly";
    this.stage.camera.fov = fov;
    Object.assign(this.#controls, {
      minPolarAngle: least,
      maxPolarAngle: most,
      minDistance: flying ? 0 : NEAREST,
      maxDistance: FURTHEST,
      enableZoom: !flying,
      rotateSpeed: flying ? 0.35 : 0.7,
      // Panning is in proportion to the pivot's distance.
      panSpeed: flying ? FLY_METRES_A_SECOND / FLY_PIVOT : 1,
    });
    this.lendPointer(false);
    this.#controls.update();
    this.update();
  }

  #look(centre: Vector3, radius: number, pitch: number, heading: number): void {
    const offset = new Spherical(radius / this.#spread(), pitch, -heading).makeSafe();
    const { position } = this.stage.camera;
    position.setFromSpherical(offset).add(centre);
    const pivot = this.#mode === "fly" ? FLY_PIVOT / offset.radius : 1;
    this.#controls.target.lerpVectors(position, centre, pivot);
    this.#applyMode();
  }

  /** Goes round, and then lower and nearer, until no roof or wall is in the way. */
  #findClearView(centre: Vector3, radius: number, heading: number): boolean {
    const views = [[MODES[this.#mode].usual, 1], ...LOW_VIEWS];
    return views.some(([pitch, nearness]) =>
      EIGHTHS_ROUND.some((eighths) => {
        this.#look(centre, radius * nearness, pitch, heading + eighths * FULL_TURN / 8);
        const eye = this.stage.camera.position;
        const ground = this.#groundInMiddle();
        return !ground || ground.distanceTo(eye) > centre.distanceTo(eye) - CLEAR_WITHIN;
      })
    );
  }

  #groundInMiddle(): Vector3 | undefined {
    const ground = this.groundAt({ x: this.stage.width / 2, y: this.stage.height / 2 });
    return ground && toStage(ground);
  }

  #shift(way: Vector3, metres: number): void {
    this.stage.camera.position.addScaledVector(way, metres);
    this.#controls.target.addScaledVector(way, metres);
    this.#controls.update();
  }

  /** Turning and zooming feel right only about the ground that is really in the middle. */
  #pivotOnGround(): void {
    if (this.#mode !== "fly") this.#controls.target.copy(this.#centre());
  }

  #centre(): Vector3 {
    const { position } = this.stage.camera;
    const usual = this.#mode === "fly" ? LEAST_FRAMED : this.#controls.getDistance();
    const range = this.#groundInMiddle()?.distanceTo(position) ?? usual;
    return this.#sight().multiplyScalar(Math.max(range, NEAREST)).add(position);
  }

  #sight(): Vector3 {
    return this.#controls.target.clone().sub(this.stage.camera.position).normalize();
  }

  /** The radius that is in sight a metre from the lens. */
  #spread(): number {
    return Math.tan(radians(MODES[this.#mode].fov / 2)) * Math.min(1, this.stage.camera.aspect);
  }
}

function toStage([x, y, z]: Vec3): Vector3 {
  return new Vector3(x, y, -z);
}

function fromStage({ x, y, z }: Vector3): Vec3 {
  return [x, y, -z];
}
