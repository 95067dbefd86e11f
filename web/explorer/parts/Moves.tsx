import { CopyButton } from "./CopyButton.js";

/** A depth-first solution can have a hundred thousand moves, of which a page shows this many signs. */
const SHOWN = 300;

/** A solution, to be read or copied whole. */
export function Moves({ text }: { text: string }) {
  return (
    <div class="command">
      <code data-figure="moves">{text.length > SHOWN ? `${text.slice(0, SHOWN)}…` : text}</code>
      <CopyButton label="Copy the moves" text={text} />
    </div>
  );
}
