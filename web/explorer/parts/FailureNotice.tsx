import { sentence } from "../words.js";
import type { Failure } from "../work/messages.js";
import { Command } from "./Command.js";
import { useInSight } from "./useInSight.js";

export function FailureNotice({ failure }: { failure: Failure }) {
  const notice = useInSight(failure.message);
  return (
    <div ref={notice} class="notice" role="alert">
      <p>{sentence(failure.message)}</p>
      {failure.command && (
        <>
          <p>What is too large for a tab can be run with the slidespace tool:</p>
          <Command text={failure.command} />
        </>
      )}
    </div>
  );
}
