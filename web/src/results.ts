// Written by tests/suite/bindings from the declarations in src. Do not edit.

import type { Count, Interval } from "./types.js";

/** What was found for one board. */
export interface Solution {
  /** The start. */
  board: string;
  /** The goal. */
  goal: string;
  /** Whether any moves lead to the goal. */
  solvable: boolean;
  /** The least cost. It is null for an unsolvable board, and absent if it is not proved. */
  distance?: number | null;
  /** The solution, in the notation that was asked for. */
  moves?: string | null;
  /** Whether it is proved to cost the least. */
  optimal?: boolean;
  /** Every move that starts an optimal solution. */
  best_moves?: string[];
  /** How many optimal solutions there are. */
  solutions?: Count;
  /** The single slides of the solution. */
  length?: number;
  /** If the distance is not proved: no solution costs less than this. */
  lower_bound?: number;
  /** Why the board is unsolvable. */
  reason?: string;
  /** For a bad row of a file, its line. */
  line?: number;
  /** What is wrong with that row. */
  error?: string;
  /** In a sample with `search`, the nodes that it expanded. */
  expanded?: Count | null;
  /** The nodes that it generated. */
  generated?: Count | null;
  /** The nodes that it queued. */
  queued?: Count | null;
  /** The single slides of its solution. */
  search_length?: number | null;
  /** What those cost, unless each costs 1. */
  search_cost?: number | null;
  /** With `all`, every optimal solution. */
  all_solutions?: string[];
  /** With `boards`, each board on the way. */
  boards?: string[];
  /** With `timing`, how long the answer took. */
  seconds?: number;
  /** What the solution costs. */
  cost?: number;
  /** What a move costs. */
  cost_model: string;
  /** The kind of puzzle, unless its states are classic boards. */
  puzzle?: string;
  /** In a graph, the nodes from the start to the goal. */
  path?: string[] | null;
  /** In a sample with `students`, whose question it is. */
  student?: string;
}

export type Outcome =
  "solved" | "exhausted" | "gave-up" | "unsolvable" | "stuck" | "wrong" | "missing";

export type StepAction = "expanded" | "goal" | "at-limit" | "dropped" | "gave-up" | "stuck";

export type Fate = "queued" | "duplicate" | "over-bound" | "goal" | "not-queued" | "rejected";

/** A child of the node that a step took. */
export interface TraceChild {
  /** Its number, in the order of generation. */
  node: number;
  board: string;
  /** The move from its parent. */
  move: string | null;
  g: number;
  h: number;
  /** Its priority, which is null for infinity. */
  f: number | null;
  fate: Fate;
}

/** One node taken from the open list. */
export interface TraceStep {
  /** Its number, in the order of generation. */
  node: number;
  board: string;
  /** The move from its parent. */
  move: string | null;
  g: number;
  h: number;
  /** Its priority, which is null for infinity. */
  f: number | null;
  action: StepAction;
  children: TraceChild[];
  /** The numbers of the first 12 nodes on OPEN. */
  open: number[];
  open_count: number;
  notes?: string[];
}

/** The best solution at the end of a round. */
export interface AnytimeSolution {
  cost: number;
  /** The weight of that round. */
  weight: number;
  /** With a consistent heuristic, the cost is at most this many times the distance. */
  bound: number;
  /** The expansions so far. */
  expanded: number;
}

/** One search from one board. */
export interface Run {
  /** The start. */
  board: string;
  /** The goal. */
  goal: string;
  /** The search, with all its conventions. */
  search: string;
  /** How it ended. */
  outcome: Outcome;
  /** Its solution. */
  moves: string | null;
  /** The single slides of its solution. */
  length: number | null;
  /** The least cost, if it is known. */
  distance: number | null;
  /** The solution's cost less the distance. */
  gap: number | null;
  /** Nodes whose children were generated. */
  expanded: Count;
  /** Children generated, duplicates included. */
  generated: Count;
  /** Nodes that were taken and looked at. */
  visited: Count;
  /** The most nodes that waited at one time. */
  peak_frontier: Count;
  /** The depth of the deepest node. */
  max_depth: number;
  /** With `trace`, its first steps. */
  trace?: TraceStep[];
  /** Whether the search went on past those. */
  trace_cut?: boolean;
  /** With `timing`, how long it took. */
  seconds?: number;
  /** Children put on the open list. */
  queued: Count;
  /** Expansions of a state that was expanded before. */
  reexpanded: Count | null;
  /** The solution's cost over the distance. */
  ratio: number | null;
  /** The search's short name. */
  label: string;
  /** Nodes that were taken from the open list and thrown away. */
  dropped: Count;
  /** What its solution costs. */
  cost: number | null;
  /** What a move costs. */
  cost_model: string;
  /** The kind of puzzle, unless its states are classic boards. */
  puzzle?: string;
  /** With `boards`, each board on the way. */
  boards?: string[] | null;
  /** The ratio of cost to distance that it guarantees with this heuristic, if any. */
  bound: number | null;
  /** For an anytime search, its solutions as they improve. */
  solutions?: AnytimeSolution[];
  /** In a graph, the nodes from the start to the goal. */
  path?: string[] | null;
}

