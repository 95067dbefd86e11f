import { useCallback } from "preact/hooks";
import { type Address, linkTo, type Navigation } from "../address.js";
import { Command } from "../parts/Command.js";
import { TextField } from "../parts/fields.js";
import { WorkStatus } from "../parts/WorkStatus.js";
import type { ComparisonFiles, Position } from "../records.js";
import { NodeLimitField } from "../setup/NodeLimitField.js";
import { PuzzlePanel } from "../setup/PuzzlePanel.js";
import { SearchList } from "../setup/SearchList.js";
import { MAX_WATCHED } from "../watch/Watch.js";
import { useLibrary } from "../work/library.js";
import type { Job } from "../work/messages.js";
import { nodeLimit } from "../work/nodeLimit.js";
import { useJob } from "../work/useJob.js";
import { Report } from "./Report.js";

/** Past this a random board is never proved in a tab, so no time is spent on trying. */
const MAX_PROVED_CELLS = 16;
const DOWNLOADS = [
  { ending: "html", label: "the report", type: "text/html" },
  { ending: "csv", label: "CSV", type: "text/csv" },
  { ending: "json", label: "JSON", type: "application/json" },
] as const;

export function Compare({ navigation, position }: { navigation: Navigation; position: Position }) {
  const { address, go, amend } = navigation;
  const { judge, menus } = useLibrary();
  const work = useJob<ComparisonFiles>(judge, address.isRun ? jobOf(address, position) : undefined);
  const files = work.result;
  const watchLink = useCallback(
    (board: string, place: number) => linkToWatch(address, board, place),
    [address],
  );
  // A comparison that was cancelled must not start again on reload.
  const cancellable = { ...work, stop: () => amend({ isRun: false }) };

  return (
    <div class="stack">
      <PuzzlePanel navigation={navigation} position={position} start={position.size} />
      <section class="card stack" aria-labelledby="searches">
        <h2 id="searches">Searches</h2>
        <SearchList navigation={navigation} most={menus.colours.length} />
        <div class="row starts">
          <TextField
            label="Random starts"
            value={address.sample}
            placeholder="every state"
            onCommit={(sample) => go({ sample, isRun: false })}
          />
          <TextField
            label="Seed of those"
            value={address.seed}
            placeholder="0"
            onCommit={(seed) => go({ seed, isRun: false })}
          />
          <NodeLimitField navigation={navigation} position={position} />
        </div>
        <div class="row">
          <button type="button" class="primary" onClick={() => go({ isRun: true })}>
            Run from {address.sample ? "the sample" : `every state of ${position.size}`}
          </button>
        </div>
        <WorkStatus work={cancellable} doing="comparing" />
      </section>
      <span class="unseen" role="status">
        {files && "The results are below."}
      </span>
      {files && (
        <section class="card stack" aria-labelledby="results">
          <div class="row spread">
            <h2 id="results">Results</h2>
            <div class="row">
              {DOWNLOADS.map(({ ending, label, type }) => (
                <button
                  key={ending}
                  type="button"
                  onClick={() => save(files[ending], type, `comparison.${ending}`)}
                >
                  Download {label}
                </button>
              ))}
            </div>
          </div>
          <Command text={files.command} />
          <Report html={files.html} watchLink={watchLink} />
        </section>
      )}
    </div>
  );
}

function jobOf(address: Address, position: Position): Job {
  const { goal, cost, searches, sample, seed } = address;
  const options = {
    size: position.size,
    goal,
    cost,
    search: searches,
    ...(sample ? { sample, seed: seed || undefined } : {}),
    max_nodes: nodeLimit(address, position),
    time_limit: position.tiles.length > MAX_PROVED_CELLS ? 0 : undefined,
  };
  return { name: "report", options };
}

/** Watch keeps the searches in their order, and so in their colours, unless it would leave out the one at `place`. */
function linkToWatch(address: Address, board: string, place: number): string {
  const all = address.searches;
  const searches =
    place < MAX_WATCHED ? all : [...all.slice(place, place + 1), ...all.toSpliced(place, 1)];
  return linkTo({ ...address, view: "watch", board, played: "", searches });
}

function save(text: string, type: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
