// Where the nodes of a tree stand, in columns and rows.

import type { Replay } from "../records.js";

export interface Spot {
  node: number;
  parent: Spot | undefined;
  children: Spot[];
  column: number;
  row: number;
}

/** The leftmost and the rightmost column of a subtree in each of its rows, from the bottom up, less `shift`. */
interface Outline {
  rows: { left: number; right: number }[];
  shift: number;
}

/** Subtrees are pushed together until they touch, and a parent stands over the middle of its children (Reingold and Tilford 1981). */
export function layOut({ nodes }: Replay, made: Iterable<number>): Map<number, Spot> {
  const spots = new Map<number, Spot>();
  // A node's number is above its parent's.
  for (const node of [...made].sort((left, right) => left - right)) {
    const parent = spots.get(nodes[node]?.parent ?? -1);
    const spot = { node, parent, children: [], column: 0, row: parent ? parent.row + 1 : 0 };
    parent?.children.push(spot);
    spots.set(node, spot);
  }
  const all = [...spots.values()];
  const outlines = new Map<Spot, Outline>();
  for (const spot of all.toReversed()) outlines.set(spot, pack(spot.children, outlines));
  pack(
    all.filter(({ parent }) => !parent),
    outlines,
  );
  for (const spot of all) spot.column += spot.parent?.column ?? 0;
  return spots;
}

/** Sets the column of each sibling from their parent, and gives the parent's outline. */
function pack(siblings: Spot[], outlines: Map<Spot, Outline>): Outline {
  let joint: Outline = { rows: [], shift: 0 };
  for (const sibling of siblings) {
    const own = outlines.get(sibling)!;
    const shared = Array.from(
      { length: Math.min(joint.rows.length, own.rows.length) },
      (_, depth) => ({
        before: joint.rows.at(-1 - depth)!,
        after: own.rows.at(-1 - depth)!,
      }),
    );
    const gaps = shared.map(
      ({ before, after }) => before.right + joint.shift + 1 - after.left - own.shift,
    );
    sibling.column = Math.max(0, ...gaps);
    own.shift += sibling.column;
    // The deeper of the two takes the other in.
    const isDeeper = own.rows.length > joint.rows.length;
    for (const { before, after } of shared) {
      if (isDeeper) after.left = before.left + joint.shift - own.shift;
      else before.right = after.right + own.shift - joint.shift;
    }
    if (isDeeper) joint = own;
  }
  const middle = (siblings.at(-1)?.column ?? 0) / 2;
  for (const sibling of siblings) sibling.column -= middle;
  joint.shift -= middle;
  joint.rows.push({ left: -joint.shift, right: -joint.shift });
  return joint;
}
