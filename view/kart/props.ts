import {
  type BufferGeometry,
  Color,
  DoubleSide,
  DynamicDrawUsage,
  Euler,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshLambertMaterial,
  Vector3,
  type Vector3Like,
} from "three";
import { propGeometry, type PropShape } from "./prop-shapes.ts";

const UNTINTED = new Color("white");

const CAPACITY = 256;
const matrix = new Matrix4();
const turn = new Euler();
const scale = new Vector3();

/** Projectiles, attachments and signs: one draw call for each shape that is in use. */
export class Props {
  readonly group: Group = new Group();
  readonly #material = new MeshLambertMaterial({
    vertexColors: true,
    emissive: "#262626",
    side: DoubleSide,
  });
  readonly #shapes = new Map<PropShape, Copies>();

  empty(): void {
    for (const copies of this.#shapes.values()) copies.empty();
  }

  /** `at` is in `frame` if there is one, and otherwise in the world. */
  put(shape: PropShape, at: Vector3Like, size: number, yaw = 0, pitch = 0, frame?: Matrix4): void {
    matrix.makeRotationFromEuler(turn.set(pitch, yaw, 0, "YXZ")).scale(scale.setScalar(size))
      .setPosition(at.x, at.y, at.z);
    this.#copiesOf(shape).put(frame ? matrix.premultiply(frame) : matrix);
  }

  #copiesOf(shape: PropShape): Copies {
    let copies = this.#shapes.get(shape);
    if (!copies) {
      this.#shapes.set(shape, copies = new Copies(propGeometry(shape), this.#material, CAPACITY));
      this.group.add(copies);
    }
    return copies;
  }
}

/** Many copies of one shape in a single draw call, listed anew for every frame. */
export class Copies extends InstancedMesh {
  constructor(geometry: BufferGeometry, material: Material, readonly capacity: number) {
    super(geometry, material, capacity);
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.setColorAt(0, UNTINTED);
    this.frustumCulled = false;
    this.empty();
  }

  empty(): void {
    this.count = 0;
    this.visible = false;
  }

  /** Copies past the capacity are left out. */
  put(matrix: Matrix4, tint = UNTINTED): void {
    if (this.count < this.capacity) this.replace(this.count++, matrix, tint);
  }

  replace(index: number, matrix: Matrix4, tint = UNTINTED): void {
    this.setMatrixAt(index, matrix);
    this.setColorAt(index, tint);
    this.visible = this.instanceMatrix.needsUpdate = this.instanceColor!.needsUpdate = true;
  }
}
