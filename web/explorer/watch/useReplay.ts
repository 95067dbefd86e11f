import type { Address } from "../address.js";
import type { Position, Replay } from "../records.js";
import { searchOptionsOf } from "../rules.js";
import { useLibrary } from "../work/library.js";
import { nodeLimit } from "../work/nodeLimit.js";
import { useJob, type Work } from "../work/useJob.js";

/** A larger tree is a blur. */
const MAX_STEPS = 1000;

/** The trace of the search at this place, which follows the `picks` of a student. */
export function useReplay(
  address: Address,
  position: Position,
  place: number | undefined,
  picks: number[] = [],
): Work<Replay> {
  const search = place === undefined ? undefined : address.searches[place];
  const options = {
    ...searchOptionsOf(address),
    search,
    max_nodes: nodeLimit(address, position),
    trace: true,
    max_steps: MAX_STEPS,
    // The first on OPEN is taken anyway, so a pick of that needs no new trace.
    picks: picks.slice(0, picks.findLastIndex((pick) => pick > 0) + 1).join(","),
  };
  const isWanted = search !== undefined && position.reason === null;
  return useJob(
    useLibrary().solver,
    isWanted ? { name: "watch", board: position.board, options } : undefined,
  );
}
