import { useState } from "preact/hooks";

/** It is there only where the browser lets a page copy. */
export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    navigator.clipboard.writeText(text).then(
      () => setCopied(text),
      () => setCopied(undefined),
    );
  };
  if (!isSecureContext) return null;
  return (
    <button type="button" onClick={copy}>
      {copied === text ? "Copied" : label}
    </button>
  );
}
