// But for a hint, these are the tool's JSON. docs/commands.md defines their fields.

/** A whole number that may be past 2^53. It is a `bigint` then, and only then. */
export type Count = number | bigint;

interface OfProblem {
  goal: string;
  cost_model: string;
}

export interface Solution extends OfProblem {
  board: string;
  solvable: boolean;
  /** The least cost. It is `null` for an unsolvable board, and absent if it is not proved. */
  distance?: number | null;
  moves?: string | null;
  optimal?: boolean;
  /** The single slides of `moves`. */
  length?: number;
  cost?: number;
  /** Where the distance is not proved. */
  lower_bound?: number;
  best_moves?: string[];
  /** The number of optimal solutions. */
  solutions?: Count;
  all_solutions?: string[];
  boards?: string[];
  /** Why the board is unsolvable. */
  reason?: string;
}

/** A board of a sample. The counts are those of its `search`. */
export interface Sampled extends Solution {
  expanded?: Count | null;
  generated?: Count | null;
  queued?: Count | null;
  search_length?: number | null;
  search_cost?: number | null;
}

/** A move as a player makes it. */
export interface Tap {
  /** The tile to tap. Any between it and the blank slide with it. */
  tile: number;
  /** The same, in the chosen notation. */
  move: string;
  cost: number;
  /** The board after it. */
  board: string;
}

export interface Hint {
  board: string;
  solvable: boolean;
  /** The least cost, or `null` if the board is unsolvable or that is not proved. */
  distance: number | null;
  /** No solution costs less. */
  lower_bound: number | null;
  /** What `route` costs. */
  cost: number | null;
  /** The moves that start an optimal solution, or at least the first of `route`. */
  best: Tap[];
  /** Whether `best` has them all. */
  has_every_best: boolean;
  /** The best solution that was found. */
  route: Tap[];
}

export type Outcome = "solved" | "exhausted" | "gave-up" | "stuck" | "unsolvable";

export interface TraceNode {
  node: number;
  board: string;
  move: string | null;
  g: number;
  h: number;
  f: number | null;
}

export interface TraceChild extends TraceNode {
  fate: "queued" | "duplicate" | "over-bound" | "goal" | "not-queued" | "rejected";
}

export interface TraceStep extends TraceNode {
  action: "expanded" | "goal" | "at-limit" | "dropped" | "gave-up" | "stuck";
  children: TraceChild[];
  /** The numbers of the first 12 nodes on OPEN. */
  open: number[];
  open_count: number;
  notes?: string[];
}

export interface Run extends OfProblem {
  board: string;
  search: string;
  label: string;
  outcome: Outcome;
  moves: string | null;
  length: number | null;
  cost: number | null;
  distance: number | null;
  gap: number | null;
  ratio: number | null;
  expanded: Count;
  generated: Count;
  visited: Count;
  queued: Count;
  dropped: Count;
  reexpanded: Count | null;
  peak_frontier: Count;
  max_depth: number;
  trace?: TraceStep[];
  trace_cut?: boolean;
  /** With `boards`, each board on the way of its solution. */
  boards?: string[] | null;
}

export type Interval = [low: number, high: number];

/** One measure over many starts. Over none, all but the sum is `null`. */
export interface Measure<Value = Count> {
  sum: Value;
  mean: number | null;
  min: Value | null;
  median: Value | null;
  p90: Value | null;
  p99: Value | null;
  max: Value | null;
  mean_ci95?: Interval | null;
}

export interface Summary {
  solved: number;
  optimal: number;
  exhausted: number;
  gave_up: number;
  stuck: number;
  unproved: number;
  length: Measure<number>;
  cost: Measure<number>;
  gap: Measure<number>;
  ratio: Measure<number>;
  expanded: Measure;
  generated: Measure;
  queued: Measure;
  reexpanded: Measure | null;
  peak_frontier: Measure;
}

export interface DistanceSummary extends Summary {
  distance: number;
  states: number;
  branching_factor: number | null;
}

export interface StartResult {
  index: Count | null;
  board: string;
  distance: number | null;
  search: string;
  outcome: Outcome;
  length: number | null;
  cost: number | null;
  gap: number | null;
  ratio: number | null;
  expanded: Count;
  generated: Count;
  queued: Count;
  reexpanded: Count | null;
  peak_frontier: Count;
}

export interface SearchSummary extends Summary {
  search: string;
  label: string;
  solved_share_ci95?: Interval | null;
  optimal_share_ci95?: Interval | null;
  unavoidable_expansions?: Count;
  fewer_expansions?: number[];
  shorter_solutions?: number[];
  worst: StartResult | null;
  best: StartResult | null;
  widest_gap: StartResult | null;
  by_distance: DistanceSummary[];
}

export interface Comparison extends OfProblem {
  size: string;
  states: number;
  starts: "all" | "sample";
  seed?: Count;
  max_nodes: Count | null;
  exact_quantiles: boolean;
  searches: SearchSummary[];
}

export interface Census extends OfProblem {
  size: string;
  states: number;
  /** The states at each distance. */
  histogram: number[];
  radius?: number;
  mean_distance?: number;
  hardest?: string[];
  solution_counts?: { total: Count; max: Count; unique: number };
  /** In place of the radius, the mean and the hardest, if some board is farther than this. */
  max_distance?: number;
}
