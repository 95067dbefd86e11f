import { DEFAULT_SEARCHES } from "../address.js";
import { CLASSIC, type Puzzle } from "../rules.js";

/** What each kind of puzzle starts as. On the graph, greedy search and BFS both miss the cheapest way. */
export const EXAMPLES: Record<string, Puzzle & { searches: string[] }> = {
  tiles: { ...CLASSIC, board: "1 5 2/4 3 6/0 7 8", searches: DEFAULT_SEARCHES },
  pancakes: { ...CLASSIC, puzzle: "pancake:4", board: "3 1 4 2", searches: DEFAULT_SEARCHES },
  graph: {
    ...CLASSIC,
    graph: "from,to,cost\nS,A,2\nS,B,3\nS,C,6\nA,D,4\nB,D,2\nB,E,6\nC,G,9\nD,E,2\nE,G,3",
    values: "node,h\nS,8\nA,7\nB,6\nC,5\nD,4\nE,3\nG,0",
    board: "S",
    goal: "G",
    searches: ["ucs", "greedy:h=mine", "astar:h=mine"],
  },
};

export function kindOf({ graph, puzzle }: Puzzle): string {
  return graph ? "graph" : puzzle ? "pancakes" : "tiles";
}
