import { useEffect, useMemo, useRef } from "preact/hooks";
import { linkTo, useNavigation, type View, VIEWS } from "./address.js";
import { Compare } from "./compare/Compare.js";
import { CopyButton } from "./parts/CopyButton.js";
import { FailureNotice } from "./parts/FailureNotice.js";
import { Play } from "./play/Play.js";
import { Replayer } from "./play/game.js";
import { type Rules, rulesOf } from "./rules.js";
import { PuzzleForm } from "./setup/PuzzleForm.js";
import { Watch } from "./watch/Watch.js";
import { useLibrary } from "./work/library.js";

const TITLES: Record<View, string> = { play: "Play", watch: "Watch", compare: "Compare" };

export function App() {
  const library = useLibrary();
  const navigation = useNavigation(library);
  const { address } = navigation;
  const { view, board, played } = address;
  const rules = JSON.stringify(rulesOf(address));
  const replayer = useMemo(
    () => new Replayer(library, JSON.parse(rules) as Rules),
    [library, rules],
  );
  const { result: game, failure } = useMemo(
    () => replayer.replay(board, played),
    [replayer, board, played],
  );

  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${TITLES[view]} · slidespace`;
    main.current?.focus({ preventScroll: true });
  }, [view]);

  return (
    <>
      <header class="masthead">
        <h1>
          slidespace<span class="unseen">: {TITLES[view]}</span>
        </h1>
        <p class="note about">Play a sliding-tile puzzle, and watch and compare searches on it.</p>
        <CopyButton label="Copy link" text={new URL(linkTo(address), location.href).href} />
        <nav aria-label="Views">
          {VIEWS.map((other) => (
            <a
              key={other}
              href={linkTo({ ...address, view: other })}
              aria-current={other === view ? "page" : undefined}
            >
              {TITLES[other]}
            </a>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        {failure && (
          <div class="card narrow">
            <h2>This link has a fault</h2>
            <FailureNotice failure={failure} />
            <PuzzleForm navigation={navigation} position={undefined} />
          </div>
        )}
        {game && view === "play" && <Play navigation={navigation} game={game} />}
        {game && view === "watch" && (
          // A solved board has nothing to show, so then it is the start.
          <Watch
            navigation={navigation}
            position={game.position.is_goal ? game.start : game.position}
          />
        )}
        {game && view === "compare" && <Compare navigation={navigation} position={game.position} />}
      </main>
    </>
  );
}