export type Starts = "all" | "sample" | "file";

/** How a length or a cost is distributed over the starts. */
export interface CostMeasure {
  /** The total, which is exact for a count. */
  sum: number;
  /** The mean. Over no starts, all figures but the sum are null. */
  mean: number | null;
  min: number | null;
  median: number | null;
  /** The 90th percentile. */
  p90: number | null;
  /** The 99th percentile. */
  p99: number | null;
  max: number | null;
  /** The mean's 95% confidence interval, if a sample supports one. */
  mean_ci95?: Interval | null;
}

/** How a count of nodes is distributed over the starts. */
export interface Measure {
  /** The total, which is exact for a count. */
  sum: Count;
  /** The mean. Over no starts, all figures but the sum are null. */
  mean: number | null;
  min: Count | null;
  median: Count | null;
  /** The 90th percentile. */
  p90: Count | null;
  /** The 99th percentile. */
  p99: Count | null;
  max: Count | null;
  /** The mean's 95% confidence interval, if a sample supports one. */
  mean_ci95?: Interval | null;
}

/** How a ratio is distributed over the starts. */
export interface RatioMeasure {
  /** The total, which is exact for a count. */
  sum: number;
  /** The mean. Over no starts, all figures but the sum are null. */
  mean: number | null;
  min: number | null;
  median: number | null;
  /** The 90th percentile. */
  p90: number | null;
  /** The 99th percentile. */
  p99: number | null;
  max: number | null;
  /** The mean's 95% confidence interval, if a sample supports one. */
  mean_ci95?: Interval | null;
}

/** One search from one start. */
export interface StartResult {
  index: Count | null;
  board: string;
  distance: number | null;
  search: string;
  outcome: Outcome;
  length: number | null;
  gap: number | null;
  expanded: Count;
  generated: Count;
  queued: Count | null;
  reexpanded: Count | null;
  ratio: number | null;
  peak_frontier: Count | null;
  cost: number | null;
}

/** How one search did from the starts at one distance. */
export interface DistanceSummary {
  /** Rounded up, where several distances share a summary. */
  distance: number;
  states: number;
  /** The effective branching factor. */
  branching_factor: number | null;
  /** The starts that it solved. */
  solved: number;
  /** The starts that it solved at the least cost. */
  optimal: number;
  /** The starts on which its open list ran empty. */
  exhausted: number;
  /** The starts on which it reached the node limit. */
  gave_up: number;
  /** The single slides of its solutions. */
  length: CostMeasure;
  /** The cost less the distance. */
  gap: CostMeasure;
  /** Nodes whose children were generated. A counter is null if your own solver does not give it. */
  expanded: Measure;
  /** Children generated, duplicates included. */
  generated: Measure;
  /** The most nodes that waited at one time. */
  peak_frontier: Measure;
  /** For a sample, the 95% confidence interval of the share that it solves. */
  solved_share_ci95?: Interval | null;
  /** The same for the share that it solves at the least cost. */
  optimal_share_ci95?: Interval | null;
  /** The starts on which a local search ended away from the goal. */
  stuck: number;
  /** The starts whose distance was not proved. */
  unproved: number;
  /** Children put on the open list. */
  queued: Measure | null;
  /** Repeated expansions of a state. */
  reexpanded: Measure | null;
  /** The cost over the distance. */
  ratio: RatioMeasure;
  /** What its solutions cost. */
  cost: CostMeasure;
}

/** One search's expansions over another's. */
export interface ExpansionRatio {
  /** Over the starts that both solved with at least one expansion. */
  geometric_mean: number | null;
  /** Its 95% confidence interval, if a sample supports one. */
  ci95: Interval | null;
}

/** A start whose answer is no solution. */
export interface WrongStart {
  board: string;
  distance: number | null;
  /** What is wrong with the answer. */
  reason: string;
}

/** How a time is distributed over the starts. */
export interface SecondsMeasure {
  /** The total, which is exact for a count. */
  sum: number;
  /** The mean. Over no starts, all figures but the sum are null. */
  mean: number | null;
  min: number | null;
  median: number | null;
  /** The 90th percentile. */
  p90: number | null;
  /** The 99th percentile. */
  p99: number | null;
  max: number | null;
  /** The mean's 95% confidence interval, if a sample supports one. */
  mean_ci95?: Interval | null;
}

