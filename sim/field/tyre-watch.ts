import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { Kart } from "../kart/kart.ts";
import type { PitDriver } from "../pits/pit-driver.ts";
import type { RaceState } from "../race/state.ts";

/** Below this speed in m/s and share of life, it is losing a fight with a slope of so many m/s². */
const LABOURING = { speed: 8, tractionPercent: 60, slope: 1, checks: 3 };

/** Worn tyres weaken the engine. It changes them before a hill that was hard becomes too much. */
export class TyreWatch {
  #speedBefore = 0;
  #checksLabouring = 0;

  constructor(readonly pits: PitDriver) {}

  check(kart: Kart, { pickups, finishLap }: RaceState): void {
    const { speed, inputs, tyres, body, cap } = kart;
    const isHeldBack = kart.attachment.type !== "none" || kart.crashTicks + kart.pushTicks > 0;
    const isLabouring = !isHeldBack &&
      speed < Math.min(this.#speedBefore, LABOURING.speed, cap / 2) &&
      inputs.throttle === 1 && !inputs.brake && body.slopeAcceleration < -LABOURING.slope &&
      tyres.tractionPercent < LABOURING.tractionPercent;
    this.#speedBefore = speed;
    this.#checksLabouring = isLabouring ? this.#checksLabouring + 1 : 0;
    if (this.#checksLabouring !== LABOURING.checks || kart.lap + 1 >= finishLap) return;
    const { pits } = this;
    const isDue = pits.trips.some(({ lap, wanted }) =>
      lap <= kart.lap + 2 &&
      wanted.some((item) => pits.planner.items[item].compound !== FUEL_COMPOUND)
    );
    if (isDue || pits.inPits) return;
    const changer = pickups.placed.find(({ kind, compound }) =>
      kind === "tyre-change" && compound === tyres.compound.id
    );
    if (changer) pits.call({ changer: changer.index });
  }
}
