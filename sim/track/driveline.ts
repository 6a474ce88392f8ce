import type { Edge, QuadGraph } from "../../formats/track/track.ts";
import { sumOf } from "../../lib/maths.ts";
import { distance } from "../../lib/vec3.ts";
import { DriveNode } from "./drive-node.ts";

const ROUNDING = 1e-9;
/** Bounds the work on a graph with absurdly many forks. */
const MAX_DELAYS = 1_000_000;

/** The road as a graph of quads, in the direction of the race. */
export interface Driveline {
  /** In file order. */
  nodes: DriveNode[];
  /** The quad that begins at the start line. */
  start: DriveNode;
  /** From `start` round the lap, by the first successor at each fork. */
  mainLoop: DriveNode[];
  /** By the longest branches, as the game measures it. */
  lapLength: number;
  mainLoopLength: number;
}

/** Null if the graph has a loop that avoids the start line, which the game cannot load either. */
export function buildDriveline(graph: QuadGraph, reverse: boolean): Driveline | null {
  const { nodes, start } = linkedNodes(graph, reverse);
  if (inRaceOrder(start).length < reachedFrom(start).length) return null;
  measureDistances(start);
  const mainLoop = [start];
  for (let node = start.successors[0]; node !== start; node = node.successors[0]) {
    mainLoop.push(node);
  }
  for (const node of mainLoop) node.onMainLoop = true;
  const onwards = (node: DriveNode): number => edgeLength(node, node.successors[0]);
  return {
    nodes,
    start,
    mainLoop,
    lapLength: nodes.reduce((most, node) => Math.max(most, node.distance + onwards(node)), 0),
    mainLoopLength: sumOf(mainLoop, onwards),
  };
}

function edgeLength(from: DriveNode, to: DriveNode): number {
  return distance(from.entry, to.entry);
}

/** The quad before this one on the main road, or itself if nothing leads to it. */
export function nodeBefore(node: DriveNode): DriveNode {
  return node.predecessors[0] ?? node;
}

function linkedNodes(graph: QuadGraph, reverse: boolean): Pick<Driveline, "nodes" | "start"> {
  const nodes = graph.quads.map((_, index) => new DriveNode(index, graph, reverse));
  const link = (from: DriveNode, to: DriveNode): void => {
    from.successors.push(to);
    to.predecessors.push(from);
  };
  for (const [from, to] of graph.edges) {
    if (reverse) link(nodes[to], nodes[from]);
    else link(nodes[from], nodes[to]);
  }
  for (const [from, to] of addedEdges(graph, reverse)) link(nodes[from], nodes[to]);
  return { nodes, start: reverse ? nodes[0].successors[0] : nodes[0] };
}

/**
 * In the direction of the race, from each quad that the graph leads nowhere to the next by number.
 * The game adds these when racing forwards. In reverse it means to, but crashes.
 */
export function addedEdges({ quads, edges }: QuadGraph, reverse: boolean): Edge[] {
  const leadsOn = new Set(edges.map((edge) => edge[reverse ? 1 : 0]));
  const step = reverse ? quads.length - 1 : 1;
  return [...quads.keys()].filter((quad) => !leadsOn.has(quad))
    .map((quad) => [quad, (quad + step) % quads.length]);
}

/** The quads of a loop that karts can enter and that avoids the start line, or none. */
export function strayLoop(graph: QuadGraph, reverse: boolean): DriveNode[] {
  const { start } = linkedNodes(graph, reverse);
  const stuck = new Set(reachedFrom(start)).difference(new Set(inRaceOrder(start)));
  // Each of these has a way in from another of them, so going back must come round.
  const trail = new Set<DriveNode>();
  let node = stuck.values().next().value;
  for (; node && !trail.has(node); node = node.predecessors.find((before) => stuck.has(before))) {
    trail.add(node);
  }
  return [...trail].slice([...trail].indexOf(node!)).reverse();
}

function reachedFrom(start: DriveNode): DriveNode[] {
  const reached = new Set([start]);
  for (const node of reached) for (const next of node.successors) reached.add(next);
  return [...reached];
}

/** From the start on, each quad after all that lead to it. A stray loop cuts the list short. */
export function inRaceOrder(start: DriveNode): DriveNode[] {
  const waysIn = new Map<DriveNode, number>();
  for (const next of reachedFrom(start).flatMap(({ successors }) => successors)) {
    waysIn.set(next, (waysIn.get(next) ?? 0) + 1);
  }
  const ordered = [start];
  for (const node of ordered) {
    for (const next of node.successors) {
      waysIn.set(next, waysIn.get(next)! - 1);
      if (next !== start && waysIn.get(next) === 0) ordered.push(next);
    }
  }
  return ordered;
}

/**
 * Walks the edges depth first, as the game does. A branch that arrives later than the quad it joins
 * pushes that quad on by its delay, and then every quad behind it that has fallen short. That can
 * overshoot the longest way, and the game's lap length includes the excess.
 */
function measureDistances(start: DriveNode): void {
  const reached = new Set([start]);
  const edges: { from: DriveNode; to: DriveNode; delay: number }[] = [];
  const leave = (from: DriveNode, delay: number): void => {
    for (const to of from.successors.toReversed()) {
      if (to !== start) edges.push({ from, to, delay });
    }
  };
  leave(start, 0);
  for (let edge = edges.pop(), delays = 0; edge; edge = edges.pop()) {
    const { from, to } = edge;
    const arrival = from.distance + edgeLength(from, to);
    if (!reached.has(to)) {
      reached.add(to);
      to.distance = arrival;
      leave(to, 0);
    } else if (arrival > to.distance + ROUNDING && delays++ < MAX_DELAYS) {
      const delay = edge.delay || arrival - to.distance;
      to.distance += delay;
      leave(to, delay);
    }
  }
}
