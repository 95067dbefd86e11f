import { useDraft } from "../parts/fields.js";
import type { Puzzle } from "../rules.js";

/** They are set together, since a new graph needs a new start and a new goal. */
export function GraphFields({
  puzzle,
  onSubmit,
}: {
  puzzle: Puzzle;
  onSubmit: (puzzle: Puzzle) => void;
}) {
  const [graph, setGraph] = useDraft(puzzle.graph);
  const [values, setValues] = useDraft(puzzle.values);
  const [goal, setGoal] = useDraft(puzzle.goal);
  const [directed, setDirected] = useDraft(puzzle.directed);
  const draft = { ...puzzle, graph, values, goal, directed };
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit(draft);
  };
  const table = (label: string, value: string, onInput: (value: string) => void) => (
    <label class="field table">
      <span>{label}</span>
      <textarea
        rows={6}
        value={value}
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
  return (
    <form class="stack" onSubmit={submit}>
      <div class="row">
        {table("Edges", graph, setGraph)}
        {table("The heuristic “mine”", values, setValues)}
      </div>
      <div class="row">
        <label class="field">
          <span>Goal</span>
          <input type="text" value={goal} onInput={(event) => setGoal(event.currentTarget.value)} />
        </label>
        <label class="check">
          <input
            type="checkbox"
            checked={directed !== ""}
            onChange={() => setDirected(directed ? "" : "1")}
          />
          One-way edges
        </label>
        <button type="submit">Set the graph</button>
      </div>
      {JSON.stringify(draft) !== JSON.stringify(puzzle) && <p class="note">This is not set yet.</p>}
    </form>
  );
}
