import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Tap } from "../../src/results.js";
import { AFRESH, linkTo, type Navigation, numbersIn } from "../address.js";
import { Moves } from "../parts/Moves.js";
import { StatePicture } from "../parts/StatePicture.js";
import { Unsolvable } from "../parts/Unsolvable.js";
import { WorkStatus } from "../parts/WorkStatus.js";
import { PuzzleForm } from "../setup/PuzzleForm.js";
import { useKeys } from "../useKeys.js";
import { grouped, plural, written } from "../words.js";
import { Advice } from "./Advice.js";
import { directionOf, type Game, MAX_PLAYED, tokenOf, type Turn } from "./game.js";
import { PlayBoard } from "./PlayBoard.js";
import { THOROUGH_SECONDS, useGuidance } from "./useGuidance.js";

const PLAYBACK_MS = 350;
const ARROWS: Record<string, string | undefined> = {
  ArrowLeft: "L",
  ArrowUp: "U",
  ArrowRight: "R",
  ArrowDown: "D",
};

interface Props {
  navigation: Navigation;
  game: Game;
}

export function Play({ navigation, game }: Props) {
  return (
    <div class="play">
      <section class="card another" aria-label="Another puzzle">
        <PuzzleForm navigation={navigation} position={game.position} />
      </section>
      {game.position.layout === "grid" ? (
        <BoardGame navigation={navigation} game={game} />
      ) : (
        <p class="card">
          Only tiles can be played here. You can{" "}
          <a href={linkTo({ ...navigation.address, view: "watch" })}>watch searches</a> on the{" "}
          {game.position.name}.
        </p>
      )}
    </div>
  );
}

function BoardGame({ navigation, game }: Props) {
  const { address, amend } = navigation;
  const { position, turns } = game;
  const { hint, work, searchOn } = useGuidance(position, address);
  const showsAnswer = address.hints !== "off";
  const isSolvable = position.reason === null && hint?.solvable !== false;
  const hasAnswer = showsAnswer && isSolvable && !position.is_goal;

  const setTurns = useCallback(
    (turns: Turn[]) => {
      const kept = turns.slice(-MAX_PLAYED);
      const board = kept.length < turns.length ? kept[0]?.before.board : undefined;
      amend({ ...AFRESH, board: board ?? address.board, played: kept.map(tokenOf).join(",") });
    },
    [amend, address.board],
  );
  const slide = useCallback(
    (tap: Tap) => {
      // Where a run is one move, a slide that goes on with the last run is a part of it.
      const last = turns.at(-1);
      const goesOn = position.has_runs && last && directionOf(last.tap) === directionOf(tap);
      const run = goesOn && last.before.taps.find(({ board }) => board === tap.board);
      setTurns(run ? turns.with(-1, { ...last, tap: run }) : [...turns, { before: position, tap }]);
    },
    [setTurns, turns, position],
  );

  const [isPlayingBack, setPlayingBack] = useState(false);
  const next = position.taps.find(({ board }) => board === hint?.route[0]?.board);
  useLayoutEffect(() => setPlayingBack(false), [game.start, hasAnswer]);
  useEffect(() => {
    if (!isPlayingBack || !next) return;
    const timer = setTimeout(() => slide(next), PLAYBACK_MS);
    return () => clearTimeout(timer);
  }, [isPlayingBack, next, slide]);

  const tap = (tap: Tap) => {
    setPlayingBack(false);
    slide(tap);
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
    const chosen = position.taps.find((tap) => directionOf(tap) === direction);
    if (chosen) tap(chosen);
    if (isUndo) backTo(-1);
  });

  return (
    <>
      <section class="stack game" aria-label="The game">
        <PlayBoard
          position={position}
          fixed={numbersIn(address.fixed.replace(/\D+/g, ","))}
          best={showsAnswer && hint ? hint.best : []}
          onTap={tap}
        />
        <div class="row centred">
          <button type="button" aria-disabled={turns.length === 0} onClick={() => backTo(-1)}>
            Undo
          </button>
          <button type="button" aria-disabled={turns.length === 0} onClick={() => backTo(0)}>
            Start over
          </button>
          {showsAnswer && (
            <button
              type="button"
              class="primary"
              aria-disabled={!hasAnswer}
              onClick={() => setPlayingBack(!isPlayingBack && hasAnswer)}
            >
              {isPlayingBack ? "Pause" : "Play the solution"}
            </button>
          )}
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
            {hasAnswer && <Advice position={position} hint={hint} />}
            <p class="note">{progressWords(game)}</p>
          </div>
          <figure class="goal">
            <StatePicture layout="grid" text={position.drawn_goal} />
            <figcaption>
              {position.goal === "in-order" ? "Goal: blank anywhere" : "Goal"}
            </figcaption>
          </figure>
        </div>
        {hasAnswer && hint && (
          <div>
            <p class="note">
              {hint.distance === null ? "The best way found" : "An optimal solution"}
              {/^[LRUD]/.test(hint.route[0]?.move ?? "") && ". Letters move the blank"}:
            </p>
            <Moves text={written(hint.route.map(({ move }) => move))} />
          </div>
        )}
        {!isSolvable && showsAnswer && <Unsolvable position={position} navigation={navigation} />}
        {!showsAnswer ? null : typeof hint?.distance === "number" ? (
          // The solver's own reports would speak of a proof that is there already.
          <WorkStatus work={{ ...work, progress: undefined }} doing="looking for every best move" />
        ) : (
          <WorkStatus work={work} doing="solving" />
        )}
        <div class="row spread">
          <label class="check">
            <input
              type="checkbox"
              checked={showsAnswer}
              onChange={() => amend({ hints: showsAnswer ? "off" : "" })}
            />
            Show the answer
          </label>
          {searchOn && showsAnswer && (
            <button type="button" onClick={searchOn}>
              Search for {THOROUGH_SECONDS} s
            </button>
          )}
        </div>
      </section>
    </>
  );
}

function progressWords({ position, turns }: Game): string {
  const isUsual = position.is_classic_board && position.cost_model === "unit";
  const rule = isUsual ? "" : ` ${position.rules}`;
  const last = turns.at(-1);
  if (!last) return `No move made yet.${rule}`;
  const spent = turns.reduce((sum, { tap }) => sum + tap.cost, 0);
  const outlay = position.has_prices
    ? `A cost of ${grouped(spent)} paid`
    : `${plural(spent, "move")} made`;
  return `${outlay}, last with tile ${last.tap.tile}.${rule}`;
}