/** How one search did from all starts. */
export interface SearchSummary {
  /** The search, with all its conventions. */
  search: string;
  /** Its short name. */
  label: string;
  /** The starts that it solved. */
  solved: number;
  /** The starts that it solved at the least cost. */
  optimal: number;
  /** The starts on which its open list ran empty. */
  exhausted: number;
  /** The starts on which it reached the node limit. */
  gave_up: number;
  /** The single slides of its solutions. */
  length: CostMeasure;
  /** The cost less the distance. */
  gap: CostMeasure;
  /** Nodes whose children were generated. A counter is null if your own solver does not give it. */
  expanded: Measure;
  /** Children generated, duplicates included. */
  generated: Measure;
  /** The most nodes that waited at one time. */
  peak_frontier: Measure;
  /** For a sample, the 95% confidence interval of the share that it solves. */
  solved_share_ci95?: Interval | null;
  /** The same for the share that it solves at the least cost. */
  optimal_share_ci95?: Interval | null;
  /** The starts on which a local search ended away from the goal. */
  stuck: number;
  /** The starts whose distance was not proved. */
  unproved: number;
  /** Children put on the open list. */
  queued: Measure | null;
  /** Repeated expansions of a state. */
  reexpanded: Measure | null;
  /** The cost over the distance. */
  ratio: RatioMeasure;
  /** What its solutions cost. */
  cost: CostMeasure;
  /** For A*, the expansions that no tie rule can save. For mm and nbs, the least from both ends. */
  unavoidable_expansions?: Count;
  /** For each search, the starts from which this one expands fewer nodes. */
  fewer_expansions?: number[];
  /** For each search, the starts from which this one finds a cheaper solution. */
  shorter_solutions?: number[];
  /** The start with the most expansions. */
  worst: StartResult | null;
  /** The start with the fewest expansions a move. */
  best: StartResult | null;
  /** The start with the widest gap. */
  widest_gap: StartResult | null;
  /** The same figures for each true distance. */
  by_distance: DistanceSummary[];
  /** The ratio of cost to distance that it guarantees with this heuristic, if any. */
  bound: number | null;
  /** The starts on which it did worse than that. */
  over_bound: number | null;
  /** For your own solver, the starts whose answer is no solution. */
  wrong: number;
  /** For your own results, the starts that they lack. */
  missing: number;
  /** For each search, this one's expansions over that one's, start by start. */
  expansion_ratio?: ExpansionRatio[];
  /** For your own solver, its wrong answer nearest the goal. */
  smallest_wrong: WrongStart | null;
  /** For your own results, the first 20 starts that they lack. */
  missing_starts: string[];
  /** With `timing`, the seconds for a start, from those that were really run. */
  seconds_per_start?: SecondsMeasure | null;
  /** How many starts that is. */
  timed_starts?: number;
  /** Their expansions over their seconds. */
  expansions_per_second?: number | null;
}

/** Searches from many starts. */
export interface Comparison {
  /** The rows and columns, or the number of pancakes or nodes. */
  size: string;
  /** The goal. */
  goal: string;
  /** How many starts there were. */
  states: number;
  /** Which they were: all, sample or file. */
  starts: Starts;
  /** The sample's seed. */
  seed?: Count;
  /** The share of the starts, if they were split. */
  shard?: string;
  /** The node limit, if one was given. */
  max_nodes: Count | null;
  /** Whether percentiles are exact, and not only within 0.1%. */
  exact_quantiles: boolean;
  /** What a move costs. */
  cost_model: string;
  /** The kind of puzzle, unless its states are classic boards. */
  puzzle?: string;
  /** Each search, in order. */
  searches: SearchSummary[];
}

/** The optimal solutions of a whole space. */
export interface SolutionCounts {
  /** Those of all boards together. */
  total: Count;
  /** The most that one board has. */
  max: Count;
  /** The boards that have exactly one. */
  unique: number;
}

/** How many states lie at each distance. */
export interface Census {
  /** The rows and columns, or the number of pancakes or nodes. */
  size: string;
  /** The goal. */
  goal: string;
  /** How many were counted. */
  states: number;
  /** The greatest distance, unless the count was cut short. */
  radius?: number;
  /** At place d, the states whose distance, rounded up, is d. */
  histogram: number[];
  /** The mean distance, unless the count was cut short. */
  mean_distance?: number;
  /** The boards at the greatest distance. */
  hardest?: string[];
  /** On a small board, how many solutions are optimal. */
  solution_counts?: SolutionCounts;
  /** Where the count was cut short, if some board is farther. */
  max_distance?: number;
  /** What a move costs. */
  cost_model: string;
  /** The kind of puzzle, unless its states are classic boards. */
  puzzle?: string;
  /** If distances are too great for one place each: how many share a place of the histogram. */
  distance_step?: number;
  /** In a graph, the states that cannot reach the goal. No other figure includes them. */
  dead_ends?: number;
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
  /** The cell that the tile leaves, counted from 0 in row order. */
  from: number;
  /** The cell that it enters. */
  to: number;
}

/** The best moves from a board, and a whole way to the goal. */
export interface Hint {
  board: string;
  solvable: boolean;
  /** The least cost, or null if the board is unsolvable or that is not proved. */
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
