import type { Address } from "../address.js";
import type { Position } from "../records.js";
import { piecesOf } from "../rules.js";

/** Up to here the tool's own limits fit in a tab. */
const MAX_UNLIMITED_CELLS = 10;
/** A search that holds all of these nodes still does. */
const LARGE_BOARD_NODES = "1,000,000";

/** Watch and Compare go by the same limit, so that a start has the same counts in both. */
export function nodeLimit(address: Address, position: Position): string | undefined {
  return address.max_nodes || defaultNodeLimit(position);
}

export function defaultNodeLimit(position: Position): string | undefined {
  return !position.is_classic_board || piecesOf(position.board).length > MAX_UNLIMITED_CELLS
    ? LARGE_BOARD_NODES
    : undefined;
}
