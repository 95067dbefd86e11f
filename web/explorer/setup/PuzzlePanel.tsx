import type { Navigation } from "../address.js";
import type { Position } from "../records.js";
import { PuzzleForm } from "./PuzzleForm.js";

interface Props {
  navigation: Navigation;
  position: Position;
  /** What the view starts from, in a few words. */
  start: string;
}

/** The puzzle's form, folded into a line that says what it holds. */
export function PuzzlePanel({ navigation, position, start }: Props) {
  const { goal, cost, fixed, wrap } = navigation.address;
  return (
    <details class="card">
      <summary>
        <strong>Puzzle</strong>
        <span class="note">
          {start}, goal {goal}
          {cost !== "unit" && `, cost ${cost}`}
          {fixed && `, fixed ${fixed}`}
          {wrap && `, wrapping ${wrap}`}
        </span>
      </summary>
      <PuzzleForm navigation={navigation} position={position} />
    </details>
  );
}
