import { useLayoutEffect, useState } from "preact/hooks";
import type { Tap } from "../../src/results.js";
import type { Position } from "../records.js";
import { piecesOf } from "../rules.js";

interface Props {
  position: Position;
  /** The numbers of the tiles that never move. */
  fixed: number[];
  /** The taps to mark as the best. */
  best: Tap[];
  onTap: (tap: Tap) => void;
}

export function PlayBoard({ position, fixed, best, onTap }: Props) {
  const { board, taps } = position;
  const tiles = piecesOf(board).map(Number);
  const goalTiles = piecesOf(position.drawn_goal).map(Number);
  const rows = board.split("/").length;
  const columns = tiles.length / rows;
  const spoken = board.replace(/\b0\b/g, "blank").replaceAll("/", "; ");
  const place = (cell: number) => ({ row: Math.floor(cell / columns), column: cell % columns });
  const style = (cell: number) => ({
    translate: `${100 * place(cell).column}% ${100 * place(cell).row}%`,
  });
  const where = (cell: number) => `row ${place(cell).row + 1}, column ${place(cell).column + 1}`;

  // A tile beside several blanks waits to be told which it goes to.
  const [held, setHeld] = useState<number>();
  useLayoutEffect(() => setHeld(undefined), [board]);
  const tapsFrom = (cell: number | undefined) =>
    taps.filter(
      (tap, index) =>
        tap.from === cell && taps.findIndex((other) => other.board === tap.board) === index,
    );
  const press = (cell: number) => {
    const [first, ...others] = tapsFrom(cell);
    if (others.length > 0) setHeld(held === cell ? undefined : cell);
    else if (first) onTap(first);
  };

  // A tile that is alone of its number keeps its place in the page as it moves, so that it slides, and keeps the focus.
  const placed = tiles
    .map((tile, cell) => ({ tile, cell, isAlone: tiles.indexOf(tile) === tiles.lastIndexOf(tile) }))
    .filter(({ tile }) => tile !== 0)
    .toSorted((left, right) => left.tile - right.tile);
  return (
    <div
      key={position.size}
      class={position.is_goal ? "board solved" : "board"}
      style={{ "--rows": rows, "--columns": columns }}
      role="group"
      aria-label={`The board, row by row: ${spoken}`}
      aria-describedby="how-to-play"
      tabIndex={0}
    >
      {placed.map(({ tile, cell, isAlone }) => {
        const canSlide = taps.some((tap) => tap.from === cell);
        const isBest = best.some((tap) => tap.from === cell);
        const looks = [
          isBest && "best",
          goalTiles[cell] === tile && "home",
          fixed.includes(tile) && "fixed",
        ];
        return (
          <button
            key={isAlone ? tile : `${tile} at ${cell}`}
            type="button"
            class={["tile", ...looks].filter(Boolean).join(" ")}
            style={style(cell)}
            aria-label={`Tile ${tile}, ${where(cell)}${isBest ? ", a best move" : ""}`}
            aria-disabled={!canSlide}
            tabIndex={canSlide ? 0 : -1}
            onClick={() => press(cell)}
          >
            <span>{tile}</span>
          </button>
        );
      })}
      {tapsFrom(held).map((tap) => (
        <button
          key={`to ${tap.to}`}
          type="button"
          class={best.some(({ board }) => board === tap.board) ? "tile target best" : "tile target"}
          style={style(tap.to)}
          aria-label={`Slide it to ${where(tap.to)}`}
          onClick={() => onTap(tap)}
        >
          <span>{tap.tile}</span>
        </button>
      ))}
    </div>
  );
}
