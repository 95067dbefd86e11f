import type { ComponentChildren } from "preact";
import type { Count } from "../../src/types.js";
import { Dot, useSeriesColour } from "../parts/Dot.js";
import type { ReplayStep } from "../records.js";
import { grouped } from "../words.js";
import type { Frame } from "./frame.js";
import { Lists } from "./Lists.js";
import type { Scene } from "./NodeCard.js";
import { Tree } from "./Tree.js";

interface Props {
  scene: Scene;
  frame: Frame;
  /** That of its search in the address. */
  place: number;
  /** What is said above the tree. */
  children?: ComponentChildren;
}

export function ReplayPanel({ scene, frame, place, children }: Props) {
  const { replay } = scene;
  // A student's own picks give other counts than the search's run has.
  const run = frame.isEnd && !scene.onPick ? replay.run : undefined;
  const counters = run ?? frame.step;
  const isPastSteps = frame.isEnd && replay.is_cut;
  return (
    <section
      class="replay card"
      aria-label={replay.label}
      style={{ "--series": useSeriesColour(place) }}
    >
      <div class="replay-head">
        <h2>
          <Dot place={place} /> {replay.label} <span class="note">{replay.full_name}</span>
        </h2>
        <dl class="counters">
          <Counter name="expanded" count={counters?.expanded} />
          <Counter name="generated" count={counters?.generated} />
          {run ? (
            <Counter name="peak frontier" count={run.peak_frontier} />
          ) : (
            replay.lists.includes("open") && (
              <Counter name="on OPEN" count={frame.open.flat().length} />
            )
          )}
        </dl>
      </div>
      {children}
      {!isPastSteps && frame.step && (
        <div class="replay-body">
          <Tree scene={scene} frame={frame} />
          <div>
            <p>{stepWords(frame.step, frame.heading)}</p>
            <Lists scene={scene} frame={frame} />
          </div>
        </div>
      )}
    </section>
  );
}

function stepWords(step: ReplayStep, heading: string | null): string {
  const made =
    step.children.length > 0
      ? `, and makes ${step.children
          .map((node) => `n${node}`)
          .slice(0, 6)
          .join(", ")}`
      : "";
  const more = step.children.length > 6 ? ` and ${step.children.length - 6} more` : "";
  const taken = `Takes n${step.node}${step.remark ? `: ${step.remark}` : ""}${made}${more}`;
  return [heading, taken, ...step.notes].filter(Boolean).join(" · ");
}

function Counter({ name, count }: { name: string; count: Count | null | undefined }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd data-figure={name}>{count === null || count === undefined ? "–" : grouped(count)}</dd>
    </div>
  );
}
