import type { QuadGraph } from "../../formats/track/track.ts";
import { distance } from "../vec3.ts";
import { DriveNode } from "./drive-node.ts";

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
  if (!measureDistances(nodes, start)) return null;
  const mainLoop = [start];
  for (let node = start.successors[0]; node !== start; node = node.successors[0]) {
    mainLoop.push(node);
  }
  for (const node of mainLoop) node.onMainLoop = true;
  const onwards = (node: DriveNode) => edgeLength(node, node.successors[0]);
  return {
    nodes,
    start,
    mainLoop,
    lapLength: nodes.reduce((most, node) => Math.max(most, node.distance + onwards(node)), 0),
    mainLoopLength: mainLoop.reduce((sum, node) => sum + onwards(node), 0),
  };
}

export function edgeLength(from: DriveNode, to: DriveNode): number {
  return distance(from.entry, to.entry);
}

/** The quad before this one on the main road, or itself if nothing leads to it. */
export function nodeBefore(node: DriveNode): DriveNode {
  return node.predecessors[0] ?? node;
}

function linkNodes(nodes: DriveNode[], graph: QuadGraph, reverse: boolean): void {
  const link = (from: DriveNode, to: DriveNode) => {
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

/** Gives each quad the longest distance from the start. False if the quads form another loop. */
function measureDistances(nodes: DriveNode[], start: DriveNode): boolean {
  const waysIn = new Uint32Array(nodes.length);
  const reachable = [start];
  for (const node of reachable) {
    for (const next of node.successors) {
      if (next !== start && waysIn[next.index]++ === 0) reachable.push(next);
    }
  }
  const measured = [start];
  for (const node of measured) {
    for (const next of node.successors) {
      if (next === start) continue;
      next.distance = Math.max(next.distance, node.distance + edgeLength(node, next));
      if (--waysIn[next.index] === 0) measured.push(next);
    }
  }
  return measured.length === reachable.length;
}
