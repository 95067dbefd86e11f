import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { NodeState, Replay } from "../records.js";
import { plural } from "../words.js";
import type { Frame } from "./frame.js";
import { layOut, type Spot } from "./layout.js";
import { brief, NodeCard, type Scene } from "./NodeCard.js";
import { type Camera, type Point, useGestures, useSize, zoomed } from "./useCamera.js";

/** Between two nodes, in pixels of the drawing. */
const COLUMN_GAP = 8;
const ROW_GAP = 26;
/** At a smaller scale no node can be read, so each is a dot. */
const MIN_CARD_SCALE = 0.3;
const ZOOM_STEP = 1.4;
const DOT_STATES: NodeState[] = ["discarded", "forgotten", "taken", "waiting"];

/** The tree so far. It follows the current node, unless the user has moved it since the last step. */
export function Tree({ scene, frame }: { scene: Scene; frame: Frame }) {
  const { replay } = scene;
  const box = useRef<HTMLDivElement>(null);
  const sample = useRef<HTMLDivElement>(null);
  const [view, card] = [useSize(box), useSize(sample)];
  const spots = useMemo(() => layOut(replay, frame.states.keys()), [replay, frame]);
  const all = [...spots.values()];
  const [pitchX, pitchY] = [card.width + COLUMN_GAP, card.height + ROW_GAP];
  const middleOf = ({ column, row }: Spot): Point => ({ x: column * pitchX, y: row * pitchY });

  /** It shows these spots whole, at up to this scale. */
  const around = (shown: Spot[], most: number): Camera => {
    const [xs, ys] = [shown.map((spot) => middleOf(spot).x), shown.map((spot) => middleOf(spot).y)];
    const [left, right, top, bottom] = [
      Math.min(...xs),
      Math.max(...xs),
      Math.min(...ys),
      Math.max(...ys),
    ];
    const scale = Math.min(
      most,
      view.width / (right - left + pitchX),
      view.height / (bottom - top + pitchY + 8),
    );
    return { x: (left + right) / 2, y: (top + bottom) / 2 + 8, scale };
  };
  const current = spots.get(frame.step?.node ?? -1);
  const [chosen, setChosen] = useState<{ scale?: number; centre?: Point; isWhole?: boolean }>({});
  useLayoutEffect(
    () => setChosen(({ scale, isWhole }) => (scale ? { scale } : { isWhole: isWhole === true })),
    [frame],
  );
  const follow = (): Camera => {
    if (!current) return { x: 0, y: 0, scale: 1 };
    const whole = around(all, 1.5);
    if (chosen.isWhole || (whole.scale >= 1 && !chosen.scale)) return whole;
    const family = [
      current,
      ...current.children.filter(({ node }) => frame.step?.children.includes(node)),
    ];
    const near = around(
      family.length > 1 || !current.parent ? family : [current, current.parent],
      1,
    );
    const wider = around([...family, ...(current.parent ? [current.parent] : [])], 1);
    // A family that is too wide to be read is left to be dragged.
    return wider.scale === 1 ? wider : { ...near, scale: Math.max(near.scale, 0.7) };
  };
  const followed = follow();
  const camera = { ...followed, ...chosen.centre, scale: chosen.scale ?? followed.scale };
  const move = ({ x, y, scale }: Camera) =>
    setChosen({
      ...(scale !== followed.scale || chosen.isWhole ? { scale } : {}),
      centre: { x, y },
    });
  const gestures = useGestures(camera, move);

  const hasCards = camera.scale >= MIN_CARD_SCALE;
  // The dots of a wide tree would lie on one line, so their rows keep the height that there is.
  const rows = all.reduce((most, { row }) => Math.max(most, row + 2), 0);
  const yScale = Math.max(camera.scale, Math.min(MIN_CARD_SCALE, view.height / (rows * pitchY)));
  const pixel = (spot: Spot): Point => ({
    x: view.width / 2 + (middleOf(spot).x - camera.x) * camera.scale,
    y: view.height / 2 + (middleOf(spot).y - camera.y) * yScale,
  });
  const reach = hasCards ? (card.height / 2) * camera.scale : 0;
  const at = (spot: Spot, below: number) =>
    `${pixel(spot).x.toFixed(1)} ${(pixel(spot).y + below).toFixed(1)}`;
  const edges = (spots: Spot[]) =>
    spots
      .map((spot) => (spot.parent ? `M${at(spot.parent, reach)}L${at(spot, -reach)}` : ""))
      .join("");
  const isInSight = (spot: Spot) =>
    Math.abs(pixel(spot).x - view.width / 2) < (view.width + pitchX * camera.scale) / 2 &&
    Math.abs(pixel(spot).y - view.height / 2) < (view.height + pitchY * camera.scale) / 2;

  const showsSolution =
    frame.isEnd && !replay.is_cut && !scene.onPick && replay.run.outcome === "solved";
  const onPath = new Set(frame.path);
  const marked = all.filter(({ node }) =>
    showsSolution ? replay.nodes[node]?.is_on_solution : onPath.has(node),
  );
  const fs = new Map(
    [...frame.open.flat(), ...(frame.step ? [frame.step] : [])].map(({ node, f }) => [node, f]),
  );
  const fOf = (node: number) => (fs.has(node) ? fs.get(node) : replay.nodes[node]?.f) ?? null;
  const widest = useMemo(() => widestNodes(replay), [replay]);
  const dotWidth = Math.max(3, Math.min(14, 0.6 * pitchX * camera.scale));

  return (
    <div class="tree-frame">
      <div
        ref={box}
        class="tree"
        role="group"
        aria-label={`The tree so far: ${plural(all.length, "node")}`}
        {...gestures}
      >
        <div ref={sample} class="sample" aria-hidden="true">
          {widest.map((node, place) => (
            <NodeCard
              key={place}
              scene={scene}
              listed={{ node, f: replay.nodes[node]?.f ?? null }}
            />
          ))}
        </div>
        <svg aria-hidden="true">
          <path class="edges" d={edges(all)} />
          <path class="marked" d={edges(marked)} />
          {!hasCards &&
            DOT_STATES.map((state) => (
              <path
                key={state}
                class={state}
                stroke-width={dotWidth}
                d={all
                  .map((spot) =>
                    frame.states.get(spot.node) === state ? `M${at(spot, 0)}h0.01` : "",
                  )
                  .join("")}
              />
            ))}
          {!hasCards && current && (
            <circle class="marked" cx={pixel(current).x} cy={pixel(current).y} r={dotWidth} />
          )}
        </svg>
        {hasCards &&
          all.filter(isInSight).map((spot) => (
            <div
              key={spot.node}
              class="spot"
              style={{
                left: pixel(spot).x + "px",
                top: pixel(spot).y - reach + "px",
                scale: String(camera.scale),
              }}
            >
              <NodeCard
                scene={scene}
                listed={{ node: spot.node, f: fOf(spot.node) }}
                state={frame.states.get(spot.node)}
                isCurrent={spot === current}
              />
            </div>
          ))}
      </div>
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => move(zoomed(camera, ZOOM_STEP))}>
          +
        </button>
        <button
          type="button"
          aria-label="Zoom out"
          onClick={() => move(zoomed(camera, 1 / ZOOM_STEP))}
        >
          −
        </button>
        <button
          type="button"
          onClick={() => setChosen({ isWhole: !chosen.isWhole && !chosen.scale && !chosen.centre })}
        >
          {chosen.isWhole || chosen.scale || chosen.centre ? "Follow" : "Whole"}
        </button>
      </div>
    </div>
  );
}

/** For each line of a card, the node on which it is longest. */
function widestNodes({ nodes }: Replay): number[] {
  const lines = nodes.map(({ board, move, g, h }, node) => [
    board,
    `${move ?? ""}${node}`,
    brief(g) + brief(h),
  ]);
  const longest = (line: number) =>
    lines.reduce(
      (best, own, node) => (own[line]!.length > lines[best]![line]!.length ? node : best),
      0,
    );
  return [0, 1, 2].map(longest);
}
