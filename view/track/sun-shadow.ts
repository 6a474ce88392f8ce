import {
  type DirectionalLight,
  FrontSide,
  Frustum,
  type Material,
  Matrix4,
  type Mesh,
  MeshBasicMaterial,
  Quaternion,
  Vector3,
} from "three";
import type { Stage } from "../stage.ts";

/** What is on this layer alone casts a shadow without being drawn. */
export const SHADOW_ONLY_LAYER = 1;

const MAP_SIZE = 2048;
/** Round a point ahead of the camera. It doubles as a camera draws back from its target. */
const LEAST_RADIUS = 64;
/** How far ahead that point is at least, as a share of the radius. */
const LEAD = 0.6;
/** How far towards the sun something may stand and still cast, and how far from it receive. */
const DEPTH_IN_RADII = { towards: 6, away: 3 };
/** Keeps a surface from shading itself. */
const BIAS_TEXELS = { alongNormal: 1.5, alongLight: 1 };

/** Whether its shadow is that of its triangles, whatever its picture. */
export function castsWhole({ transparent, alphaTest }: Material): boolean {
  return !transparent && alphaTest === 0;
}

/** Makes a mesh cast the shadows of many that `castsWhole`, in one call, and never be seen. */
export function shadowOnly<Caster extends Mesh>(mesh: Caster): Caster {
  mesh.material = new MeshBasicMaterial({ shadowSide: FrontSide });
  mesh.castShadow = true;
  mesh.layers.set(SHADOW_ONLY_LAYER);
  return mesh;
}

/** Keeps the sun's one shadow map on what the camera looks at. */
export class SunShadow {
  readonly #towardsSun: Vector3;
  readonly #toMap: Quaternion;
  readonly #fromMap: Quaternion;
  readonly #centre = new Vector3();
  readonly #toClip = new Matrix4();
  readonly #covered = new Frustum();

  constructor(private readonly sun: DirectionalLight) {
    this.#towardsSun = sun.position.clone().normalize();
    const { camera, mapSize } = sun.shadow;
    const turn = new Matrix4().lookAt(this.#towardsSun, this.#centre, camera.up);
    this.#fromMap = new Quaternion().setFromRotationMatrix(turn);
    this.#toMap = this.#fromMap.clone().invert();
    mapSize.setScalar(MAP_SIZE);
    camera.layers.enable(SHADOW_ONLY_LAYER);
    sun.castShadow = true;
  }

  /** Returns what the map covers, in the game's frame, or nothing if this picture has no shadows. */
  follow({ camera, world, detail, focusDistance }: Stage): Frustum | undefined {
    const { sun, sun: { shadow } } = this;
    // Taking the shadow off the light would have every shader compiled again.
    shadow.intensity = detail.shadows ? 1 : 0;
    shadow.autoUpdate = detail.shadows || !shadow.map;
    if (!detail.shadows) return;

    const doublings = Math.max(0, Math.ceil(Math.log2(1.5 * focusDistance / LEAST_RADIUS)));
    const radius = LEAST_RADIUS * 2 ** doublings;
    const texel = 2 * radius / MAP_SIZE;
    const ahead = doublings > 0 ? focusDistance : Math.max(focusDistance, LEAD * radius);
    camera.getWorldDirection(this.#centre).multiplyScalar(ahead).add(camera.position)
      .applyMatrix4(world.matrix);
    // Moved by whole texels, the edges of shadows stand still.
    this.#centre.applyQuaternion(this.#toMap).divideScalar(texel).round().multiplyScalar(texel)
      .applyQuaternion(this.#fromMap);
    sun.target.position.copy(this.#centre);
    sun.position.copy(this.#centre)
      .addScaledVector(this.#towardsSun, DEPTH_IN_RADII.towards * radius);

    const far = (DEPTH_IN_RADII.towards + DEPTH_IN_RADII.away) * radius;
    const box = { left: -radius, right: radius, bottom: -radius, top: radius, far };
    Object.assign(shadow.camera, box).updateProjectionMatrix();
    shadow.normalBias = BIAS_TEXELS.alongNormal * texel;
    shadow.bias = -BIAS_TEXELS.alongLight * texel / far;
    for (const end of [sun, sun.target]) end.updateWorldMatrix(true, false);
    shadow.updateMatrices(sun);
    this.#toClip.multiplyMatrices(shadow.camera.projectionMatrix, shadow.camera.matrixWorldInverse);
    return this.#covered.setFromProjectionMatrix(this.#toClip.multiply(world.matrix));
  }
}
