import { sentence } from "../words.js";
import type { Failure } from "../work/messages.js";
import { Command } from "./Command.js";

export function FailureNotice({ failure }: { failure: Failure }) {
  return (
    <div class="notice" role="alert">
      <p>{sentence(failure.message)}</p>
      {failure.command && (
        <>
          <p>That is too large for a tab. This command runs it with the slidespace tool:</p>
          <Command text={failure.command} />
        </>
      )}
    </div>
  );
}
