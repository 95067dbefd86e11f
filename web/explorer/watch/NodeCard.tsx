import { StatePicture } from "../parts/StatePicture.js";
import type { Listed, NodeState, Replay, StateLayout } from "../records.js";

/** A replay, with how its nodes are drawn. */
export interface Scene {
  replay: Replay;
  layout: StateLayout;
  /** In practice, what hears of a click on a waiting node. */
  onPick?: ((node: number) => void) | undefined;
}

interface Props {
  scene: Scene;
  listed: Listed;
  state?: NodeState | undefined;
  isCurrent?: boolean;
}

export function NodeCard({ scene: { replay, layout, onPick }, listed, state, isCurrent }: Props) {
  const node = replay.nodes[listed.node];
  if (!node) return null;
  const caption = state === "discarded" ? node.fate : state === "forgotten" && state;
  const look = ["node", state, isCurrent && "current"].filter(Boolean).join(" ");
  const content = (
    <>
      <span class="name">
        {node.move !== node.board && <i>{node.move} </i>}n{listed.node}
      </span>
      <StatePicture layout={layout} text={node.board} />
      <span>
        g={brief(node.g)} h={brief(node.h)}
      </span>
      <b>f={brief(listed.f)}</b>
      {caption && <span class="fate">{caption}</span>}
    </>
  );
  return onPick && state === "waiting" ? (
    <button type="button" class={look} data-node={listed.node} onClick={() => onPick(listed.node)}>
      {content}
    </button>
  ) : (
    <span class={look} data-node={listed.node}>
      {content}
    </span>
  );
}

/** Null is infinity. */
export function brief(cost: number | null): string {
  return cost === null ? "∞" : String(Number(cost.toFixed(2)));
}
