import { InstancedMesh, type Material, type Mesh, type Object3D, Sprite, Texture } from "three";

export function disposeMaterial(material: Material): void {
  for (const value of Object.values(material)) {
    if (value instanceof Texture) value.dispose();
  }
  material.dispose();
}

/** Takes an object out of its scene, and frees every geometry, material and texture under it. */
export function disposeObject(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    const { geometry, material, customDepthMaterial } = object as Partial<Mesh>;
    // three.js shares one geometry between all sprites.
    if (!(object instanceof Sprite)) geometry?.dispose();
    [material ?? [], customDepthMaterial ?? []].flat().forEach(disposeMaterial);
    if (object instanceof InstancedMesh) object.dispose();
  });
}
