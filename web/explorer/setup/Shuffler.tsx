import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Solution } from "../../src/results.js";
import { ChoiceField } from "../parts/fields.js";
import { WorkStatus } from "../parts/WorkStatus.js";
import type { Position } from "../records.js";
import { optionsOf, type Puzzle, type Rules } from "../rules.js";
import { useLibrary } from "../work/library.js";
import { useJob } from "../work/useJob.js";

const SIZES = ["2x2", "2x3", "2x4", "2x5", "3x3", "3x4", "3x5", "4x4", "4x5", "5x5"];
const STACKS = ["3", "4", "5", "6", "7", "8", "9", "12", "20"];
/** A new size that has no start at the distance gets so many random moves. An odd number seldom ends at the goal. */
const FIRST_SCRAMBLE = 15;

interface Props {
  position: Position;
  rules: Rules;
  onShuffled: (puzzle: Puzzle & { remark: string }) => void;
}

interface Draw {
  rules: Rules;
  size: string;
  seed: number;
  distance: string;
  /** Why no start has that distance, once that is known. */
  refusal?: string;
}

export function Shuffler({ position, rules, onShuffled }: Props) {
  const library = useLibrary();
  const isBoard = position.layout === "grid";
  const [distance, setDistance] = useState(isBoard && position.is_classic_board ? "12" : "");
  const [draw, setDraw] = useState<Draw>();
  const options = draw && {
    ...optionsOf(draw.rules),
    ...(draw.refusal ? { scramble: FIRST_SCRAMBLE } : { distance: draw.distance || undefined }),
    size: isBoard ? draw.size : undefined,
    seed: draw.seed,
    count: 1,
    no_answers: true,
  };
  const work = useJob<Solution>(library.dealer, options && { name: "sample", options });

  // Whatever the user has done since then goes before a shuffle that is still under way.
  const inForce = JSON.stringify(rules);
  useLayoutEffect(() => setDraw(undefined), [position.board, inForce]);
  useEffect(() => {
    if (!draw || !work.result) return;
    setDraw(undefined);
    if (draw.refusal) setDistance("");
    const remark = draw.refusal
      ? `${draw.refusal}, so this start is ${FIRST_SCRAMBLE} random moves from the goal`
      : "";
    onShuffled({ ...draw.rules, board: work.result.board, remark });
  }, [draw, work.result, onShuffled]);
  useLayoutEffect(() => {
    if (!draw || !work.failure || draw.size === position.size || draw.refusal) return;
    setDraw({ ...draw, refusal: work.failure.message });
  }, [draw, work.failure, position.size]);

  const deal = (size: string, rules: Rules) =>
    setDraw({ rules, size, seed: newSeed(), distance: distance.trim() });
  const shuffle = (event: Event) => {
    event.preventDefault();
    deal(position.size, rules);
  };
  const resize = (size: string) => {
    // A goal that is a state fits only its own size.
    const goal = library.menus.goals.includes(rules.goal) ? rules.goal : "ordered";
    deal(size, { ...rules, goal, puzzle: isBoard ? "" : `pancake:${size}` });
  };

  return (
    <>
      <form class="row" onSubmit={shuffle}>
        <ChoiceField
          label="Size"
          value={position.size}
          choices={isBoard ? SIZES : STACKS}
          onCommit={resize}
        />
        <label class="field">
          <span>Next distance</span>
          <input
            type="text"
            inputMode="numeric"
            placeholder="any"
            value={distance}
            onInput={(event) => setDistance(event.currentTarget.value)}
          />
        </label>
        <button type="submit">Shuffle</button>
      </form>
      <WorkStatus work={work} doing="shuffling" />
    </>
  );
}

function newSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
