import { useCallback } from "preact/hooks";
import { type Address, linkTo, type Navigation } from "../address.js";
import { Command } from "../parts/Command.js";
import { TextField } from "../parts/fields.js";
import { useInSight } from "../parts/useInSight.js";
import { WorkStatus } from "../parts/WorkStatus.js";
import type { ComparisonFiles, Position } from "../records.js";
import { piecesOf, searchOptionsOf, sizeOf } from "../rules.js";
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
  const isRunning = work.status === "running";
  const [status, results] = [useInSight(work.status), useInSight(files)];
  const watchLink = useCallback(
    (board: string, place: number) => linkToWatch(address, board, place),
    [address],
  );
  // A comparison that was cancelled must not start again on reload.
  const cancellable = { ...work, stop: () => amend({ isRun: false }) };

  return (
    <div class="stack">
      <PuzzlePanel navigation={navigation} position={position} start={position.name} />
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
          <button
            type="button"
            class="primary"
            aria-disabled={isRunning}
            onClick={() => go({ isRun: true })}
          >
            {isRunning
              ? "Running…"
              : `Run from ${address.sample ? "the sample" : `every state of the ${position.name}`}`}
          </button>
        </div>
        {work.status !== "idle" && !files && (
          <div ref={status} class="run-status">
            <WorkStatus work={cancellable} doing="comparing" />
          </div>
        )}
      </section>
      <span class="unseen" role="status">
        {files && "The results are below."}
      </span>
      {files && (
        <section class="card stack" aria-labelledby="results">
          <div ref={results} class="row spread results-head">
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
          {files.command && <Command text={files.command} />}
          <Report html={files.html} watchLink={watchLink} />
        </section>
      )}
    </div>
  );
}

function jobOf(address: Address, position: Position): Job {
  const { searches, sample, seed } = address;
  const options = {
    ...searchOptionsOf(address),
    ...sizeOf(position),
    search: searches,
    ...(sample ? { sample, seed: seed || undefined } : {}),
    max_nodes: nodeLimit(address, position),
    time_limit:
      position.layout === "grid" && piecesOf(position.board).length > MAX_PROVED_CELLS
        ? 0
        : undefined,
  };
  return { name: "report", options };
}

/** Watch shows the search at `place`, beside the first others. */
function linkToWatch(address: Address, board: string, place: number): string {
  const first = [...Array(MAX_WATCHED - 1).keys()];
  const shown = place < MAX_WATCHED ? "" : [...first, place].map((place) => place + 1).join(",");
  return linkTo({
    ...address,
    view: "watch",
    board,
    played: "",
    shown,
    step: "1",
    practise: "",
    picks: "",
  });
}

function save(text: string, type: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
