import type { Position } from "../records.js";
import type { Library, Rules } from "../work/library.js";
import type { Outcome } from "../work/messages.js";

/** An address holds up to so many moves. A game that goes on for longer forgets its first ones. */
export const MAX_PLAYED = 1000;
const MAX_KEPT_POSITIONS = 4 * MAX_PLAYED;

export interface Game {
  position: Position;
  /** The tiles that were tapped, and the board before each. */
  turns: { tile: number; before: string }[];
  spent: number;
}

/** Replays games under one goal and cost. A move extends the last game, so their positions are kept. */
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
    const tiles = played === "" ? [] : played.split(",");
    if (tiles.length > MAX_PLAYED) {
      return { failure: { message: `it has more than the limit of ${MAX_PLAYED} moves` } };
    }
    const turns: Game["turns"] = [];
    let board = start;
    let spent = 0;
    for (;;) {
      const { result: position, failure } = this.#position(board);
      if (failure) return { failure };
      const next = tiles[turns.length];
      if (next === undefined) return { result: { position, turns, spent } };
      const tap = position.taps.find(({ tile }) => String(tile) === next);
      if (!tap) {
        return { failure: { message: `its move ${turns.length + 1} is no tile that can slide` } };
      }
      turns.push({ tile: tap.tile, before: position.board });
      spent += tap.cost;
      board = tap.board;
    }
  }

  #position(board: string): Outcome<Position> {
    if (this.#positions.size > MAX_KEPT_POSITIONS) this.#positions.clear();
    const outcome = this.#positions.get(board) ?? this.#library.position(board, this.#rules);
    this.#positions.set(board, outcome);
    return outcome;
  }
}
