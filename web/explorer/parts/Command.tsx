import { useState } from "preact/hooks";

/** A shell command, with a button that copies it where the browser lets a page do so. */
export function Command({ text }: { text: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    navigator.clipboard.writeText(text).then(
      () => setCopied(text),
      () => setCopied(undefined),
    );
  };
  return (
    <div class="command">
      <code>{text}</code>
      {isSecureContext && (
        <button type="button" onClick={copy}>
          {copied === text ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}
