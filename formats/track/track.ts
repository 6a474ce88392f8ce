// A loaded track. All of it is plain data that survives a structured clone; a mesh or material that
// is used many times is one object, so it can key a Map.
import type { Matrix } from "../../lib/matrix.ts";
import type { Problem } from "../../lib/problem.ts";
import type { NamedText } from "../../lib/text.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import type { Bounds, MeshBuffer } from "../mesh/mesh.ts";

/** Red, green and blue, each 0 to 255. */
export type Colour = readonly [red: number, green: number, blue: number];

/** A file in one of the two sources of `TrackFiles`: read it with `files[root].read(path)`. */
export interface AssetLocation {
  root: "folder" | "game";
  path: string;
}

export interface TrackInfo {
  name: string;
  designer: string;
  version: number;
  /** A file name in the track's folder, or empty. */
  screenshot: string;
  /** Names of `.music` files, in the track's folder or the game's. */
  music: string[];
  /** False for arenas, soccer fields, cutscenes and the game's internal tracks. */
  isRaceTrack: boolean;
  /** Also true for a soccer field. Karts start only where the scene has a `<start>`. */
  isArena: boolean;
  allowsReverse: boolean;
  defaultLaps: number;
  gravity: number;
  autoRescue: boolean;
  /** Wheels feel the meshes' vertex normals, and not their flat faces. */
  smoothNormals: boolean;
  isDuringDay: boolean;
  hasShadows: boolean;
  sceneFile: string;
  quadsFile: string;
  graphFile: string;
}

export interface Zipper {
  duration: number;
  maxSpeedIncrease: number;
  speedGain: number;
  fadeOutTime: number;
  /** Negative for none. */
  minSpeed: number;
  engineForce: number;
}

/** What a material does to a kart. */
export interface Surface {
  /** A fraction of top speed. */
  maxSpeed: number;
  slowdownTime: number;
  /** Driving on it starts a rescue. */
  reset: boolean;
  collisionReaction: "none" | "reset" | "push";
  /** False for `ignore` materials and water tops, which neither karts nor items hit. */
  solid: boolean;
  hasGravity: boolean;
  zipper: Zipper | null;
}

/**
 * `alphatest`, `grass` and `unlit` cut out below alpha 0.5; `alphablend`, `additive` and `displace`
 * (water) are two-sided. The vertex colours of `grass` are weights for the wind, and not colours.
 */
export type Shader =
  | "solid"
  | "alphatest"
  | "grass"
  | "unlit"
  | "alphablend"
  | "additive"
  | "displace"
  | "decal";

export interface Material {
  /** The texture's name as the mesh gives it. Empty for an untextured part. */
  name: string;
  /** Null if there is none, or it was not found. */
  texture: AssetLocation | null;
  secondTexture: AssetLocation | null;
  /** An image that supplies the alpha. */
  mask: AssetLocation | null;
  /** An image whose blue says how much the surface glows. */
  gloss?: AssetLocation | null;
  shader: Shader;
  clampU: boolean;
  clampV: boolean;
  /** The texture is flipped along this axis in reverse races. */
  mirrorAxis: "u" | "v" | null;
  surface: Surface;
}

export interface ModelBuffer extends MeshBuffer {
  material: Material;
}

/** A mesh with its materials found. */
export interface Model {
  location: AssetLocation;
  buffers: ModelBuffer[];
  bounds: Bounds;
}

type Axis = "X" | "Y" | "Z";

/** `exact` is the triangles of the first level. The others are fitted to its bounds. */
export type Shape = "exact" | "box" | "sphere" | `cone${Axis}` | `cylinder${Axis}`;

export interface Collision {
  shape: Shape;
  /** Whether a dropped item can land on it. */
  catchesItems: boolean;
  /** Whether it counts as ground although it moves. */
  driveable: boolean;
  /** What touching it does to a kart. */
  effect: "none" | "reset" | "explode" | "flatten";
}

export type Direction = "forward" | "reverse";

export interface DetailLevel {
  model: Model;
  /** Drawn up to this distance from the camera. Infinity without levels of detail. */
  distance: number;
}

export interface TextureScroll {
  textureName: string;
  /** Texture widths and heights a second, or a step. */
  dx: number;
  dy: number;
  /** Only on a strip of pictures that are shown in turn, such as flames. Above 0. */
  stepSeconds?: number;
}

/** A point of a curve, with the values of the Bézier handles before and after it. */
export interface Key {
  /** Seconds after "Go". */
  time: number;
  value: number;
  before: number;
  after: number;
}

export interface Curve {
  /** Which of an animation's `rest` it replaces. */
  channel: number;
  interpolation: "const" | "linear" | "bezier";
  cyclic: boolean;
  /** Never empty. */
  keys: Key[];
}

/** How something moves with the race's clock. `matrixAt` says where it is. */
export interface Animation {
  /** The nearest library round it that has curves. */
  parent?: Animation;
  /** Places its own frame in the parent's, or in the world. */
  offset: Matrix;
  /** As the element gives them: x, y and z of position, of degrees and of scale. */
  rest: readonly number[];
  /** Empty if only the parent moves it. */
  curves: Curve[];
}

/** What decides how a loose object is knocked away. */
export interface Looseness {
  /** In kg, above 0. */
  mass: number;
  friction: number;
  restitution: number;
  /** Below this height it goes back to its place. */
  resetBelow: number;
}

