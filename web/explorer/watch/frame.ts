// What a replay shows after some of its steps.

import type { Listed, NodeState, Replay, ReplayStep } from "../records.js";

export interface Frame {
  /** The last step that was made. A search from the goal may have none. */
  step: ReplayStep | undefined;
  /** By node, for those that have been made. */
  states: Map<number, NodeState>;
  /** By side, the next node first. */
  open: Listed[][];
  /** The nodes that were expanded, in order. */
  closed: number[];
  /** From a root down to the node of `step`. */
  path: number[];
  /** The latest line that opened an iteration, a side or a layer. */
  heading: string | null;
  /** Whether the search has ended, which it may do after many steps that are not drawn. */
  isEnd: boolean;
}

/** A search that is cut has one frame more than it has steps, for its end. */
export function frameCount({ steps, is_cut }: Replay): number {
  return Math.max(1, steps.length + Number(is_cut));
}

export function frameOf(replay: Replay, number: number): Frame {
  const { nodes, steps, sides } = replay;
  const made = steps.slice(0, number);
  const states = new Map<number, NodeState>();
  const open = sides.map((_, side): Listed[] => {
    const root = nodes.findIndex((node) => node.side === side);
    const isSoon = root >= 0 && side > 0 && steps[0] !== undefined;
    if (isSoon) states.set(root, "waiting");
    return isSoon ? [{ node: root, f: nodes[root]?.f ?? null }] : [];
  });
  for (const step of made) {
    for (const { node, state } of step.changes) states.set(node, state);
    const side = nodes[step.node]?.side ?? 0;
    const before = open[side] ?? [];
    open[side] = [];
    for (const { entry, from, count } of step.open)
      open[side].push(...(entry ? [entry] : before.slice(from, from + count)));
  }
  const step = made.at(-1);
  const path: number[] = [];
  for (let node = step?.node ?? null; node !== null; node = nodes[node]?.parent ?? null)
    path.push(node);
  return {
    step,
    states,
    open,
    closed: made.filter((step) => step.is_expanded).map((step) => step.node),
    path: path.reverse(),
    heading: made.findLast((step) => step.heading !== null)?.heading ?? null,
    isEnd: number >= frameCount(replay),
  };
}
