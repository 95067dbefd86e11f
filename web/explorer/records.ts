// Written by tests/suite/bindings from the declarations in src. Do not edit.

import type { Run, Tap } from "../src/results.js";
import type { Count } from "../src/types.js";

export type StateLayout = "grid" | "stack" | "name";

/** All that is known of a state without solving it. */
export interface Position {
  board: string;
  layout: StateLayout;
  /** Such as "3x3 puzzle". */
  name: string;
  size: string;
  goal: string;
  /** The goal as a state, with ? where any tile will do. */
  drawn_goal: string;
  is_goal: boolean;
  /** Why it is unsolvable, if that takes no search to see. On the classic board it never does. */
  reason: string | null;
  reachable_goals: string[];
  taps: Tap[];
  is_classic_board: boolean;
  has_prices: boolean;
  /** Whether a run of slides is one move. */
  has_runs: boolean;
  /** The goal and the rules, in sentences. */
  rules: string;
  cost_model: string;
}

/** An item of a menu. */
export interface Named {
  name: string;
  title: string;
}

/** Every algorithm, preset and named goal. */
export interface Menus {
  algorithms: Named[];
  presets: Named[];
  goals: string[];
  /** The report's colours, for one search after another. */
  colours: string[];
}

/** One key of a search. */
export interface SearchKey {
  name: string;
  title: string;
  value: string;
  /** Each with what it means. The value is typed in if there are none. */
  choices: Named[];
}

/** A search as the fields of a form. `in_force` is the same on its puzzle, which has these `heuristics`. */
export interface SearchForm {
  spec: string;
  algorithm: string;
  keys: SearchKey[];
}

export type NodeList = "open" | "closed" | "path";

export type Criterion = "depth" | "f";

/** How a search chooses among the nodes on OPEN. */
export interface Rule {
  measure: Criterion;
  /** It follows "takes", as in "a node of the lowest f". */
  choice: string;
  /** The setting that decides between those, unless any will do. */
  tie: string | null;
}

/** A node of a trace. */
export interface ReplayNode {
  board: string;
  parent: number | null;
  move: string | null;
  depth: number;
  side: number;
  g: number;
  h: number;
  f: number | null;
  fate: string;
  is_on_solution: boolean;
}

/** A node, with the f that it has at one step. Null is infinity. */
export interface Listed {
  node: number;
  f: number | null;
}

/** A part of an open list: one new `entry`, or `count` entries of the last list of its side, `from` a place on. */
export interface Stretch {
  entry?: Listed;
  from: number;
  count: number;
}

export type NodeState = "waiting" | "taken" | "discarded" | "forgotten";

/** A node that is in another state from this step on. */
export interface Change {
  node: number;
  state: NodeState;
}

/** One step of a trace, with the counters as they stand after it, where steps can be counted. */
export interface ReplayStep {
  node: number;
  f: number | null;
  is_expanded: boolean;
  remark: string | null;
  heading: string | null;
  notes: string[];
  children: number[];
  /** The open list of the taken node's side. */
  open: Stretch[];
  /** How many of its entries, from the first on, could be taken next. */
  tied: number;
  changes: Change[];
  expanded: number | null;
  generated: number | null;
}

/** One search's trace, as its nodes and the steps that name them. */
export interface Replay {
  label: string;
  full_name: string;
  run: Run;
  /** The lists that a student would keep for it by hand. */
  lists: NodeList[];
  /** What each open list is called. Two searches that take turns have one each. */
  sides: string[];
  /** How it chooses the next node, if a student can practise that. */
  rule: Rule | null;
  nodes: ReplayNode[];
  steps: ReplayStep[];
  /** Whether the search went on past the last step. */
  is_cut: boolean;
}

/** The starts from which a search expands fewer nodes than from this one, and more. */
export interface Rank {
  starts: number;
  fewer: number;
  more: number;
  fewer_share: string;
  more_share: string;
  median: Count;
}

/** One bar of a histogram. */
export interface Bar {
  starts: number;
  label: string | null;
  is_own: boolean;
}

/** How the expansions from one start compare with those from all starts. */
export interface Standing {
  is_whole: boolean;
  gave_up: number;
  stuck: number;
  exhausted: number;
  overall: Rank;
  at_distance: Rank | null;
  /** A histogram on a log scale. */
  bars: Bar[];
}

/** A comparison as the files that it can be saved as. */
export interface ComparisonFiles {
  html: string;
  json: string;
  csv: string;
  /** The command that writes them, unless the puzzle was given as text. */
  command: string | null;
}
