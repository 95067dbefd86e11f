import type { Run } from "../../src/results.js";
import type { Address } from "../address.js";
import { Moves } from "../parts/Moves.js";
import { WorkStatus } from "../parts/WorkStatus.js";
import type { Replay, Position, Standing } from "../records.js";
import { searchOptionsOf, sizeOf } from "../rules.js";
import { grouped, plural } from "../words.js";
import { useLibrary } from "../work/library.js";
import { nodeLimit } from "../work/nodeLimit.js";
import { useJob, type Work } from "../work/useJob.js";

const FAILURES: Partial<Record<Run["outcome"], string>> = {
  exhausted: "It ran out of nodes",
  "gave-up": "It gave up at the node limit",
  stuck: "It got stuck",
  unsolvable: "No moves lead from this start to the goal",
};

interface Props {
  replay: Replay;
  position: Position;
  standing: Work<Standing>;
}

export function useStanding(
  address: Address,
  position: Position,
  search: string,
  { run }: Replay,
): Work<Standing> {
  const options = {
    ...searchOptionsOf(address),
    ...sizeOf(position),
    search,
    max_nodes: nodeLimit(address, position),
    expanded: String(run.expanded),
    distance: Number.isInteger(run.distance) ? run.distance : undefined,
  };
  return useJob(
    useLibrary().judge,
    run.outcome === "unsolvable" ? undefined : { name: "standing", options },
  );
}

/** How a search ended, and how this start compares with its others. */
export function Verdict({ replay: { run, is_cut, steps }, position, standing }: Props) {
  return (
    <div class="verdict stack">
      <p>
        <strong>{outcomeWords(run, position)}.</strong> {gapWords(run)}
        {is_cut && ` Only its first ${plural(steps.length, "step")} are drawn.`}
      </p>
      {run.moves && <Moves text={run.moves} />}
      {standing.result && <Distribution standing={standing.result} run={run} />}
      <WorkStatus work={standing} doing="running it from the other starts" />
    </div>
  );
}

function outcomeWords({ outcome, length, cost }: Run, position: Position): string {
  if (outcome !== "solved") return FAILURES[outcome] ?? outcome;
  if (!position.has_prices) return `Solved in ${plural(cost ?? 0, "move")}`;
  return `Solved in ${plural(length ?? 0, "move")} at a cost of ${grouped(cost ?? 0)}`;
}

function gapWords({ outcome, gap, distance }: Run): string {
  if (outcome === "unsolvable") return "";
  if (distance === null) return "The true distance is not proved, so there is no gap to give.";
  if (outcome !== "solved" || gap === null) return `The true distance is ${grouped(distance)}.`;
  if (gap === 0) return "Gap 0: that is optimal.";
  return `Gap ${grouped(gap)}: the true distance is ${grouped(distance)}.`;
}

function Distribution({ standing, run }: { standing: Standing; run: Run }) {
  const { overall, at_distance, is_whole, gave_up, stuck, exhausted } = standing;
  const starts = `${is_whole ? "all" : "a sample of"} ${plural(overall.starts, "start")}`;
  return (
    <figure class="stack">
      <Histogram bars={standing.bars} />
      <figcaption>
        It expands {plural(run.expanded, "node")} here. Of {starts},{" "}
        <b data-figure="fewer">{overall.fewer_share}</b> take fewer and {overall.more_share} more;
        the median is {grouped(overall.median)}.
        {at_distance &&
          ` Of the ${grouped(at_distance.starts)} at this distance, ${at_distance.fewer_share} take fewer.`}
        {gave_up > 0 && ` It gives up on ${plural(gave_up, "start")}.`}
        {stuck > 0 && ` It gets stuck on ${plural(stuck, "start")}.`}
        {exhausted > 0 && ` It runs out of nodes on ${plural(exhausted, "start")}.`}
        {gave_up + stuck + exhausted > 0 &&
          " Those are counted too, with the nodes that they took to fail."}
      </figcaption>
    </figure>
  );
}

const WIDTH = 340;
const MARGIN = 30;
const TOP = 22;
const BASE = 76;
/** The most labels that fit along the axis. */
const MAX_TICKS = 8;

function Histogram({ bars }: { bars: Standing["bars"] }) {
  const most = Math.max(...bars.map(({ starts }) => starts));
  const width = (WIDTH - 2 * MARGIN) / bars.length;
  const middle = (place: number) => MARGIN + width * (place + 0.5);
  const own = middle(bars.findIndex(({ is_own }) => is_own));
  // A label is the highest count of its bar.
  const ticks = bars.flatMap(({ label }, place) =>
    label === null ? [] : [{ label, x: middle(place) + width / 2 }],
  );
  const stride = Math.ceil(ticks.length / MAX_TICKS);
  return (
    <svg
      class="histogram"
      viewBox={`0 0 ${WIDTH} ${BASE + 34}`}
      role="img"
      aria-label="Starts by nodes expanded, with this one marked"
    >
      {bars.map(({ starts }, place) => {
        const height = starts === 0 ? 0 : Math.max(1, ((BASE - TOP) * starts) / most);
        return (
          <rect
            key={place}
            x={middle(place) - 0.45 * width}
            y={BASE - height}
            width={0.9 * width}
            height={height}
          />
        );
      })}
      <path class="axis" d={`M${MARGIN} ${BASE}H${WIDTH - MARGIN}`} />
      <path class="own" d={`M${own} ${TOP - 6}V${BASE}`} />
      <text class="own" x={own} y={TOP - 10}>
        this start
      </text>
      {ticks
        .filter((_, place) => place % stride === 0)
        .map(({ label, x }) => (
          <text key={label} x={x} y={BASE + 14}>
            {label}
          </text>
        ))}
      <text x={WIDTH / 2} y={BASE + 30}>
        nodes expanded (log scale)
      </text>
    </svg>
  );
}
