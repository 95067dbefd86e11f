// Each option is a flag of the tool, in snake_case. docs/commands.md defines them.

type Tiles = ArrayLike<number | `${number}` | null>;

/** Text such as `"8 6 7/2 5 4/3 0 1"`, the tiles in row order, or the rows. The blank is 0 or `null`. */
export type BoardLike = string | Tiles | readonly Tiles[];

/** How far a job has come. */
export interface Progress {
  /** What it is doing, in words. */
  activity: string;
  /** How much of that is done, from 0 to 1. The end of a proof cannot be foreseen. */
  share: number | undefined;
}

/** If one of these throws, the job stops, and its caller gets that exception. */
export interface Listeners {
  /** Is called up to 20 times a second. */
  progress?: (progress: Progress) => void;
  /** Hears what the tool would warn of. The default is `console.warn`. */
  warn?: (message: string) => void;
}

export interface PuzzleOptions extends Listeners {
  /** `"3x4"` or `[3, 4]`, rows first. The default is that of the board or the goal, or else 3x3. */
  size?: string | readonly [rows: number, columns: number];
  /** `"ordered"` (the default), `"blank-first"`, `"spiral"`, `"in-order"`, or a board. In text, `?` is any tile. */
  goal?: BoardLike;
  /** `"unit"` (the default), `"tile"`, `"multi-tile"`, or prices by tile or direction: `{ 1: 5, 2: 3 }`. */
  cost?: string | Readonly<Record<string, number>>;
  /** Whether a move names the blank's motion (the default), the tile's, or the tile's number. */
  notation?: "blank" | "tile" | "number";
  /** Bytes, or text such as `"200MB"`. The default is 1 GB. */
  max_memory?: number | string;
}

interface TimedOptions extends PuzzleOptions {
  /** Seconds for the proof of each distance, on a board that has no table. The default is 30. */
  time_limit?: number;
}

export interface HintOptions extends TimedOptions {
  /** Finds every best move on a board that has no table too, which takes further search. */
  best_moves?: boolean;
  /** Gives a short solution at once, where the optimum would take a search. */
  any?: boolean;
}

export interface SolveOptions extends HintOptions {
  /** Lists every optimal solution. */
  all?: boolean;
  /** Lists the board after each move. */
  boards?: boolean;
}

export interface SampleOptions extends TimedOptions {
  /** The default is 10. */
  count?: number;
  /** The same seed always gives the same boards. The default is 0. */
  seed?: number | bigint;
  /** One distance, or a band with both its ends. */
  distance?: number | string | readonly [least: number, most: number];
  /** So many boards at each distance, in place of `count`. */
  per_distance?: number;
  /** Makes each board by so many random moves from the goal. */
  scramble?: number;
  /** Only boards on which this mistake, or this search, gives a longer solution. */
  expose?: string;
  /** Adds the counts of this search. */
  search?: string;
  unsolvable?: boolean;
  no_answers?: boolean;
  best_moves?: boolean;
}

interface NodeLimitOptions extends TimedOptions {
  /** A search gives up rather than expand more nodes than this from one start. */
  max_nodes?: number | bigint;
}

export interface SearchOptions extends NodeLimitOptions {
  /** Lists the search's first steps. */
  trace?: boolean;
  /** How many those are. The default is 100, and the most 5,000. */
  max_steps?: number;
  /** Lists the board after each move of its solution. */
  boards?: boolean;
}

export interface CompareOptions extends NodeLimitOptions {
  /** Runs each search once for each value of a key, as in `"weight=1..3:0.5"`. */
  sweep?: string;
  /** Starts from so many random boards, and not from all. */
  sample?: number;
  seed?: number | bigint;
}

export interface StatsOptions extends PuzzleOptions {
  /** Stops after this layer, on a board of any size. */
  max_distance?: number;
}
