import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  GreaterDepth,
  Group,
  Mesh,
  MeshBasicMaterial,
} from "three";
import { LineMaterial } from "three/examples/jsm/lines/LineMaterial.js";
import { LineSegments2 } from "three/examples/jsm/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/examples/jsm/lines/LineSegmentsGeometry.js";
import type { Stage } from "../stage.ts";
import type { Stroke } from "./sketch.ts";

/** A line behind something still shows, faintly. */
const HIDDEN_OPACITY = 0.3;
const OVERLAID = { vertexColors: true, transparent: true, depthWrite: false, side: DoubleSide };

/** Draws strokes of one width, in three draw calls however many there are. */
export class SketchView {
  readonly #group = new Group();
  readonly #lines: LineSegments2[];
  readonly #patches = new Mesh(undefined, new MeshBasicMaterial({ ...OVERLAID, fog: false }));

  /** The stage disposes of it. `linewidth` is in pixels. */
  constructor(private readonly stage: Stage, linewidth: number) {
    this.#lines = [{}, { depthFunc: GreaterDepth, opacity: HIDDEN_OPACITY }].map((look) =>
      new LineSegments2(undefined, new LineMaterial({ ...OVERLAID, linewidth, ...look }))
    );
    this.#patches.material.forceSinglePass = true;
    for (const object of [this.#patches, ...this.#lines]) {
      object.frustumCulled = false;
      object.renderOrder = linewidth;
      this.#group.add(object);
    }
    this.#group.visible = false;
    stage.world.add(this.#group);
  }

  show(strokes: readonly Stroke[]): void {
    if (strokes.length === 0 && !this.#group.visible) return;
    const geometry = lineGeometry(strokes);
    for (const object of [this.#patches, this.#lines[0]]) object.geometry.dispose();
    for (const lines of this.#lines) lines.geometry = geometry;
    this.#patches.geometry = patchGeometry(strokes);
    this.#group.visible = strokes.length > 0;
    this.stage.requestDraw();
  }
}

function lineGeometry(strokes: readonly Stroke[]): LineSegmentsGeometry {
  const positions: number[] = [];
  const colours: number[] = [];
  for (const { points, colour } of strokes) {
    const { r, g, b } = new Color(colour);
    for (let at = 1; at < points.length; at++) {
      positions.push(...points[at - 1], ...points[at]);
      colours.push(r, g, b, r, g, b);
    }
  }
  return new LineSegmentsGeometry().setPositions(positions).setColors(colours);
}

function patchGeometry(strokes: readonly Stroke[]): BufferGeometry {
  const positions: number[] = [];
  const colours: number[] = [];
  for (const { points, colour, fill } of strokes) {
    if (!fill) continue;
    const rgba = [...new Color(colour).toArray(), fill];
    for (let at = 2; at < points.length; at++) {
      positions.push(...points[0], ...points[at - 1], ...points[at]);
      colours.push(...rgba, ...rgba, ...rgba);
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 4));
}
