import { useLayoutEffect, useState } from "preact/hooks";
import { AFRESH, type Navigation } from "../address.js";
import { FailureNotice } from "../parts/FailureNotice.js";
import { ChoiceField, TextField, useDraft } from "../parts/fields.js";
import { Replayer } from "../play/game.js";
import type { Position } from "../records.js";
import { CLASSIC, type Puzzle, type Rules, rulesOf } from "../rules.js";
import { sentence } from "../words.js";
import { useLibrary } from "../work/library.js";
import type { Failure } from "../work/messages.js";
import { EXAMPLES, kindOf } from "./examples.js";
import { GraphFields } from "./GraphFields.js";
import { Shuffler } from "./Shuffler.js";

const COSTS = ["unit", "tile", "squared", "sqrt", "inverse", "multi-tile"];
const WRAPS = ["none", "rows", "columns", "both"];
/** On a narrower screen the rules are folded, which leaves room for the board. */
const WIDE = "(min-width: 48rem)";

interface Props {
  navigation: Navigation;
  /** There is none if the address has a fault. */
  position: Position | undefined;
}

/** The start and the rules. A change that the library refuses is not made. */
export function PuzzleForm({ navigation: { address, go }, position }: Props) {
  const library = useLibrary();
  const [rules, kind] = [rulesOf(address), kindOf(address)];
  const shownBoard = position?.board ?? address.board;
  const inForce = JSON.stringify([shownBoard, rules]);
  const [board, setBoard] = useDraft(shownBoard);
  const [failure, setFailure] = useState<Failure>();
  const [remarks, setRemarks] = useState<{ board: string; warnings: string[] }>();
  const [isUnfolded] = useState(() => !position || matchMedia(WIDE).matches);
  useLayoutEffect(() => setFailure(undefined), [inForce]);

  /** Starts on the first of these that the library takes, with its remark, or else says why not on the first. */
  const start = (...choices: (Puzzle & { remark?: string })[]) => {
    let firstFailure;
    for (const choice of choices) {
      const warnings = choice.remark ? [choice.remark] : [];
      const { result, failure } = library.read(choice, (warning) => warnings.push(warning));
      firstFailure ??= failure;
      if (!result) continue;
      setBoard(result.board);
      setRemarks({ board: result.board, warnings });
      setFailure(undefined);
      return go({ ...AFRESH, ...result, played: "" });
    }
    setFailure(firstFailure);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const puzzle = kind === "pancakes" ? `pancake:${board.match(/\d+/g)?.length}` : "";
    const remark = "the goal and the rules did not fit this start, so they are now the usual ones";
    const usual = { ...CLASSIC, puzzle, board, remark: kind === "tiles" ? remark : "" };
    start({ ...rules, board }, ...(kind === "graph" ? [] : [usual]));
  };
  const change = (change: Partial<Rules>) => {
    const next = { ...rules, ...change };
    // The game goes on if its moves are still legal.
    if (new Replayer(library, next).replay(address.board, address.played).result) {
      return go({ ...AFRESH, ...next, ...library.read({ ...next, board: address.board }).result });
    }
    const remark = "the board did not fit this goal, so it is now the goal itself: shuffle it";
    start(
      { ...next, board: shownBoard },
      ...(change.goal ? [{ ...next, board: change.goal, remark }] : []),
    );
  };

  return (
    <div class="stack">
      {position && kind !== "graph" && (
        <Shuffler key={kind} position={position} rules={rules} onShuffled={start} />
      )}
      <form class="row" onSubmit={submit}>
        <label class="field wide">
          <span>{kind === "tiles" ? "Type or paste a board" : "Start"}</span>
          <textarea
            rows={Math.min(board.split("\n").length, 6)}
            value={board}
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => setBoard(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && submit(event)}
          />
        </label>
        <button type="submit">Set</button>
      </form>
      {board !== shownBoard && <p class="note">This is not set yet.</p>}
      <details open={isUnfolded}>
        <summary>Goal, rules and other puzzles</summary>
        <div class="row">
          <ChoiceField
            label="Puzzle"
            value={kind}
            choices={Object.keys(EXAMPLES)}
            onCommit={(kind) =>
              go({ ...AFRESH, ...EXAMPLES[kind], played: "", shown: "", practise: "" })
            }
          />
          {kind === "tiles" && <BoardRules rules={rules} onChange={change} />}
        </div>
        {kind === "graph" && <GraphFields puzzle={{ ...rules, board }} onSubmit={start} />}
      </details>
      {failure && <FailureNotice failure={failure} />}
      {remarks?.board === shownBoard &&
        remarks.warnings.map((warning) => (
          <p key={warning} class="notice" role="status">
            {sentence(warning)}
          </p>
        ))}
    </div>
  );
}

function BoardRules({
  rules,
  onChange,
}: {
  rules: Rules;
  onChange: (change: Partial<Rules>) => void;
}) {
  return (
    <>
      <ChoiceField
        label="Goal"
        value={rules.goal}
        choices={useLibrary().menus.goals}
        other={{
          label: "Your goal, with ? for any tile. Tiles may repeat",
          placeholder: "1 2 3/? ? ?/? ? ?",
        }}
        onCommit={(goal) => onChange({ goal })}
      />
      <ChoiceField
        label="Cost of a move"
        value={rules.cost}
        choices={COSTS}
        other={{ label: "Prices, by tile or by the blank's direction", placeholder: "1=5,2=3" }}
        onCommit={(cost) => onChange({ cost })}
      />
      <ChoiceField
        label="Wrap around"
        value={rules.wrap || "none"}
        choices={WRAPS}
        onCommit={(wrap) => onChange({ wrap: wrap === "none" ? "" : wrap })}
      />
      <TextField
        label="Fixed tiles"
        value={rules.fixed}
        placeholder="none"
        onCommit={(fixed) => onChange({ fixed })}
      />
    </>
  );
}
