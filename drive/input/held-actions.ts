import type { Controls } from "../../sim/kart/controls.ts";
import type { KartAction } from "./actions.ts";

/** The keys and on-screen buttons that one player holds down. */
export class HeldActions {
  /** Oldest first. An action is here twice while both of its keys are down. */
  #held: KartAction[] = [];
  /** A tap that is over before the next frame must still reach the kart. */
  #tapped: KartAction[] = [];

  press(action: KartAction): void {
    this.#held.push(action);
    this.#tapped.push(action);
  }

  release(action: KartAction): void {
    const index = this.#held.indexOf(action);
    if (index >= 0) this.#held.splice(index, 1);
  }

  releaseAll(): void {
    this.#held.length = this.#tapped.length = 0;
  }

  has(action: KartAction): boolean {
    return this.#held.includes(action) || this.#tapped.includes(action);
  }

  /** As in the game, the later steering key wins, and pressing the throttle lets go of the brake. */
  writeTo(controls: Controls): void {
    controls.steer = Math.sign(this.#recency("right") - this.#recency("left"));
    controls.throttle = this.has("throttle") ? 1 : 0;
    controls.brake = this.#recency("brake") > this.#recency("throttle");
    controls.skid = this.has("skid");
    controls.nitro = this.has("nitro");
    controls.fire = this.has("fire");
    controls.lookBack = this.has("lookBack");
    controls.rescue = this.has("rescue");
    this.#tapped.length = 0;
  }

  #recency(action: KartAction): number {
    const index = this.#held.lastIndexOf(action);
    return index >= 0 ? index + 1 : this.#tapped.includes(action) ? this.#held.length + 1 : 0;
  }
}
