import { Vector3 } from "three";
import type { CompoundInfo } from "../../formats/tuning/compounds.ts";
import { UP } from "../../lib/vec3.ts";
import type { Pickup } from "../../sim/race/pickup.ts";
import type { Pickups } from "../../sim/race/pickups.ts";
import type { Stage } from "../stage.ts";
import { itemCaption, itemLook } from "../track/item-look.ts";
import { ItemsView, type ShownItem } from "../track/items-view.ts";
import type { Props } from "./props.ts";

/** The game floats a global powerup this far above its box. */
const SIGN_HEIGHT = 1.5;
const GUM_SIZES = { "gum": 1.3, "small-gum": 0.9 };
const point = new Vector3();

/** What lies on the track during a race: there, taken or switched. */
export class PickupsView {
  readonly #items: ItemsView;
  #shown: Pickup[] = [];
  /** The state that `#shown` was listed for. */
  #placed: readonly Pickup[] = [];
  #switchedGums = -1;

  constructor(
    stage: Stage,
    private readonly pickups: Pickups,
    private readonly compounds: readonly CompoundInfo[],
  ) {
    this.#items = new ItemsView(stage);
  }

  update(seconds: number, props: Props): void {
    const { placed, dropped, switchTicks } = this.pickups;
    const switchedGums = switchTicks > 0 ? dropped.length : -1;
    if (placed !== this.#placed || switchedGums !== this.#switchedGums) this.#list();
    this.#placed = placed;
    this.#switchedGums = switchedGums;
    this.#items.setTime(seconds);
    for (let index = 0; index < this.#shown.length; index++) {
      const { present, carrier, position } = this.#shown[index];
      this.#items.setHidden(index, !present);
      if (carrier) this.#items.move(index, position);
    }
    for (const pickup of placed) addProp(pickup, seconds, props);
    for (const pickup of dropped) addProp(pickup, seconds, props);
  }

  dispose(): void {
    this.#items.dispose();
  }

  #list(): void {
    this.#shown = this.pickups.placed.concat(this.pickups.dropped).filter(({ isGum }) => !isGum);
    this.#items.show(this.#shown.map((pickup): ShownItem => {
      const item = pickup as Pickup & { kind: Exclude<Pickup["kind"], keyof typeof GUM_SIZES> };
      const look = itemLook(item, this.compounds);
      return {
        look,
        position: item.position.toVec3(),
        normal: UP,
        caption: itemCaption(item, look),
      };
    }));
  }
}

function addProp({ present, kind, position, contents }: Pickup, time: number, props: Props): void {
  if (!present) return;
  if (kind === "gum" || kind === "small-gum") props.put("gum", position, GUM_SIZES[kind]);
  else if (kind === "item" && contents.type !== "nothing") {
    props.put(contents.type, point.copy(position).setY(position.y + SIGN_HEIGHT), 0.9, time);
  }
}
