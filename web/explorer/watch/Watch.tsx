import { useCallback, useMemo } from "preact/hooks";
import { AFRESH, type Address, type Navigation, numbersIn } from "../address.js";
import { Dot } from "../parts/Dot.js";
import { Unsolvable } from "../parts/Unsolvable.js";
import { WorkStatus } from "../parts/WorkStatus.js";
import type { Position, Replay } from "../records.js";
import { NodeLimitField } from "../setup/NodeLimitField.js";
import { PuzzlePanel } from "../setup/PuzzlePanel.js";
import { SearchList } from "../setup/SearchList.js";
import { useLibrary } from "../work/library.js";
import { frameCount, frameOf } from "./frame.js";
import { Practice } from "./Practice.js";
import { ReplayPanel } from "./ReplayPanel.js";
import { Transport } from "./Transport.js";
import { useReplay } from "./useReplay.js";
import { useStanding, Verdict } from "./Verdict.js";

export const MAX_WATCHED = 3;

interface Props {
  navigation: Navigation;
  position: Position;
}

/** The places of the searches that are watched. */
function shownPlaces({ shown, searches }: Address): number[] {
  const chosen = [...searches.keys()].filter((place) => numbersIn(shown).includes(place + 1));
  return (chosen.length > 0 ? chosen : [...searches.keys()]).slice(0, MAX_WATCHED);
}

export function Watch({ navigation, position }: Props) {
  const { address, go } = navigation;
  const places = shownPlaces(address);
  const practised = [...address.searches.keys()].find(
    (place) => String(place + 1) === address.practise,
  );
  const toggle = (place: number) => {
    const next = places.includes(place)
      ? places.filter((other) => other !== place)
      : [...places, place].slice(-MAX_WATCHED);
    go({ shown: next.map((place) => place + 1).join(","), practise: "" });
  };
  return (
    <div class="stack watch">
      <div class="setup">
        <PuzzlePanel navigation={navigation} position={position} start={position.board} />
        <details class="card">
          <summary>
            <strong>Searches</strong>
            <span class="note">{places.map((place) => address.searches[place]).join(", ")}</span>
          </summary>
          <div class="stack">
            <div class="row" role="group" aria-label="Searches to show">
              <span class="note">Show up to {MAX_WATCHED}. One alone is drawn largest.</span>
              {address.searches.map((search, place) => (
                <label key={place} class="check">
                  <input
                    type="checkbox"
                    checked={places.includes(place)}
                    disabled={places.length === 1 && places[0] === place}
                    onChange={() => toggle(place)}
                  />
                  {search}
                </label>
              ))}
            </div>
            <SearchList navigation={navigation} most={useLibrary().menus.colours.length} />
            <div class="row">
              <NodeLimitField navigation={navigation} position={position} />
            </div>
          </div>
        </details>
      </div>
      {position.reason !== null ? (
        <Unsolvable position={position} navigation={navigation} />
      ) : practised === undefined ? (
        <Screening navigation={navigation} position={position} places={places} />
      ) : (
        <Practice navigation={navigation} position={position} place={practised} />
      )}
      <p class="note legend">
        <span>
          <i class="key taken" /> taken
        </span>
        <span>
          <i class="key waiting" /> waiting
        </span>
        <span>
          <i class="key discarded" /> not kept, or forgotten
        </span>
        <span>
          <i class="key current" /> taken now, with its path
        </span>
      </p>
      <p class="note">
        g is what the way to a node costs, h is the heuristic’s estimate of the rest, and f is what
        an informed search ranks it by. Letters move the blank. The arrow keys or a clicker step.
        Drag the tree to move it, and pinch or turn the wheel with Ctrl to zoom.
      </p>
    </div>
  );
}

/** The searches make their steps together, and each stops at its own last. One that fails leaves the others. */
function Screening({ navigation, position, places }: Props & { places: number[] }) {
  const { address, amend, go } = navigation;
  const works = [
    useReplay(address, position, places[0]),
    useReplay(address, position, places[1]),
    useReplay(address, position, places[2]),
  ];
  const replays = works.flatMap(({ result }) => (result ? [result] : []));
  const last = Math.max(1, ...replays.map(frameCount));
  const step = Math.max(1, Math.min(last, numbersIn(address.step)[0] ?? 1));
  const setStep = useCallback((step: number) => amend({ step: String(step) }), [amend]);
  const practised = places.find((_, index) => works[index]?.result?.rule);
  return (
    <>
      {replays.length > 0 && works.every(({ status }) => status !== "running") && (
        <Transport
          step={step}
          last={last}
          onStep={setStep}
          summary={`Step ${step}. ${replays.map((replay) => spoken(replay, step)).join(" ")}`}
          onPractise={
            practised === undefined
              ? undefined
              : () => go({ ...AFRESH, practise: String(practised + 1) })
          }
        />
      )}
      <div class="replays">
        {places.map((place, index) => {
          const work = works[index]!;
          return work.result ? (
            <Screen key={place} replay={work.result} {...{ address, position, place, step }} />
          ) : (
            <section key={place} class="card stack">
              <h2>
                <Dot place={place} /> {address.searches[place]}
              </h2>
              <WorkStatus work={work} doing="searching" />
            </section>
          );
        })}
      </div>
    </>
  );
}

interface ScreenProps {
  replay: Replay;
  address: Address;
  position: Position;
  place: number;
  step: number;
}

function Screen({ replay, address, position, place, step }: ScreenProps) {
  const number = Math.min(step, frameCount(replay));
  const frame = useMemo(() => frameOf(replay, number), [replay, number]);
  const scene = useMemo(() => ({ replay, layout: position.layout }), [replay, position.layout]);
  // It starts at once, so that it is ready when the search has been watched to its end.
  const standing = useStanding(address, position, address.searches[place] ?? "", replay);
  return (
    <ReplayPanel scene={scene} frame={frame} place={place}>
      {frame.isEnd && <Verdict replay={replay} position={position} standing={standing} />}
    </ReplayPanel>
  );
}

function spoken(replay: Replay, step: number): string {
  const { label, steps, nodes, run } = replay;
  const taken = step < frameCount(replay) ? steps[step - 1] : undefined;
  const node = taken && nodes[taken.node];
  if (!node) return `${label} has ended: ${run.outcome.replace("-", " ")}.`;
  return `${label} takes ${node.board}, with g ${node.g} and h ${node.h}.`;
}
