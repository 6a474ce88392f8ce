import { Group, Matrix4, MeshLambertMaterial, Vector3 } from "three";
import { disposeObject } from "../view/dispose.ts";
import { SPARKS } from "../view/kart/particles.ts";
import { Copies } from "../view/kart/props.ts";
import type { RaceView } from "../view/kart/race-view.ts";
import type { Garage } from "./garage.ts";
import { fittedGeometry, looseGeometry } from "./part-shapes.ts";
import { BODY_SLOTS, PART_NAMES, type PartName } from "./parts.ts";
import type { Playground } from "./playground.ts";

const HOVER = 0.9;
const SPARKS_A_FRAME = 4;
const SPARK_OF: Partial<Record<PartName, number>> = { jets: 0, afterburner: 1, magnet: 2 };
const matrix = new Matrix4();
const point = new Vector3();

/** Draws the parts on the track and on the karts. Returns the function that takes them away. */
export function showParts(view: RaceView, playground: Playground, clock: () => number): () => void {
  const material = new MeshLambertMaterial({ vertexColors: true, emissive: "#333" });
  const loose = new Map(
    PART_NAMES.map((
      name,
    ) => [name, new Copies(looseGeometry(name), material, playground.parts.length)]),
  );
  const fitted = new Map(PART_NAMES.flatMap((name) => {
    const geometry = fittedGeometry(name);
    return geometry ? [[name, new Copies(geometry, material, playground.garages.length)]] : [];
  }));
  const all = [...loose.values(), ...fitted.values()];
  const group = new Group().add(...all);

  const dress = ({ kart, fitted: slots, active }: Garage): void => {
    const { footing } = view.figures[kart.index];
    for (const slot of BODY_SLOTS) if (slots[slot]) fitted.get(slots[slot])!.put(footing);
    if (!active) return;
    point.set(0, 0.3, -0.8).applyMatrix4(footing);
    view.effects.particles.emit(
      SPARKS[SPARK_OF[active] ?? 0],
      SPARKS_A_FRAME,
      point,
      kart.body.velocity,
    );
  };
  const update = (): void => {
    for (const copies of all) copies.empty();
    matrix.makeRotationY(2 * clock());
    for (const { name, position: { x, y, z }, ticksAway } of playground.parts) {
      if (ticksAway === 0) loose.get(name)!.put(matrix.setPosition(x, y + HOVER, z));
    }
    playground.garages.forEach(dress);
  };

  view.stage.world.add(group);
  view.beforeDraw.add(update);
  update();
  view.stage.requestDraw();
  return () => {
    view.beforeDraw.delete(update);
    disposeObject(group);
  };
}
