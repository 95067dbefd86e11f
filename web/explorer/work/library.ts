import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Engine } from "../../src/engine.js";
import type { Menus, Position, SearchForm } from "../records.js";
import { optionsOf, type Puzzle, type Rules, rulesOf, searchOptionsOf } from "../rules.js";
import { Lane } from "./lane.js";
import { failureOf, type Outcome } from "./messages.js";

/** The Rust library: on this thread for what takes no search, and in workers for the rest. */
export class Library {
  readonly #engine: Engine;
  readonly menus: Menus;
  /** For work on one board. Its worker holds the solver's databases. */
  readonly solver: Lane;
  /** For work on many, which must not hold that up. */
  readonly judge: Lane;
  /** For new boards, which must not wait for the old one to be solved. */
  readonly dealer: Lane;

  constructor(engine: Engine, module: WebAssembly.Module) {
    this.#engine = engine;
    this.menus = engine.rows("menus", undefined, {})[0] as Menus;
    this.solver = new Lane(module);
    this.judge = new Lane(module);
    this.dealer = new Lane(module);
  }

  /** The letters of its taps say which way the tile goes, as arrow keys do. */
  position(
    board: string,
    rules: Rules,
    warn: (message: string) => void = ignore,
  ): Outcome<Position> {
    return this.#ask("position", board, { ...optionsOf(rules), notation: "tile", warn });
  }

  /** A puzzle as it was typed or pasted, with any goal and cost that the text of a classic board names. */
  read(puzzle: Puzzle, warn?: (message: string) => void): Outcome<Puzzle> {
    const rules = rulesOf(puzzle);
    const { result, failure } = this.position(puzzle.board, rules, warn);
    if (failure) return { failure };
    const { board, cost_model: cost } = result;
    if (result.layout !== "grid") return { result: { ...rules, board } };
    const names = [rules.goal, ...this.menus.goals].filter((goal) =>
      this.menus.goals.includes(goal),
    );
    const name = names.find(
      (goal) => this.position(board, { ...rules, goal, cost }).result?.goal === result.goal,
    );
    return { result: { ...rules, board, goal: name ?? result.goal, cost } };
  }

  /** The search's menus on a puzzle, after any change of one key. */
  searchForm(
    search: string,
    rules: Rules,
    change?: { key: string; value: string },
  ): Outcome<SearchForm> {
    return this.#ask("form", undefined, {
      ...searchOptionsOf(rules),
      search,
      ...change,
      warn: ignore,
    });
  }

  #ask<Result>(job: string, board: string | undefined, options: object): Outcome<Result> {
    try {
      return { result: this.#engine.rows(job, board, options)[0] as Result };
    } catch (cause) {
      return { failure: failureOf(cause) };
    }
  }
}

function ignore(): void {}

export const LibraryContext = createContext<Library | undefined>(undefined);

export function useLibrary(): Library {
  return useContext(LibraryContext)!;
}
