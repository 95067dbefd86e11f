// Written by tests/suite/bindings from the declarations in src. Do not edit.

import type { BoardLike, Listeners } from "./types.js";

export interface PuzzleOptions extends Listeners {
  /** Rows x columns. Default: that of the board or goal, else 3x3. */
  size?: string | readonly [rows: number, columns: number];
  /** Any board, with ? for any tile, and perhaps repeated tiles; a node of a graph; or ordered, blank-first, spiral or in-order. Default: ordered. */
  goal?: BoardLike;
  /** What a move costs: unit, tile, squared, sqrt, inverse, multi-tile, or prices such as 1=5,2=0.5 or L=2,R=2. Default: unit. */
  cost?: string | Readonly<Record<string, number>>;
  /** What a move names: the blank's motion, the tile's, or the tile's number. Default: blank. */
  notation?: "blank" | "tile" | "number";
  /** Memory that the command may take for its tables and searches, such as 500MB or 4GB. Default: 1GB. */
  max_memory?: number | string;
  /** Add running times. */
  timing?: boolean;
}

export interface SolveOptions extends PuzzleOptions {
  /** Tiles that never move, such as 1,6. */
  fixed?: string | number | readonly number[];
  /** Let a tile slide off one end of these, into a blank at the other. */
  wrap?: "rows" | "columns" | "both";
  /** Stacks of N pancakes, in place of a board. */
  puzzle?: string;
  /** A graph in place of a board, as a table with the columns from, to and cost. */
  graph?: string;
  /** The edges of the graph lead one way only. */
  directed?: boolean;
  /** List every optimal solution. */
  all?: boolean;
  /** Find every best next move, and count the optimal solutions, even where there is no table. */
  best_moves?: boolean;
  /** Show the board after each move. */
  boards?: boolean;
  /** Give a short solution at once, if the optimum would take a search. */
  any?: boolean;
  /** Seconds to spend on solving or proving one board. Default: 30, and building a database is not counted. */
  time_limit?: number;
}

export interface HintOptions extends PuzzleOptions {
  /** Tiles that never move, such as 1,6. */
  fixed?: string | number | readonly number[];
  /** Let a tile slide off one end of these, into a blank at the other. */
  wrap?: "rows" | "columns" | "both";
  /** Stacks of N pancakes, in place of a board. */
  puzzle?: string;
  /** A graph in place of a board, as a table with the columns from, to and cost. */
  graph?: string;
  /** The edges of the graph lead one way only. */
  directed?: boolean;
  /** Find every best next move, and count the optimal solutions, even where there is no table. */
  best_moves?: boolean;
  /** Give a short solution at once, if the optimum would take a search. */
  any?: boolean;
  /** Seconds to spend on solving or proving one board. Default: 30, and building a database is not counted. */
  time_limit?: number;
}

export interface SampleOptions extends PuzzleOptions {
  /** How many boards. Default: 10. */
  count?: number | bigint;
  /** The same seed always gives the same boards. Default: 0. */
  seed?: number | bigint;
  /** Only boards at this distance, or in this range, both ends included. */
  distance?: number | string | readonly [least: number, most: number];
  /** This many boards at each distance, in place of count. */
  per_distance?: number | bigint;
  /** Make each board by this many random moves from the goal, none undoing the last. */
  scramble?: number | bigint;
  /** Seconds to spend on solving or proving one board. Default: 30, and building a database is not counted. */
  time_limit?: number;
  /** Tiles that never move, such as 1,6. */
  fixed?: string | number | readonly number[];
  /** Let a tile slide off one end of these, into a blank at the other. */
  wrap?: "rows" | "columns" | "both";
  /** Stacks of N pancakes, in place of a board. */
  puzzle?: string;
  /** A graph in place of a board, as a table with the columns from, to and cost. */
  graph?: string;
  /** The edges of the graph lead one way only. */
  directed?: boolean;
  /** Only boards on which a mistake shows: counts-blank, counts-pairs, keeps-first-path, ignores-g, or any search. */
  expose?: string;
  /** Only boards on which -s expands so many nodes, whatever its ties. */
  expansions?: number | string | readonly [least: number, most: number];
  /** Only boards that have one optimal solution. */
  unique?: boolean;
  /** Put this search's node counts in the key. */
  search?: string;
  /** Only boards that cannot reach the goal. */
  unsolvable?: boolean;
  /** Leave out the answers, as is done anyway for plain shuffles above 16 cells. */
  no_answers?: boolean;
  /** Find every best next move, and count the optimal solutions, even where there is no table. */
  best_moves?: boolean;
}

export interface SearchOptions extends PuzzleOptions {
  /** Tiles that never move, such as 1,6. */
  fixed?: string | number | readonly number[];
  /** Let a tile slide off one end of these, into a blank at the other. */
  wrap?: "rows" | "columns" | "both";
  /** Stacks of N pancakes, in place of a board. */
  puzzle?: string;
  /** A graph in place of a board, as a table with the columns from, to and cost. */
  graph?: string;
  /** The edges of the graph lead one way only. */
  directed?: boolean;
  /** Your heuristic h=NAME, from a table with the columns board and h, or a .npy array in index order. */
  h_values?: Readonly<Record<string, string>>;
  /** Give up on a start rather than expand more nodes than this. Default: 10 million or a billion. */
  max_nodes?: number | bigint;
  /** Show each step, with OPEN and CLOSED. */
  trace?: boolean;
  /** Show the board after each move. */
  boards?: boolean;
  /** Steps after which the trace and the tree are cut, up to 5,000. Default: 100. */
  max_steps?: number | bigint;
  /** Seconds to spend on solving or proving one board. Default: 30, and building a database is not counted. */
  time_limit?: number;
}

export interface CompareOptions extends PuzzleOptions {
  /** Tiles that never move, such as 1,6. */
  fixed?: string | number | readonly number[];
  /** Let a tile slide off one end of these, into a blank at the other. */
  wrap?: "rows" | "columns" | "both";
  /** Stacks of N pancakes, in place of a board. */
  puzzle?: string;
  /** A graph in place of a board, as a table with the columns from, to and cost. */
  graph?: string;
  /** The edges of the graph lead one way only. */
  directed?: boolean;
  /** Your heuristic h=NAME, from a table with the columns board and h, or a .npy array in index order. */
  h_values?: Readonly<Record<string, string>>;
  /** Run each search that takes KEY once for each value, as in weight=1..3:0.5 or h=misplaced,manhattan. */
  sweep?: string;
  /** Run from a uniform sample of this many states. */
  sample?: number | bigint;
  /** The sample's seed. Default: 0. */
  seed?: number | bigint;
  /** Give up on a start rather than expand more nodes than this. Default: 10 million or a billion. */
  max_nodes?: number | bigint;
  /** Seconds to spend on solving or proving one board. Default: 30, and building a database is not counted. */
  time_limit?: number;
  /** Add the table by true distance, with the effective branching factor. */
  by_distance?: boolean;
}

export interface StatsOptions extends PuzzleOptions {
  /** Tiles that never move, such as 1,6. */
  fixed?: string | number | readonly number[];
  /** Let a tile slide off one end of these, into a blank at the other. */
  wrap?: "rows" | "columns" | "both";
  /** Stacks of N pancakes, in place of a board. */
  puzzle?: string;
  /** A graph in place of a board, as a table with the columns from, to and cost. */
  graph?: string;
  /** The edges of the graph lead one way only. */
  directed?: boolean;
  /** Stop after this layer, and use memory only for the boards within D moves. */
  max_distance?: number | bigint;
}
