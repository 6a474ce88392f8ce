import type { QuadGraph } from "../../formats/track/track.ts";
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
  const nodes = graph.quads.map((_, index) => new DriveNode(index, graph, reverse));
  linkNodes(nodes, graph, reverse);
  const start = reverse ? nodes[0].successors[0] : nodes[0];
  if (!loopsOnlyThrough(start, nodes.length)) return null;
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

function linkNodes(nodes: DriveNode[], graph: QuadGraph, reverse: boolean): void {
  const link = (from: DriveNode, to: DriveNode): void => {
    from.successors.push(to);
    to.predecessors.push(from);
  };
  for (const [from, to] of graph.edges) {
    if (reverse) link(nodes[to], nodes[from]);
    else link(nodes[from], nodes[to]);
  }
  for (const node of nodes) {
    const following = node.index + (reverse ? nodes.length - 1 : 1);
    if (node.successors.length === 0) link(node, nodes[following % nodes.length]);
  }
}

/** Whether every way from the start leads back to it, and none into another loop. */
function loopsOnlyThrough(start: DriveNode, count: number): boolean {
  const waysIn = new Uint32Array(count);
  const reachable = [start];
  for (const node of reachable) {
    for (const next of node.successors) {
      if (next !== start && waysIn[next.index]++ === 0) reachable.push(next);
    }
  }
  const ordered = [start];
  for (const node of ordered) {
    for (const next of node.successors) {
      if (next !== start && --waysIn[next.index] === 0) ordered.push(next);
    }
  }
  return ordered.length === reachable.length;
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
