import type { Tap } from "../../src/results.js";
import type { Position } from "../records.js";
import type { Rules } from "../rules.js";
import type { Library } from "../work/library.js";
import type { Outcome } from "../work/messages.js";

/** An address holds up to so many moves. A game that goes on for longer forgets its first ones. */
export const MAX_PLAYED = 1000;
const MAX_KEPT_POSITIONS = 4 * MAX_PLAYED;

export interface Game {
  start: Position;
  position: Position;
  turns: Turn[];
}

export interface Turn {
  before: Position;
  tap: Tap;
}

/** How an address writes it. On a variant a tile's number may not say which tile goes where, so it has the cells. */
export function tokenOf({ before, tap }: Turn): string {
  return before.is_classic_board ? String(tap.tile) : `${tap.from + 1}-${tap.to + 1}`;
}

/** The letter for the way that the tile of a position's tap goes. */
export function directionOf({ move }: Tap): string {
  return move.replace(/[\d@]/g, "");
}

/** Replays games under one set of rules. A move extends the last game, so their positions are kept. */
export class Replayer {
  readonly #library: Library;
  readonly #rules: Rules;
  readonly #positions = new Map<string, Outcome<Position>>();

  constructor(library: Library, rules: Rules) {
    this.#library = library;
    this.#rules = rules;
  }

  /** The game after the taps in `played`. */
  replay(start: string, played: string): Outcome<Game> {
    const tokens = played === "" ? [] : played.split(",");
    if (tokens.length > MAX_PLAYED) {
      return { failure: { message: `it has more than the limit of ${MAX_PLAYED} moves` } };
    }
    const turns: Turn[] = [];
    for (;;) {
      const { result: before, failure } = this.#position(turns.at(-1)?.tap.board ?? start);
      if (failure) return { failure };
      const next = tokens[turns.length];
      if (next === undefined)
        return { result: { start: turns[0]?.before ?? before, position: before, turns } };
      const tap = before.taps.find((tap) => tokenOf({ before, tap }) === next);
      if (!tap)
        return { failure: { message: `its move ${turns.length + 1} is no tile that can slide` } };
      turns.push({ before, tap });
    }
  }

  #position(board: string): Outcome<Position> {
    if (this.#positions.size > MAX_KEPT_POSITIONS) this.#positions.clear();
    const outcome = this.#positions.get(board) ?? this.#library.position(board, this.#rules);
    this.#positions.set(board, outcome);
    return outcome;
  }
}
