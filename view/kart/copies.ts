import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  InstancedMesh,
  type Material,
  type Matrix4,
} from "three";

const UNTINTED = new Color("white");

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
