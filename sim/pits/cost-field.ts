// The cost from every cell to the end of an errand, for a kart that could turn on the spot. It
// leads the real search, and says at once when there is no way at all.
import FlatQueue from "flatqueue";
import { STEP_LENGTHS } from "./area.ts";
import { type Errand, hazardCost, riskCost, surfaceCost } from "./errand.ts";
import type { Cell } from "./ground.ts";

/** A kart need not pass through the middle of a cell, so it may be spared some of its risk. */
const SURE_SHARE = 0.5;

export class CostField {
  /** One layer of the area's cells for each count of items taken and checkpoints passed. */
  readonly #costs: Float64Array;
  readonly #queue = new FlatQueue<number>();
  readonly #stages: number;

  constructor(readonly errand: Errand) {
    const { lap, area: { cells, slots, junctions, checkpoints }, targets } = errand;
    this.#stages = checkpoints.length + 1;
    this.#costs = new Float64Array((targets.length + 1) * this.#stages * cells.length);
    this.#costs.fill(Infinity);
    for (const { index, cell, passed } of junctions) {
      this.#offer(targets.length, passed, slots.get(cell)!, -lap.alongAt(index));
    }
    this.#spread();
  }

  /** Counted to the start line, so that it compares with distances along the racing line. */
  costFrom(cell: Cell, taken: number, passed: number): number {
    const slot = this.errand.area.slots.get(cell);
    return slot === undefined ? Infinity : this.#costs[this.#state(taken, passed, slot)];
  }

  #state(taken: number, passed: number, slot: number): number {
    return (taken * this.#stages + passed) * this.errand.area.cells.length + slot;
  }

  #offer(taken: number, passed: number, slot: number, cost: number): void {
    const state = this.#state(taken, passed, slot);
    if (cost >= this.#costs[state]) return;
    this.#costs[state] = cost;
    this.#queue.push(state, cost);
  }

  /** Works backwards, so each cell offers its cost to the cells from which it can be entered. */
  #spread(): void {
    const { lap: { ground }, area: { cells, checkpoints }, targets, hazards } = this.errand;
    const entrances = entrancesOf(this.errand);
    const prices = cells.map((cell) =>
      surfaceCost(cell) + SURE_SHARE * (riskCost(ground, cell) + hazardCost(hazards, cell))
    );
    const queue = this.#queue;
    while (queue.length > 0) {
      const cost = queue.peekValue()!;
      const state = queue.pop()!;
      if (cost > this.#costs[state]) continue;
      const slot = state % cells.length;
      const layer = (state - slot) / cells.length;
      const passed = layer % this.#stages;
      const taken = (layer - passed) / this.#stages;
      if (taken > 0 && cells[slot] === targets[taken - 1].cell) {
        this.#offer(taken - 1, passed, slot, cost);
      }
      for (let direction = 0; direction < STEP_LENGTHS.length; direction++) {
        const from = entrances[slot * STEP_LENGTHS.length + direction];
        if (from < 0) continue;
        const total = cost + prices[slot] * STEP_LENGTHS[direction];
        this.#offer(taken, passed, from, total);
        if (passed > 0 && checkpoints[passed - 1].isPassed(cells[from], cells[slot])) {
          this.#offer(taken, passed - 1, from, total);
        }
      }
    }
  }
}

/** For each cell and direction, the cell that leads into it that way, or -1. */
function entrancesOf({ lap: { ground }, area: { cells, slots } }: Errand): Int32Array {
  const entrances = new Int32Array(cells.length * STEP_LENGTHS.length).fill(-1);
  cells.forEach((cell, from) =>
    ground.linksOf(cell).forEach((next, direction) => {
      const slot = next ? slots.get(next) : undefined;
      if (slot !== undefined) entrances[slot * STEP_LENGTHS.length + direction] = from;
    })
  );
  return entrances;
}
