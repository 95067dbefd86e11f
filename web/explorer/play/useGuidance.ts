import { useLayoutEffect, useState } from "preact/hooks";
import type { Hint } from "../../src/results.js";
import type { Position } from "../records.js";
import { optionsOf, piecesOf, type Rules } from "../rules.js";
import { useLibrary } from "../work/library.js";
import { useJob, type Work } from "../work/useJob.js";

/** Every board gets a first look, which the next move does not have to wait long for. */
const QUICK_SECONDS = 1;
export const THOROUGH_SECONDS = 30;
/** Up to here a proof is near enough to be sought unasked. */
const MAX_ROUTINE_CELLS = 16;

export interface Guidance {
  /** The best that is known of this board. */
  hint: Hint | undefined;
  work: Work<Hint>;
  /** Starts a longer search, if there is anything left for one to find. */
  searchOn: (() => void) | undefined;
}

export function useGuidance(position: Position, given: Rules): Guidance {
  const { solver } = useLibrary();
  const { board } = position;
  const job = (time_limit: number) => ({
    name: "hint",
    board,
    options: { ...optionsOf(given), time_limit, best_moves: true },
  });
  const rules = JSON.stringify(optionsOf(given));
  const isOpen = position.reason === null && !position.is_goal;
  const quick = useJob<Hint>(solver, isOpen ? { ...job(QUICK_SECONDS), builds: rules } : undefined);

  const [askedFor, setAskedFor] = useState<string>();
  const isUnfinished = quick.result?.solvable === true && !quick.result.has_every_best;
  const goesOn =
    isUnfinished && (piecesOf(board).length <= MAX_ROUTINE_CELLS || askedFor === board);
  const thorough = useJob<Hint>(solver, goesOn ? job(THOROUGH_SECONDS) : undefined);

  // A player who follows a route must never be sent on a longer one, as a new search cut short could.
  const [earlier, setEarlier] = useState<{ rules: string; hint: Hint }>();
  const inherited = earlier?.rules === rules ? restOf(earlier.hint, board) : undefined;
  const [hint] = [thorough.result, quick.result, inherited]
    .filter((hint) => hint !== undefined)
    .toSorted(byMerit);
  const found = hint === inherited ? undefined : hint;
  useLayoutEffect(() => found && setEarlier({ rules, hint: found }), [rules, found]);

  const canGoOn = isUnfinished && !goesOn;
  return {
    hint,
    work: goesOn ? thorough : quick,
    searchOn: canGoOn ? () => setAskedFor(board) : undefined,
  };
}

/** The cheapest comes first, and of those the one that knows the most. */
function byMerit(left: Hint, right: Hint): number {
  return (
    (left.cost ?? 0) - (right.cost ?? 0) ||
    (right.lower_bound ?? 0) - (left.lower_bound ?? 0) ||
    Number(right.has_every_best) - Number(left.has_every_best)
  );
}

/** What `hint` says of a board on its route. */
function restOf(hint: Hint, board: string): Hint | undefined {
  if (hint.board === board) return hint;
  const made = hint.route.findLastIndex((tap) => tap.board === board) + 1;
  if (made === 0) return undefined;
  const route = hint.route.slice(made);
  const cost = route.reduce((sum, tap) => sum + tap.cost, 0);
  const doubt = (hint.cost ?? 0) - (hint.lower_bound ?? 0);
  return {
    board,
    solvable: true,
    distance: doubt === 0 ? cost : null,
    lower_bound: Math.max(0, cost - doubt),
    cost,
    best: route.slice(0, 1),
    has_every_best: false,
    route,
  };
}
