import {
  Color,
  Group,
  InstancedMesh,
  MeshLambertMaterial,
  Object3D,
  Quaternion,
  Sprite,
  Vector3,
  type Vector3Like,
} from "three";
import type { Vec3 } from "../../lib/vec3.ts";
import { disposeObject } from "../dispose.ts";
import type { ScreenPoint, Stage } from "../stage.ts";
import type { ItemLook } from "./item-look.ts";
import { itemGeometry, type ItemShape } from "./item-shapes.ts";
import { LABEL_HEIGHT, type LabelPicture, Labels } from "./labels.ts";

/** Over the item, and further up the screen, so that from above it does not cover it. */
const LABEL_ABOVE = { ground: 0.9, screen: 0.8 };
/** Where a metre takes fewer pixels than this, a label shrinks to its letter. */
const CAPTION_FROM_PIXELS = 11;
const RADIANS_A_SECOND = 2;
const SKYWARDS = new Vector3(0, 1, 0);

export interface ShownItem {
  look: ItemLook;
  /** Where it has landed. */
  position: Vec3;
  normal: Vec3;
  /** The look's name if left out. */
  caption?: string;
}

interface Label {
  sprite: Sprite;
  near: LabelPicture;
  far: LabelPicture;
  width: number;
}

interface Entry {
  position: Vector3;
  tilt: Quaternion;
  mesh: InstancedMesh;
  slot: number;
  hidden: boolean;
  label: Label | null;
}

/** Changers, pumps, boxes, bananas and nitro, with one draw call for each shape. */
export class ItemsView {
  readonly #group = new Group();
  readonly #sprites = new Group();
  readonly #material = new MeshLambertMaterial({ vertexColors: true, fog: false });
  readonly #meshes = new Map<ItemShape, InstancedMesh>();
  readonly #labels: Labels;
  readonly #placer = new Object3D();
  readonly #eye = new Vector3();
  readonly #lift = new Vector3();
  #entries: Entry[] = [];
  #angle = 0;

  constructor(private readonly stage: Stage, { labelsThroughWalls = false } = {}) {
    this.#labels = new Labels(labelsThroughWalls);
    stage.world.add(this.#group.add(this.#sprites));
    stage.beforeDraw.add(this.#prepare);
  }

  /** Replaces what is shown. The other methods number items by their place in this list. */
  show(items: readonly ShownItem[]): void {
    this.#sprites.clear();
    for (const mesh of this.#meshes.values()) mesh.count = 0;
    for (const [shape, { length }] of Map.groupBy(items, ({ look }) => look.shape)) {
      this.#makeRoom(shape, length);
    }
    this.#entries = items.map((item) => {
      const mesh = this.#meshes.get(item.look.shape)!;
      const slot = mesh.count++;
      mesh.setColorAt(slot, new Color(item.look.colour));
      mesh.instanceColor!.needsUpdate = true;
      const tilt = new Quaternion().setFromUnitVectors(SKYWARDS, new Vector3(...item.normal));
      const position = new Vector3(...item.position);
      return { position, tilt, mesh, slot, hidden: false, label: this.#labelFor(item) };
    });
    this.stage.requestDraw();
  }

  /** For an item that a kart has just taken. It shows in the next picture. */
  setHidden(index: number, hidden: boolean): void {
    this.#entries[index].hidden = hidden;
  }

  /** For an item on something that moves. It shows in the next picture. */
  move(index: number, { x, y, z }: Vector3Like): void {
    this.#entries[index].position.set(x, y, z);
  }

  /** Turns the items as the game does. It shows in the next picture. */
  setTime(seconds: number): void {
    this.#angle = seconds * RADIANS_A_SECOND;
  }

  /** The item whose label is drawn at a point, or -1. */
  labelAt({ x, y }: ScreenPoint): number {
    return this.#entries.findLastIndex(({ label }) => {
      const foot = label && this.stage.project(label.sprite.position.toArray());
      if (!foot) return false;
      return Math.abs(x - foot.x) <= label.width / 2 && y <= foot.y && y >= foot.y - LABEL_HEIGHT;
    });
  }

  dispose(): void {
    this.stage.beforeDraw.delete(this.#prepare);
    disposeObject(this.#group);
    this.#labels.dispose();
  }

  #makeRoom(shape: ItemShape, count: number): void {
    const old = this.#meshes.get(shape);
    if (old && old.instanceMatrix.count >= count) return;
    const mesh = new InstancedMesh(old?.geometry ?? itemGeometry(shape), this.#material, 2 * count);
    mesh.count = 0;
    mesh.frustumCulled = false;
    old?.removeFromParent().dispose();
    this.#meshes.set(shape, mesh);
    this.#group.add(mesh);
  }

  #labelFor({ look, caption = look.name }: ShownItem): Label | null {
    if (!look.letter) return null;
    const near = this.#labels.get(look.letter, look.colour, caption);
    const sprite = new Sprite(near.material);
    sprite.center.y = 0;
    sprite.renderOrder = 10;
    this.#sprites.add(sprite);
    return { sprite, near, far: this.#labels.get(look.letter, look.colour), width: near.width };
  }

  #prepare = (): void => {
    const { camera, height, world } = this.stage;
    const pixel = 2 / (camera.projectionMatrix.elements[5] * height);
    const placer = this.#placer;
    this.#eye.copy(camera.position).applyMatrix4(world.matrix);
    this.#lift.setFromMatrixColumn(camera.matrixWorld, 1).applyMatrix4(world.matrix)
      .multiplyScalar(LABEL_ABOVE.screen).y += LABEL_ABOVE.ground;
    for (const { position, tilt, mesh, slot, hidden, label } of this.#entries) {
      placer.position.copy(position);
      placer.quaternion.copy(tilt);
      placer.scale.setScalar(hidden ? 0 : 1);
      placer.rotateY(this.#angle).updateMatrix();
      mesh.setMatrixAt(slot, placer.matrix);
      mesh.instanceMatrix.needsUpdate = true;
      if (!label) continue;
      const pixelsAMetre = 1 / (pixel * this.#eye.distanceTo(position));
      const picture = pixelsAMetre > CAPTION_FROM_PIXELS ? label.near : label.far;
      label.sprite.position.addVectors(position, this.#lift);
      label.width = picture.width;
      label.sprite.visible = !hidden;
      label.sprite.material = picture.material;
      label.sprite.scale.set(picture.width * pixel, LABEL_HEIGHT * pixel, 1);
    }
  };
}
