// All that a link holds. It is in the fragment, which no server sees.

import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { AddressBar } from "./addressBar.js";
import { CLASSIC, type Puzzle } from "./rules.js";
import type { Library } from "./work/library.js";

export const VIEWS = ["play", "watch", "compare"] as const;
export type View = (typeof VIEWS)[number];

/** Its texts are as the user gave them, and the library checks them when they are used. */
export interface Address extends Puzzle {
  view: View;
  /** The taps since `board`, with commas between them. */
  played: string;
  /** "off" hides the answer. */
  hints: string;
  searches: string[];
  /** The places of the searches that are watched, from 1 and with commas between them. Empty for the first ones. */
  shown: string;
  step: string;
  /** The place of the search that is practised, from 1. Empty if none is. */
  practise: string;
  /** The place on OPEN of each node that the student has picked. */
  picks: string;
  /** These three are empty unless chosen. */
  sample: string;
  seed: string;
  max_nodes: string;
  /** Whether the comparison has been asked for. */
  isRun: boolean;
}

const DEFAULTS = {
  board: "1 5 2/4 3 6/0 7 8",
  ...CLASSIC,
  played: "",
  hints: "",
  shown: "",
  step: "1",
  practise: "",
  picks: "",
  sample: "",
  seed: "",
  max_nodes: "",
};
const TEXTS = Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[];
export const DEFAULT_SEARCHES = ["bfs", "dfs", "astar"];

/** What goes with any change that gives the searches other work. */
export const AFRESH = { step: "1", picks: "", isRun: false };

function readAddress(library: Library): Address {
  const fields = new URLSearchParams(location.hash.slice(1));
  const searches = fields.getAll("s");
  const address: Address = {
    ...DEFAULTS,
    view: VIEWS.find((view) => view === fields.get("view")?.toLowerCase()) ?? "play",
    searches: searches.length > 0 ? searches : DEFAULT_SEARCHES,
    isRun: fields.has("run"),
  };
  for (const name of TEXTS) address[name] = fields.get(name) || DEFAULTS[name];
  // The text of a link's board may name a goal and a cost too.
  return { ...address, ...library.read(address).result };
}

export function linkTo(address: Address): string {
  const fields = new URLSearchParams({ view: address.view });
  for (const name of TEXTS) {
    if (name === "board" || address[name] !== DEFAULTS[name]) fields.set(name, address[name]);
  }
  for (const search of address.searches) fields.append("s", search);
  if (address.isRun) fields.set("run", "1");
  // A fragment may have these signs as they are, which keeps a board and a search readable.
  return `#${fields.toString().replace(/%(2F|3A|2C|3D)/g, decodeURIComponent)}`;
}

/** The whole numbers of a field such as `1,3`. */
export function numbersIn(text: string): number[] {
  return text.split(",").flatMap((word) => (/^\d{1,6}$/.test(word) ? [Number(word)] : []));
}

export interface Navigation {
  address: Address;
  /** Makes a change that Back undoes. */
  go: (change: Partial<Address>) => void;
  /** Makes one that is too small for that. */
  amend: (change: Partial<Address>) => void;
}

export function useNavigation(library: Library): Navigation {
  const [address, setAddress] = useState(() => readAddress(library));
  // Two changes may come before the page is drawn again.
  const latest = useRef(address);
  const bar = useMemo(() => new AddressBar(), []);
  useEffect(() => {
    const follow = () => {
      bar.forget();
      latest.current = readAddress(library);
      setAddress(latest.current);
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [library, bar]);

  const write = useCallback(
    (change: Partial<Address>, isNewEntry: boolean) => {
      const next = { ...latest.current, ...change };
      if (linkTo(next) === linkTo(latest.current)) return;
      latest.current = next;
      setAddress(next);
      bar.write(linkTo(next), isNewEntry);
    },
    [bar],
  );
  const go = useCallback((change: Partial<Address>) => write(change, true), [write]);
  const amend = useCallback((change: Partial<Address>) => write(change, false), [write]);
  return { address, go, amend };
}
