// A puzzle as the address has it, and as the library takes it.

import type { Position } from "./records.js";

/** Each is the text of the tool's flag, or empty. */
export interface Rules {
  goal: string;
  cost: string;
  fixed: string;
  wrap: string;
  puzzle: string;
  /** The table of edges. */
  graph: string;
  directed: string;
  /** A table with the values of the heuristic `mine`. */
  values: string;
}

export interface Puzzle extends Rules {
  board: string;
}

export const CLASSIC: Rules = {
  goal: "ordered",
  cost: "unit",
  fixed: "",
  wrap: "",
  puzzle: "",
  graph: "",
  directed: "",
  values: "",
};

export function rulesOf({
  goal,
  cost,
  fixed,
  wrap,
  puzzle,
  graph,
  directed,
  values,
}: Rules): Rules {
  return { goal, cost, fixed, wrap, puzzle, graph, directed, values };
}

export function optionsOf({ goal, cost, fixed, wrap, puzzle, graph, directed }: Rules): object {
  if (graph) return { goal, graph, directed: directed !== "" };
  if (puzzle) return { goal, puzzle };
  return { goal, cost, fixed: fixed || undefined, wrap: wrap || undefined };
}

/** For a job that runs searches. */
export function searchOptionsOf(rules: Rules): object {
  return { ...optionsOf(rules), h_values: rules.values ? { mine: rules.values } : undefined };
}

/** For a job that is given no board. */
export function sizeOf({ layout, size }: Position): object {
  return layout === "grid" ? { size } : {};
}

/** The words of a state's text. */
export function piecesOf(state: string): string[] {
  return state.split(/[ /]/);
}
