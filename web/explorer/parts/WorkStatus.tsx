import { useEffect, useState } from "preact/hooks";
import { sentence } from "../words.js";
import type { Work } from "../work/useJob.js";
import { FailureNotice } from "./FailureNotice.js";

/** Work that is over sooner than this shows no bar, which would only flash. */
const UNNOTICED_MS = 200;

/** A job's progress with its Cancel button, or why it has no result. */
export function WorkStatus({ work, doing }: { work: Work<unknown>; doing: string }) {
  if (work.failure) return <FailureNotice failure={work.failure} />;
  if (work.status === "running") return <ProgressBar work={work} doing={doing} />;
  if (work.status !== "stopped") return null;
  return (
    <div class="work" role="status">
      <span>Cancelled.</span>
      <button type="button" onClick={work.restart}>
        Start again
      </button>
    </div>
  );
}

function ProgressBar({ work, doing }: { work: Work<unknown>; doing: string }) {
  const [isShown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setShown(true), UNNOTICED_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isShown) return null;
  const share = work.progress?.share;
  return (
    <div class="work">
      <span class="unseen" role="status">
        {sentence(doing)}
      </span>
      <span>{sentence(work.progress?.activity ?? doing).slice(0, -1)}…</span>
      {share === undefined ? (
        <progress key="endless" aria-label={doing} />
      ) : (
        <progress key="measured" aria-label={doing} value={share} />
      )}
      <button type="button" onClick={work.stop}>
        Cancel
      </button>
    </div>
  );
}
