import { useEffect, useRef } from "preact/hooks";
import type { Position } from "../records.js";

interface Props {
  /** The board that the game began with. */
  start: string;
  position: Position;
  /** The tiles to mark as the best to tap. */
  best: number[];
  onTap: (tile: number) => void;
}

export function PlayBoard({ start, position, best, onTap }: Props) {
  // On a phone, the form that makes a new board lies far below it.
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    frame.current?.scrollIntoView({ block: "nearest" });
  }, [start]);

  const { tiles, columns, taps, goal_tiles } = position;
  const rows = tiles.length / columns;
  const spoken = position.board.replace(/\b0\b/, "blank").replaceAll("/", "; ");
  // Tiles keep their order in the page as they move, so that each slides, and keeps the focus.
  const placed = tiles
    .map((tile, cell) => ({ tile, cell, row: Math.floor(cell / columns), column: cell % columns }))
    .filter(({ tile }) => tile !== 0)
    .toSorted((left, right) => left.tile - right.tile);
  return (
    <div
      key={position.size}
      ref={frame}
      class={position.is_goal ? "board solved" : "board"}
      style={{ "--rows": rows, "--columns": columns }}
      role="group"
      aria-label={`The board, row by row: ${spoken}`}
      aria-describedby="how-to-play"
      tabIndex={0}
    >
      {placed.map(({ tile, cell, row, column }) => {
        const canSlide = taps.some((tap) => tap.tile === tile);
        const isBest = best.includes(tile);
        return (
          <button
            key={tile}
            type="button"
            class={["tile", isBest && "best", goal_tiles[cell] === tile && "home"]
              .filter(Boolean)
              .join(" ")}
            style={{ translate: `${100 * column}% ${100 * row}%` }}
            aria-label={`Tile ${tile}, row ${row + 1}, column ${column + 1}${isBest ? ", a best move" : ""}`}
            aria-disabled={!canSlide}
            tabIndex={canSlide ? 0 : -1}
            onClick={() => onTap(tile)}
          >
            <span>{tile}</span>
          </button>
        );
      })}
    </div>
  );
}
