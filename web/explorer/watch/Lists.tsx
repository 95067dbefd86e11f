import { useState } from "preact/hooks";
import type { Listed, NodeState } from "../records.js";
import { grouped } from "../words.js";
import type { Frame } from "./frame.js";
import { NodeCard, type Scene } from "./NodeCard.js";

/** A list shows this many nodes, until all are asked for. */
const FIRST_SHOWN = 16;

/** OPEN and CLOSED, or whatever the search keeps in their place. */
export function Lists({ scene, frame }: { scene: Scene; frame: Frame }) {
  const { lists, sides, nodes } = scene.replay;
  const latest = (list: number[]) =>
    list.toReversed().map((node) => ({ node, f: nodes[node]?.f ?? null }));
  // In practice, the order of OPEN would give the answer away.
  const inOrder = (open: Listed[]) =>
    scene.onPick ? open.toSorted((left, right) => left.node - right.node) : open;
  const order = scene.onPick ? "oldest first" : "next first";
  return (
    <div class="stack lists">
      {lists.length === 0 && <p class="note">A local search keeps no OPEN and no CLOSED.</p>}
      {lists.includes("open") &&
        sides.map((title, side) => (
          <List
            key={title}
            {...{ scene, title, order }}
            entries={inOrder(frame.open[side] ?? [])}
            state="waiting"
          />
        ))}
      {lists.includes("closed") && (
        <List
          scene={scene}
          title="CLOSED"
          order="latest first"
          entries={latest(frame.closed)}
          state="taken"
        />
      )}
      {lists.includes("path") && (
        <List
          scene={scene}
          title="PATH"
          order="deepest first"
          entries={latest(frame.path)}
          state="taken"
        />
      )}
    </div>
  );
}

interface ListProps {
  scene: Scene;
  title: string;
  order: string;
  entries: Listed[];
  state: NodeState;
}

function List({ scene, title, order, entries, state }: ListProps) {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <div data-list={title}>
      <h3>
        {title}{" "}
        <span class="note">
          {grouped(entries.length)}, {order}
        </span>{" "}
        {entries.length > 3 && (
          <button type="button" class="small" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show one row" : "Show all"}
          </button>
        )}
      </h3>
      <ul class={showsAll ? "nodes all" : "nodes"} tabIndex={0} aria-label={title}>
        {(showsAll || scene.onPick ? entries : entries.slice(0, FIRST_SHOWN)).map(
          (listed, place) => (
            <li key={place}>
              <NodeCard scene={scene} listed={listed} state={state} />
            </li>
          ),
        )}
      </ul>
    </div>
  );
}