/** One placed model. */
export interface Instance {
  kind: "main" | "static-object" | "water" | "object";
  /** The element's `id`, after `library::` inside a library. May be empty. */
  id: string;
  /** The line of the scene file that places it, directly or through a library. */
  line: number;
  /** Most detailed first, and never empty. The first is the one that collides. */
  levels: DetailLevel[];
  /** From the model's frame to the world's. */
  matrix: Matrix;
  /** False for invisible walls, roofs and rescue planes. */
  visible: boolean;
  /** Null if it exists in both directions. */
  onlyIn: Direction | null;
  /** Only on what follows curves. `matrix` is then where the scene places it, before they do. */
  animation?: Animation;
  /** Only on what can be knocked away. */
  loose?: Looseness;
  collision: Collision | null;
  scrolls: TextureScroll[];
}

/** A picture that always faces the camera. */
export interface Billboard {
  position: Vec3;
  width: number;
  height: number;
  material: Material;
  onlyIn: Direction | null;
  animation?: Animation;
}

/** A point of light. It casts no shadow. */
export interface Lamp {
  position: Vec3;
  colour: Colour;
  energy: number;
  /** It lights nothing further away. */
  reach: number;
  onlyIn: Direction | null;
  animation?: Animation;
}

export interface Environment {
  /** Towards the sun, and not of unit length. */
  sunDirection: Vec3;
  sunColour: Colour;
  ambient: Colour;
  fog: { colour: Colour; start: number; end: number; max: number } | null;
  /** +Y, −Y, +X, −X, −Z, +Z. Null unless all six images were found. */
  skyBox: AssetLocation[] | null;
  /** Six images in the same order, which light the track in place of `ambient`. */
  skyLight: AssetLocation[] | null;
  skyColour: Colour | null;
  cameraFar: number;
}

/** A `<start>`, which overrides one slot of the grid. */
interface StartOverride {
  /** Counted from 0. */
  slot: number;
  position: Vec3;
  /** Degrees: 0 is +Z and 90 is +X. */
  heading: number;
  line: number;
}

export interface StartGrid {
  kartsPerRow: number;
  forwardsDistance: number;
  /** Negative mirrors the grid. */
  sidewardsDistance: number;
  upwardsDistance: number;
  overrides: StartOverride[];
}

export interface CheckBase {
  /** What it does on firing. The game takes a kind that it does not know for `lap`. */
  kind: "lap" | "activate" | "toggle" | "none";
  /** Whether it is on at the start. */
  active: boolean;
  otherIds: number[];
  sameGroup: number[];
  line: number;
}

export interface CheckLine {
  p1: Vec3;
  p2: Vec3;
  /** The old form, `x z` with `min-height` as y, whose wall stands upright whatever the road does. */
  upright: boolean;
}

/** A point of a Bézier curve, with the handles before and after it. */
export interface CurvePoint {
  point: Vec3;
  before: Vec3;
  after: Vec3;
}

export interface CannonFlight {
  targetP1: Vec3;
  targetP2: Vec3;
  speed: number;
  curve: CurvePoint[];
}

/** `other` keeps the number of a goal, or of a check that could not be read. It never fires. */
export type Check =
  & CheckBase
  & (
    | { type: "lap" | "other" }
    | ({ type: "line" } & CheckLine)
    | { type: "sphere"; centre: Vec3; radius: number }
    | ({ type: "cannon" } & CheckLine & CannonFlight)
  );

export interface Quad {
  /** Entry left, entry right, exit right, exit left, going forwards. */
  corners: readonly [Vec3, Vec3, Vec3, Vec3];
  invisible: boolean;
  aiIgnore: boolean;
  onlyIn: Direction | null;
}

export type Edge = readonly [from: number, to: number];

/** The quads and their graph, as read. */
export interface QuadGraph {
  /** Never empty. */
  quads: Quad[];
  heightTesting: { min: number; max: number };
  /**
   * Forwards and in file order, between quads that exist; one loop if there is no graph file.
   * Quads that this leaves without a successor have not been given one.
   */
  edges: Edge[];
}

export interface Track {
  ident: string;
  info: TrackInfo;
  /** The scene file as it was loaded. Items are read from the text, not from this record. */
  sceneText: string;
  /** The other XML files in its folder that were read, such as its quads and its libraries. */
  otherTexts: NamedText[];
  /** Each model once. */
  models: Model[];
  /** The main model comes first, if it could be read. */
  instances: Instance[];
  billboards: Billboard[];
  lamps: Lamp[];
  /** Of the objects and libraries that have curves of their own, by id. */
  animations: ReadonlyMap<string, Animation>;
  environment: Environment;
  startGrid: StartGrid;
  /** Checks refer to each other by their place in this list. */
  checks: Check[];
  /** Null if the track has no usable driveline. `problems` then says why. */
  quadGraph: QuadGraph | null;
  /** False if something that may collide is unknown, such as a model or the game's data. */
  groundIsComplete: boolean;
  problems: TrackProblem[];
}

export interface TrackProblem extends Problem {
  kind:
    | "no-game-data"
    | "no-main-model"
    | "no-driveline"
    | "no-graph"
    | "broken-file"
    | "empty-model"
    | "missing-model"
    | "missing-library"
    | "library-cycle"
    | "missing-texture"
    | "missing-extra"
    | "material-attribute"
    | "letter-case"
    | "decimal-comma"
    | "item-in-library";
}
