import {
  Box3,
  Color,
  Group,
  type Material,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { Bounds } from "../../formats/mesh/mesh.ts";
import type { KartModel } from "../../formats/track/karts.ts";
import { FULL_TURN, QUARTER_TURN } from "../../lib/maths.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { RIDE_HEIGHT } from "../../sim/motion/chassis.ts";
import type { KartLook } from "../../sim/telemetry/kart-look.ts";
import { disposeObject } from "../dispose.ts";
import { modelObject, shaded } from "../geometry.ts";
import type { MaterialStore } from "../materials.ts";
import { SHADOW_ONLY_LAYER } from "../track/sun-shadow.ts";
import { distantBody } from "./distant-body.ts";
import { ownBody, ownWheel, WHEEL_POSITIONS, WHEEL_RADIUS } from "./own-kart.ts";
import type { Copies } from "./props.ts";

const FULL_LOCK = 0.45;
const LEAN = 0.06;
const SQUASHED_HEIGHT = 0.35;
const THROWN_HEIGHT = 2.2;
const GHOST_OPACITY = 0.38;
/** Further off, plain tyres stand in for a kart's wheels: one draw call for the whole field. */
const OWN_WHEELS_WITHIN = 10;
/** Further off, a body is drawn in one call, with the colours of its corners for pictures. */
const PICTURES_WITHIN = 15;
/** Beyond these distances, wheels and then the whole kart are a few pixels. */
const WHEELS_WITHIN = 60;
const DRAWN_WITHIN = 200;
/** Further off, the dark patch under a kart is shadow enough. */
const SHADOW_WITHIN = { body: 12, wheels: 1.5 };
/** A kart that hovers wears one band, flat round its skirt. */
const SKIRT = { height: 0.12, depth: 0.25, spread: 0.42 };
const HEADLIGHT = new Vector3(0, 0.3, 1);
const OWN_TYRE = new Matrix4().makeScale(0.17, WHEEL_RADIUS, WHEEL_RADIUS);

interface Wheel {
  object: Object3D;
  steers: boolean;
  radius: number;
  /** Fits a shape of radius 1 and width 1 to it. */
  fit: Matrix4;
}

/** What all karts share, listed anew for each picture. */
export interface SharedWheels {
  tyres: Copies;
  bands: Copies;
}

/** The body and wheels of one kart: our own, until it is given one of the game's. */
export class KartFigure {
  readonly object: Group = new Group();
  /** From a frame on the ground under the kart, turned as it is drawn, to the world. */
  readonly footing: Matrix4 = new Matrix4();

  /** In the world. */
  readonly headlight: Vector3 = new Vector3();
  /** Where the rear wheels touch the ground, in the frame of `footing`. */
  readonly rearWheels: readonly Vector3[] = WHEEL_POSITIONS.slice(2)
    .map(([x, , z]) => new Vector3(x, 0, z));

  readonly #chassis = new Group();
  readonly #paint = new MeshPhongMaterial({ vertexColors: true, shininess: 60, specular: "#444" });
  readonly #tyres = new MeshLambertMaterial({ vertexColors: true });
  readonly #ghost: Material;
  readonly #solid = new Map<Mesh, Material | Material[]>();
  #body: Object3D = new Group();
  #distantBody: Mesh | null = null;
  #wheels: Wheel[] = [];
  #skirt: Matrix4 | null = null;
  #isOwn = true;
  #distance = 0;
  #tyreColour = "";
  #faint = false;
  #rolled = 0;

  constructor(readonly colour: string) {
    this.#ghost = new MeshLambertMaterial({
      color: new Color(colour).lerp(new Color("white"), 0.5),
      emissive: new Color(colour).multiplyScalar(0.3),
      transparent: true,
      opacity: GHOST_OPACITY,
    });
    this.object.matrixAutoUpdate = false;
    this.object.add(this.#chassis);
    const wheel = ownWheel();
    this.#assemble(
      shaded(new Mesh(ownBody(colour), this.#paint)),
      WHEEL_POSITIONS.map((at) => wheelAt(shaded(new Mesh(wheel, this.#tyres)), at, OWN_TYRE)),
    );
  }

  /** It shows at once. The promise is for its cheaper look from afar. */
  async useModel(
    { body, wheels, width, length }: KartModel,
    materials: MaterialStore,
  ): Promise<void> {
    this.#assemble(
      modelObject(body, materials),
      wheels.map(({ model, position }) =>
        wheelAt(modelObject(model, materials), position, fitTo(model.bounds))
      ),
    );
    this.#isOwn = false;
    this.#skirt = wheels.length > 0 ? null : new Matrix4().makeRotationZ(QUARTER_TURN)
      .setPosition(0, SKIRT.height, 0)
      .scale(new Vector3(SKIRT.depth, SKIRT.spread * width, SKIRT.spread * length));
    for (const { name, position: [x, , z] } of wheels) {
      if (name.startsWith("rear")) this.rearWheels[name === "rear-left" ? 0 : 1].set(x, 0, z);
    }
    const [near, distant] = [this.#body, await distantBody(body, materials)];
    if (near !== this.#body) return;
    this.#solid.set(distant, distant.material);
    if (this.#faint) distant.material = this.#ghost;
    this.#chassis.add(this.#distantBody = distant);
  }

  /** After `setDetail`. Our own wheels have the compound's colour painted on, and need no band. */
  putWheels({ tyres, bands }: SharedWheels): void {
    if (this.#faint || this.#distance >= WHEELS_WITHIN) return;
    this.#chassis.updateMatrix();
    chassis.multiplyMatrices(this.footing, this.#chassis.matrix);
    if (this.#skirt) bands.put(placed.multiplyMatrices(chassis, this.#skirt), this.#tyres.color);
    for (const { object, fit } of this.#wheels) {
      if (object.visible && this.#isOwn) continue;
      object.updateMatrix();
      bands.put(placed.multiplyMatrices(chassis, object.matrix).multiply(fit), this.#tyres.color);
      if (!object.visible) tyres.put(placed);
    }
  }

  show(look: KartLook, seconds: number): void {
    this.#stand(look);
    this.#chassis.position.y = look.hop + THROWN_HEIGHT * Math.sin(Math.PI * look.thrown);
    this.#chassis.rotation.set(-FULL_TURN * look.thrown, 0, LEAN * look.steer * look.pace);
    this.#chassis.scale.y = look.squashed ? SQUASHED_HEIGHT : 1;
    this.#rolled += look.speed * seconds;
    for (const { object, steers, radius } of this.#wheels) {
      object.rotation.set(this.#rolled / radius, steers ? FULL_LOCK * look.steer : 0, 0, "YXZ");
    }
    if (look.tyreColour !== this.#tyreColour) this.#tyres.color.set(look.tyreColour);
    this.#tyreColour = look.tyreColour;
  }

  /** Once for each picture, since two players see the same kart from different places. */
  setDetail(distance: number, faint: boolean): void {
    this.#distance = distance;
    this.object.visible = distance < DRAWN_WITHIN;
    this.#setBodyDetail(distance < PICTURES_WITHIN, !faint && distance < SHADOW_WITHIN.body);
    for (const { object } of this.#wheels) {
      object.visible = distance < (faint ? WHEELS_WITHIN : OWN_WHEELS_WITHIN);
      setCasting(object, !faint && distance < SHADOW_WITHIN.wheels);
    }
    if (faint === this.#faint) return;
    this.#faint = faint;
    for (const [mesh, solid] of this.#solid) mesh.material = faint ? this.#ghost : solid;
  }

  /** The game's materials belong to their store, and stay. */
  dispose(): void {
    this.#assemble(new Group(), []);
    for (const material of [this.#paint, this.#tyres, this.#ghost]) material.dispose();
    disposeObject(this.object);
  }

  #setBodyDetail(isNear: boolean, casts: boolean): void {
    const distant = this.#distantBody;
    setCasting(distant ?? this.#body, casts);
    if (!distant) return;
    distant.layers.set(isNear ? SHADOW_ONLY_LAYER : 0);
    for (const part of this.#body.children) {
      part.visible = isNear || !part.receiveShadow;
      part.castShadow = false;
    }
  }

  #stand({ position, forward, up, skidAngle }: KartLook): void {
    UP.copy(up);
    FORWARD.copy(forward).applyAxisAngle(UP, skidAngle);
    RIGHT.crossVectors(UP, FORWARD);
    this.footing.makeBasis(RIGHT, UP, FORWARD)
      .setPosition(UP.multiplyScalar(-RIDE_HEIGHT).add(position));
    this.headlight.copy(HEADLIGHT).applyMatrix4(this.footing);
    this.object.matrix.copy(this.footing);
    this.object.matrixWorldNeedsUpdate = true;
  }

  #assemble(body: Object3D, wheels: Wheel[]): void {
    for (const mesh of this.#solid.keys()) mesh.geometry.dispose();
    this.#solid.clear();
    this.#faint = false;
    this.#body = body;
    this.#distantBody = null;
    this.#wheels = wheels;
    this.#chassis.clear().add(body, ...wheels.map(({ object }) => object)).traverse((part) => {
      if (part instanceof Mesh) this.#solid.set(part, part.material);
    });
  }
}

const [RIGHT, UP, FORWARD] = [new Vector3(), new Vector3(), new Vector3()];
const [chassis, placed] = [new Matrix4(), new Matrix4()];

function setCasting(part: Object3D, casts: boolean): void {
  part.castShadow = casts && part.receiveShadow;
  for (const child of part.children) setCasting(child, casts);
}

function fitTo({ min, max }: Bounds): Matrix4 {
  const box = new Box3(new Vector3(...min), new Vector3(...max));
  const { x: width, y: height } = box.getSize(new Vector3());
  return new Matrix4().makeScale(width, height / 2, height / 2)
    .setPosition(box.getCenter(new Vector3()));
}

function wheelAt(object: Object3D, position: Vec3, fit: Matrix4): Wheel {
  object.position.set(...position);
  return { object, steers: position[2] > 0, radius: fit.elements[5] || WHEEL_RADIUS, fit };
}
