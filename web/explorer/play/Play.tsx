import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Navigation } from "../address.js";
import { SmallBoard } from "../parts/SmallBoard.js";
import { Unsolvable } from "../parts/Unsolvable.js";
import { WorkStatus } from "../parts/WorkStatus.js";
import type { Position } from "../records.js";
import { PuzzleForm } from "../setup/PuzzleForm.js";
import { grouped, plural, sentence } from "../words.js";
import { Advice } from "./Advice.js";
import { type Game, MAX_PLAYED } from "./game.js";
import { PlayBoard } from "./PlayBoard.js";
import { THOROUGH_SECONDS, useGuidance } from "./useGuidance.js";

const PLAYBACK_MS = 350;
const ARROWS: Record<string, string | undefined> = {
  ArrowLeft: "L",
  ArrowUp: "U",
  ArrowRight: "R",
  ArrowDown: "D",
};

export function Play({ navigation, game }: { navigation: Navigation; game: Game }) {
  const { address, amend } = navigation;
  const { position, turns } = game;
  const { hint, work, searchOn } = useGuidance(position);
  const [showsHints, setShowsHints] = useState(true);

  const setTurns = useCallback(
    (turns: Game["turns"]) => {
      const kept = turns.slice(-MAX_PLAYED);
      const board = kept.length < turns.length ? kept[0]?.before : undefined;
      amend({ board: board ?? address.board, played: kept.map(({ tile }) => tile).join(",") });
    },
    [amend, address.board],
  );
  const slide = useCallback(
    (tile: number) => setTurns([...turns, { tile, before: position.board }]),
    [setTurns, turns, position.board],
  );

  const [isPlayingBack, setPlayingBack] = useState(false);
  const nextTile = hint?.route[0]?.tile;
  useLayoutEffect(
    () => setPlayingBack(false),
    [address.board, address.goal, address.cost, position.is_goal],
  );
  useEffect(() => {
    if (!isPlayingBack || nextTile === undefined) return;
    const timer = setTimeout(() => slide(nextTile), PLAYBACK_MS);
    return () => clearTimeout(timer);
  }, [isPlayingBack, nextTile, slide]);

  const tap = (tile: number) => {
    setPlayingBack(false);
    if (position.taps.some((tap) => tap.tile === tile)) slide(tile);
  };
  const backTo = (count: number) => {
    setPlayingBack(false);
    setTurns(turns.slice(0, count));
  };
  useKeys((event) => {
    const isUndo =
      event.key === "Backspace" || (event.key === "z" && (event.ctrlKey || event.metaKey));
    const direction =
      event.ctrlKey || event.metaKey || event.altKey ? undefined : ARROWS[event.key];
    if (!isUndo && !direction) return;
    event.preventDefault();
    const chosen = position.taps.find(({ move }) => move === direction);
    if (chosen) tap(chosen.tile);
    if (isUndo) backTo(-1);
  });

  return (
    <div class="play">
      <section class="stack" aria-label="The game">
        <PlayBoard
          start={address.board}
          position={position}
          best={showsHints && hint ? hint.best.map(({ tile }) => tile) : []}
          onTap={tap}
        />
        <div class="row centred">
          <button type="button" aria-disabled={turns.length === 0} onClick={() => backTo(-1)}>
            Undo
          </button>
          <button type="button" aria-disabled={turns.length === 0} onClick={() => backTo(0)}>
            Start over
          </button>
          <button
            type="button"
            class="primary"
            aria-disabled={!position.solvable || position.is_goal}
            onClick={() => setPlayingBack(!isPlayingBack && position.solvable && !position.is_goal)}
          >
            {isPlayingBack ? "Pause" : "Play the solution"}
          </button>
        </div>
        <p id="how-to-play" class="note centred">
          Tap a tile beside the blank, or use the arrow keys. Backspace undoes a move. Blue tiles
          are where they belong.
        </p>
      </section>

      <section class="card stack" aria-label="Where you stand">
        <div class="standing">
          <div role="status" aria-live={isPlayingBack ? "off" : "polite"} aria-atomic="true">
            {position.is_goal && (
              <p class="distance">
                <strong>Solved</strong>
              </p>
            )}
            {position.solvable && !position.is_goal && showsHints && (
              <Advice position={position} hint={hint} />
            )}
            <p class="note">{progressWords(game)}</p>
          </div>
          <figure class="goal">
            <SmallBoard text={goalText(position)} />
            <figcaption>
              {position.goal === "in-order" ? "Goal: blank anywhere" : "Goal"}
            </figcaption>
          </figure>
        </div>
        {!position.solvable && <Unsolvable position={position} navigation={navigation} />}
        {typeof hint?.distance === "number" ? (
          // The solver's own reports would speak of a proof that is there already.
          <WorkStatus work={{ ...work, progress: undefined }} doing="looking for every best move" />
        ) : (
          <WorkStatus work={work} doing="solving" />
        )}
        <div class="row spread">
          <label class="check">
            <input
              type="checkbox"
              checked={showsHints}
              onChange={() => setShowsHints(!showsHints)}
            />
            Show the distance and the best moves
          </label>
          {searchOn && (
            <button type="button" onClick={searchOn}>
              Search for {THOROUGH_SECONDS} s
            </button>
          )}
        </div>
      </section>

      <section class="card stack" aria-labelledby="another-puzzle">
        <h2 id="another-puzzle">Another puzzle</h2>
        <PuzzleForm navigation={navigation} position={position} />
      </section>
    </div>
  );
}

/** Hears the keys that no field of a form takes. */
function useKeys(onKey: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isInField =
        event.target instanceof Element && event.target.matches("[type=text], textarea, select");
      if (!isInField) onKey(event);
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [onKey]);
}

function progressWords({ position, turns, spent }: Game): string {
  const rule = position.cost_model === "unit" ? "" : ` ${sentence(position.cost_meaning)}`;
  const last = turns.at(-1);
  if (!last) return `No move made yet.${rule}`;
  const outlay = position.has_prices
    ? `A cost of ${grouped(spent)} paid`
    : `${plural(spent, "move")} made`;
  return `${outlay}, last with tile ${last.tile}.${rule}`;
}

function goalText({ goal_tiles, columns }: Position): string {
  const before = (cell: number) => (cell === 0 ? "" : cell % columns === 0 ? "/" : " ");
  return goal_tiles.map((tile, cell) => before(cell) + String(tile ?? "?")).join("");
}
