// All that a link holds. It is in the fragment, which no server sees.

import { useCallback, useEffect, useState } from "preact/hooks";
import type { Library } from "./work/library.js";

export const VIEWS = ["play", "watch", "compare"] as const;
export type View = (typeof VIEWS)[number];

/** Its texts are as the user gave them, and the library checks them when they are used. */
export interface Address {
  view: View;
  board: string;
  goal: string;
  cost: string;
  /** The tiles that have been tapped since `board`, with commas between them. */
  played: string;
  searches: string[];
  /** These three are empty unless chosen. */
  sample: string;
  seed: string;
  max_nodes: string;
  /** Whether the comparison has been asked for. */
  isRun: boolean;
}

const DEFAULTS = {
  board: "1 5 2/4 3 6/0 7 8",
  goal: "ordered",
  cost: "unit",
  played: "",
  sample: "",
  seed: "",
  max_nodes: "",
};
const TEXTS = Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[];
const DEFAULT_SEARCHES = ["bfs", "dfs", "astar"];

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
  return { ...address, ...library.read(address.board, address).result };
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

export interface Navigation {
  address: Address;
  /** Makes a change that Back undoes. */
  go: (change: Partial<Address>) => void;
  /** Makes one that is too small for that. */
  amend: (change: Partial<Address>) => void;
}

export function useNavigation(library: Library): Navigation {
  const [address, setAddress] = useState(() => readAddress(library));
  useEffect(() => {
    const follow = () => setAddress(readAddress(library));
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [library]);

  const write = useCallback(
    (method: "pushState" | "replaceState", change: Partial<Address>) => {
      const next = { ...address, ...change };
      if (linkTo(next) === linkTo(address)) return;
      setAddress(next);
      try {
        history[method](null, "", linkTo(next));
      } catch {
        // Safari refuses more than a few changes a second. The next one catches up.
      }
    },
    [address],
  );
  const go = useCallback((change: Partial<Address>) => write("pushState", change), [write]);
  const amend = useCallback((change: Partial<Address>) => write("replaceState", change), [write]);
  return { address, go, amend };
}
