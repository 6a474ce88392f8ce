// The cost from every cell to the end of an errand, for a kart that could turn on the spot. It
// leads the real search, and says at once when there is no way at all.
import FlatQueue from "flatqueue";
import { type Errand, hazardCost, STEP_LENGTHS, surfaceCost } from "./errand.ts";
import type { Cell } from "./ground.ts";

/** Only this share of a cell's risk is counted, since a kart may pass it at the safe edge. */
const SURE_SHARE = 0.5;
const DIRECTIONS = STEP_LENGTHS.length;

export class CostField {
  readonly errand: Errand;
  /** One layer of the area's cells for each count of items taken and checkpoints passed. */
  readonly #costs: Float64Array;
  readonly #queue = new FlatQueue<number>();
  readonly #stages: number;
  readonly #entrances: Int32Array;
  /** Of each metre in a cell. */
  readonly #prices: Float64Array;

  constructor(errand: Errand) {
    this.errand = errand;
    const { lap, area: { cells, slots, junctions, checkpoints }, targets, hazards } = errand;
    this.#entrances = entrancesOf(errand);
    this.#prices = new Float64Array(
      cells.map((cell) =>
        surfaceCost(cell) + SURE_SHARE * (lap.ground.riskAt(cell) + hazardCost(hazards, cell))
      ),
    );
    this.#stages = checkpoints.length + 1;
    this.#costs = new Float64Array((targets.length + 1) * this.#stages * cells.length);
    this.#costs.fill(Infinity);
    for (const { index, cell, passed } of junctions) {
      this.#offer(this.#state(targets.length, passed, slots.get(cell)!), -lap.alongAt(index));
    }
    const settled = new Uint8Array(this.#costs.length);
    while (this.#queue.length > 0) {
      const state = this.#queue.pop()!;
      if (settled[state]++ === 0) this.#spreadFrom(state);
    }
  }

  /** The least that the errand can add to a lap. Infinity if it cannot be done. */
  get leastDetour(): number {
    const { lap, area: { junctions } } = this.errand;
    return junctions.reduce(
      (least, { index, cell, passed }) =>
        Math.min(least, lap.alongAt(index) + this.costFrom(cell, 0, passed)),
      Infinity,
    );
  }

  /** Counted to the start line, so that it compares with distances along the racing line. */
  costFrom(cell: Cell, taken: number, passed: number): number {
    const slot = this.errand.area.slots.get(cell);
    return slot === undefined ? Infinity : this.#costs[this.#state(taken, passed, slot)];
  }

  #state(taken: number, passed: number, slot: number): number {
    return (taken * this.#stages + passed) * this.errand.area.cells.length + slot;
  }

  #offer(state: number, cost: number): void {
    if (cost >= this.#costs[state]) return;
    this.#costs[state] = cost;
    this.#queue.push(state, cost);
  }

  /** Works backwards, so a cell offers its cost to the cells from which it can be entered. */
  #spreadFrom(state: number): void {
    const { area: { cells, checkpoints }, targets } = this.errand;
    const cost = this.#costs[state];
    const layer = state / cells.length | 0;
    const slot = state - layer * cells.length;
    const passed = layer % this.#stages;
    const taken = layer / this.#stages | 0;
    if (taken > 0 && cells[slot] === targets[taken - 1].cell) {
      this.#offer(this.#state(taken - 1, passed, slot), cost);
    }
    const checkpoint = passed > 0 && checkpoints[passed - 1].isNear(cells[slot])
      ? checkpoints[passed - 1]
      : null;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const from = this.#entrances[slot * DIRECTIONS + direction];
      if (from < 0) continue;
      const total = cost + this.#prices[slot] * STEP_LENGTHS[direction];
      this.#offer(state - slot + from, total);
      if (checkpoint?.isPassed(cells[from], cells[slot])) {
        this.#offer(this.#state(taken, passed - 1, from), total);
      }
    }
  }
}

/** For each cell and direction, the cell that leads into it that way, or -1. */
function entrancesOf({ lap: { ground }, area: { cells, slots } }: Errand): Int32Array {
  const entrances = new Int32Array(cells.length * DIRECTIONS).fill(-1);
  cells.forEach((cell, from) =>
    ground.linksOf(cell).forEach((next, direction) => {
      const slot = next ? slots.get(next) : undefined;
      if (slot !== undefined) entrances[slot * DIRECTIONS + direction] = from;
    })
  );
  return entrances;
}
