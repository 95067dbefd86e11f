import { AFRESH, type Navigation } from "../address.js";
import type { Position } from "../records.js";
import { sentence } from "../words.js";

export function Unsolvable({
  position,
  navigation,
}: {
  position: Position;
  navigation: Navigation;
}) {
  return (
    <div class="notice" role="alert">
      <p>
        <strong>
          This {position.layout === "grid" ? "board" : "start"} cannot reach the goal.
        </strong>{" "}
        {position.reason && sentence(position.reason)}
        {position.is_classic_board &&
          " An inversion is a pair of tiles in the wrong order, read row by row. Swap any two tiles, and the board can be solved."}
      </p>
      <div class="row">
        {position.reachable_goals.map((goal) => (
          <button key={goal} type="button" onClick={() => navigation.go({ ...AFRESH, goal })}>
            Use the goal {goal}
          </button>
        ))}
      </div>
    </div>
  );
}
