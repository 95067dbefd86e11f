import { useEffect, useMemo, useRef } from "preact/hooks";
import { type Address, linkTo, useNavigation, type View, VIEWS } from "./address.js";
import { Compare } from "./compare/Compare.js";
import { FailureNotice } from "./parts/FailureNotice.js";
import { Play } from "./play/Play.js";
import { type Game, Replayer } from "./play/game.js";
import { PuzzleForm } from "./setup/PuzzleForm.js";
import { Watch } from "./watch/Watch.js";
import { useLibrary } from "./work/library.js";

const TITLES: Record<View, string> = { play: "Play", watch: "Watch", compare: "Compare" };

export function App() {
  const library = useLibrary();
  const navigation = useNavigation(library);
  const { address } = navigation;
  const { view, board, goal, cost, played } = address;
  const replayer = useMemo(() => new Replayer(library, { goal, cost }), [library, goal, cost]);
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
        <nav aria-label="Views">
          {VIEWS.map((other) => (
            <a
              key={other}
              href={linkTo(addressOf(other, address, game))}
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
        {game && view === "watch" && <Watch navigation={navigation} position={game.position} />}
        {game && view === "compare" && <Compare navigation={navigation} position={game.position} />}
      </main>
    </>
  );
}

/** Another view goes on from the board as it stands. A solved one has nothing to show, so then from the start. */
function addressOf(view: View, address: Address, game: Game | undefined): Address {
  if (view === address.view) return address;
  const board = game && !game.position.is_goal ? game.position.board : address.board;
  return { ...address, view, board, played: "" };
}
