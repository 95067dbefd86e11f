import { CopyButton } from "./CopyButton.js";

/** A shell command, with a button that copies it. */
export function Command({ text }: { text: string }) {
  return (
    <div class="command">
      <code>{text}</code>
      <CopyButton label="Copy" text={text} />
    </div>
  );
}
