import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Navigation, numbersIn } from "../address.js";
import { WorkStatus } from "../parts/WorkStatus.js";
import type { Listed, Position, Replay, Rule } from "../records.js";
import { plural } from "../words.js";
import { type Frame, frameOf } from "./frame.js";
import { brief } from "./NodeCard.js";
import { ReplayPanel } from "./ReplayPanel.js";
import { useReplay } from "./useReplay.js";

interface Props {
  navigation: Navigation;
  position: Position;
  place: number;
}

/** The student picks each node to take, and the search goes on from their choice. */
export function Practice({ navigation: { address, go, amend }, position, place }: Props) {
  const picks = numbersIn(address.picks);
  const work = useReplay(address, position, place, picks);
  // The last frame stays while the trace that follows a pick is made.
  const [shown, setShown] = useState<{ replay: Replay; number: number }>();
  const number = picks.length + 1;
  useLayoutEffect(() => {
    if (work.status !== "running") setShown(work.result && { replay: work.result, number });
  }, [work.status, work.result, number]);
  const frame = useMemo(() => shown && frameOf(shown.replay, shown.number), [shown]);
  const [mistake, setMistake] = useState<{ frame: Frame; reason: string }>();

  const pick = (node: number) => {
    const [open, rule] = [frame?.open[0] ?? [], shown?.replay.rule];
    const index = open.findIndex((listed) => listed.node === node);
    if (!shown || !frame?.step || !rule || !work.result || frame.isEnd || index < 0) return;
    if (index < frame.step.tied) amend({ picks: [...picks, index].join(",") });
    else setMistake({ frame, reason: whyWrong(shown.replay, rule, open[index]!, open[0]!) });
  };
  return (
    <>
      <div class="transport card" role="group" aria-label="Practice">
        <label class="check">
          Practise
          <select
            value={address.practise}
            onChange={(event) => go({ practise: event.currentTarget.value, picks: "" })}
          >
            {address.searches.map((search, place) => (
              <option key={place} value={place + 1}>
                {search}
              </option>
            ))}
          </select>
        </label>
        <button
          type="button"
          aria-disabled={picks.length === 0}
          onClick={() => amend({ picks: picks.slice(0, -1).join(",") })}
        >
          Undo
        </button>
        <button
          type="button"
          aria-disabled={picks.length === 0}
          onClick={() => amend({ picks: "" })}
        >
          Start over
        </button>
        <button type="button" onClick={() => go({ practise: "", picks: "" })}>
          Back to watching
        </button>
      </div>
      <WorkStatus work={work} doing="searching" />
      {shown && !shown.replay.rule && (
        <p class="notice">
          Practice takes a search that only chooses from OPEN, such as BFS, DFS, uniform-cost
          search, greedy search or A*.
        </p>
      )}
      {shown?.replay.rule && frame && (
        <ReplayPanel
          scene={{ replay: shown.replay, layout: position.layout, onPick: pick }}
          frame={frame}
          place={place}
        >
          <p
            class={mistake?.frame === frame ? "notice remarks" : "remarks"}
            role="status"
            data-figure="prompt"
          >
            {mistake?.frame === frame ? mistake.reason : prompt(shown.replay, frame, shown.number)}
          </p>
        </ReplayPanel>
      )}
    </>
  );
}

function prompt(
  { full_name, is_cut }: Replay,
  { step, isEnd, closed }: Frame,
  number: number,
): string {
  const done =
    number === 1
      ? "The start is taken first."
      : `Right: n${step?.node}${step?.remark ? ` is ${step.remark}` : ""}.`;
  if (!isEnd)
    return `${done} Which node does this search take next? Pick it in the tree or on OPEN.`;
  if (is_cut) return "That is as far as practice goes.";
  return `${step ? done : ""} ${full_name} ends here, after ${plural(closed.length, "expansion")}.`;
}

/** `best` is one of the nodes that would have been right. */
function whyWrong(
  { nodes, full_name }: Replay,
  { measure, choice, tie }: Rule,
  picked: Listed,
  best: Listed,
): string {
  const value = ({ node, f }: Listed) => (measure === "f" ? f : (nodes[node]?.depth ?? 0));
  const isTied = value(picked) === value(best);
  const shown = (listed: Listed) =>
    brief(value(picked)) === brief(value(best)) ? value(listed) : brief(value(listed));
  const reason = isTied
    ? `Several have ${measure} = ${brief(value(best))}, and ${tie} puts another of them before n${picked.node}`
    : `n${picked.node} has ${measure} = ${shown(picked)}, but another on OPEN has ${measure} = ${shown(best)}`;
  return `Not n${picked.node}. ${full_name} takes ${choice}. ${reason}.`;
}
