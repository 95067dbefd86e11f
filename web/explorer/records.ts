// What the explorer's own jobs give. src/report/explorer writes these.

import type { Count, Run, Tap } from "../src/results.js";

export interface Position {
  board: string;
  size: string;
  columns: number;
  tiles: number[];
  goal: string;
  /** `null` where any tile will do. */
  goal_tiles: (number | null)[];
  is_goal: boolean;
  solvable: boolean;
  /** Why it is unsolvable. */
  reason: string | null;
  reachable_goals: string[];
  taps: Tap[];
  has_prices: boolean;
  cost_meaning: string;
  cost_model: string;
}

export interface Named {
  name: string;
  title: string;
}

export interface Menus {
  algorithms: Named[];
  presets: Named[];
  goals: string[];
  /** The report's, for one search after another. */
  colours: string[];
}

export interface SearchKey extends Named {
  value: string;
  /** It is typed if it has none. */
  choices: string[];
}

export interface SearchForm {
  spec: string;
  algorithm: string;
  keys: SearchKey[];
}

export interface FilmNode {
  board: string;
  parent: number | null;
  move: string | null;
  g: number;
  h: number;
  f: number | null;
  fate: string;
  is_kept: boolean;
  is_on_solution: boolean;
}

/** A node, with the f that it has at one step. `null` is infinity. */
export interface Listed {
  node: number;
  f: number | null;
}

export interface FilmStep extends Listed {
  is_expanded: boolean;
  remark: string | null;
  heading: string | null;
  notes: string[];
  children: number[];
  open: Listed[];
  open_count: number;
  /** The counters after it, where steps can be counted. */
  expanded: number | null;
  generated: number | null;
}

export interface Film {
  label: string;
  full_name: string;
  run: Run;
  lists: ("open" | "closed" | "path")[];
  nodes: FilmNode[];
  steps: FilmStep[];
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

export interface Standing {
  is_whole: boolean;
  gave_up: number;
  overall: Rank;
  at_distance: Rank | null;
  /** A histogram on a log scale. */
  bars: { starts: number; label: string | null; is_own: boolean }[];
}

export interface ComparisonFiles {
  html: string;
  json: string;
  csv: string;
  command: string;
}
