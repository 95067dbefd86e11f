import { Engine } from "./engine.js";
import { InputError } from "./errors.js";
import { compiledModule } from "./module.js";
import type {
  CompareOptions,
  HintOptions,
  SampleOptions,
  SearchOptions,
  SolveOptions,
  StatsOptions,
} from "./options.js";
import type { Census, Comparison, Hint, Run, Solution } from "./results.js";
import type { BoardLike } from "./types.js";

export * from "./errors.js";
export type * from "./options.js";
export type * from "./results.js";
export type * from "./types.js";

/** Each function runs to its end on the calling thread, so give long work to a worker. */
export interface Slidespace {
  /** An optimal solution, or past the time limit the best that was found. */
  solve(this: void, board: BoardLike, options?: SolveOptions): Solution;
  /** The tiles that are best to tap, and a whole way to the goal. */
  hint(this: void, board: BoardLike, options?: HintOptions): Hint;
  /** Whether any moves lead to the goal. On the classic board it takes no search, at any size. */
  isSolvable(this: void, board: BoardLike, options?: HintOptions): boolean;
  /** Seeded random boards, with their answers. */
  sample(this: void, options?: SampleOptions): Solution[];
  /** Runs one search, such as `"astar:h=misplaced"`, from one board. */
  search(this: void, board: BoardLike, search: string, options?: SearchOptions): Run;
  /** Judges searches from every state, or from a sample. The default is BFS, DFS and A*. */
  compare(this: void, searches?: string | readonly string[], options?: CompareOptions): Comparison;
  /** Counts the states at each distance. */
  stats(this: void, options?: StatsOptions): Census;
}

/** Starts the WebAssembly module. What it gives keeps the databases that it builds, so keep that. */
export async function load(): Promise<Slidespace> {
  const engine = await Engine.start(await compiledModule(), false);
  const rows = (job: string, board: BoardLike | undefined, options: unknown = {}, more = {}) => {
    if (typeof options !== "object" || options === null || Array.isArray(options)) {
      throw new InputError("the options are an object, as in { goal: 'spiral' }");
    }
    const twice = Object.keys(more).find((name) => name in options);
    if (twice)
      throw new InputError(`\`${twice}\` is an argument before the options, not among them`);
    return engine.rows(job, board, { ...options, ...more });
  };
  return {
    solve: (board, options) => rows("solve", board, options)[0] as Solution,
    hint: (board, options) => rows("hint", board, options)[0] as Hint,
    isSolvable: (board, options) => rows("solvable", board, options)[0] as boolean,
    sample: (options) => rows("sample", undefined, options) as Solution[],
    search(board, search, options) {
      if (typeof search !== "string") throw new InputError("give one search, such as 'astar'");
      if (options && "sweep" in options) throw new InputError("only `compare` takes `sweep`");
      return rows("search", board, options, { search })[0] as Run;
    },
    compare: (search, options) => rows("compare", undefined, options, { search })[0] as Comparison,
    stats: (options) => rows("stats", undefined, options)[0] as Census,
  };
}
