import { useLayoutEffect, useState } from "preact/hooks";
import type { Navigation } from "../address.js";
import { FailureNotice } from "../parts/FailureNotice.js";
import { ChoiceField, useDraft } from "../parts/fields.js";
import type { Position } from "../records.js";
import { sentence } from "../words.js";
import { type Rules, useLibrary } from "../work/library.js";
import type { Failure } from "../work/messages.js";
import { Shuffler } from "./Shuffler.js";

const COSTS = ["unit", "tile", "multi-tile"];

interface Props {
  navigation: Navigation;
  /** There is none if the address has a fault. */
  position: Position | undefined;
}

/** The board, the goal and the cost. They are checked together, so two that only fit each other can be given in turn. */
export function PuzzleForm({ navigation: { address, go }, position }: Props) {
  const library = useLibrary();
  const shownBoard = position?.board ?? address.board;
  const [board, setBoard] = useDraft(shownBoard);
  const [goal, setGoal] = useDraft(address.goal);
  const [cost, setCost] = useDraft(address.cost);
  const [failure, setFailure] = useState<Failure>();
  const [remarks, setRemarks] = useState<{ board: string; warnings: string[] }>();
  useLayoutEffect(() => setFailure(undefined), [shownBoard, address.goal, address.cost]);

  const apply = (text: string, rules: Rules) => {
    setGoal(rules.goal);
    setCost(rules.cost);
    const warnings: string[] = [];
    const { result, failure } = library.read(text, rules, (warning) => warnings.push(warning));
    setFailure(failure);
    if (!result) return;
    setBoard(result.board);
    setRemarks({ board: result.board, warnings });
    setGoal(result.goal);
    setCost(result.cost);
    go({ ...result, played: "", isRun: false });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    apply(board, { goal, cost });
  };

  return (
    <div class="stack">
      {position && <Shuffler position={position} rules={address} onShuffled={apply} />}
      <form class="row" onSubmit={submit}>
        <label class="field wide">
          <span>Type or paste a board</span>
          <textarea
            rows={Math.min(board.split("\n").length, 6)}
            value={board}
            placeholder="8 6 7/2 5 4/3 0 1"
            autocapitalize="off"
            spellcheck={false}
            aria-invalid={failure !== undefined}
            onInput={(event) => setBoard(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && submit(event)}
          />
        </label>
        <button type="submit">Set</button>
      </form>
      <div class="row">
        <ChoiceField
          label="Goal"
          value={goal}
          choices={library.menus.goals}
          other={{ label: "Your goal, with ? for any tile", placeholder: "1 2 3/? ? ?/? ? ?" }}
          onCommit={(goal) => apply(board, { goal, cost })}
        />
        <ChoiceField
          label="Cost of a move"
          value={cost}
          choices={COSTS}
          other={{ label: "Prices, by tile or by the blank's direction", placeholder: "1=5,2=3" }}
          onCommit={(cost) => apply(board, { goal, cost })}
        />
      </div>
      {failure && <FailureNotice failure={failure} />}
      {remarks?.board === shownBoard &&
        remarks.warnings.map((warning) => (
          <p key={warning} class="note" role="status">
            {sentence(warning)}
          </p>
        ))}
    </div>
  );
}
