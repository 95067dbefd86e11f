import type { Hint } from "../../src/results.js";
import type { Position } from "../records.js";
import { grouped } from "../words.js";

const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

/** The distance and the best moves. It keeps its height while it waits for them. */
export function Advice({ position, hint }: { position: Position; hint: Hint | undefined }) {
  const isProved = hint?.distance !== null;
  const unit = hint?.cost === 1 ? "move" : "moves";
  return (
    <>
      <p class="distance">
        <strong data-figure="distance">{hint ? range(hint) : "…"}</strong>{" "}
        {position.has_prices ? "is the cost to the goal" : `${unit} from the goal`}
      </p>
      <p>
        {hint ? tapWords(hint) : "Working out the best moves."}
        {!isProved && " The exact distance is not proved."}
      </p>
    </>
  );
}

function range({ distance, lower_bound, cost }: Hint): string {
  return distance === null
    ? `${grouped(lower_bound ?? 0)}–${grouped(cost ?? 0)}`
    : grouped(distance);
}

function tapWords({ best, distance, has_every_best }: Hint): string {
  const tiles = EITHER.format(new Set(best.map(({ tile }) => String(tile))));
  if (distance === null) return `The best way found starts with tile ${tiles}.`;
  return `${has_every_best ? "Best" : "One best"} move: tile ${tiles}.`;
}
