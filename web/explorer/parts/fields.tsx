// Labelled controls. Each tells of a value once the user has finished giving it.

import { useLayoutEffect, useState } from "preact/hooks";

interface FieldProps {
  label: string;
  value: string;
  /** If `value` does not follow, the field goes back to it, and so never shows what is not in force. */
  onCommit: (value: string) => void;
}

/** What the user is typing, which gives way whenever `value` changes. */
export function useDraft(value: string): [string, (draft: string) => void] {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  return [draft, setDraft];
}

export function TextField({
  label,
  value,
  onCommit,
  placeholder,
}: FieldProps & { placeholder?: string | undefined }) {
  const [draft, setDraft] = useDraft(value);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        value={draft}
        placeholder={placeholder}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => {
          setDraft(value);
          onCommit(event.currentTarget.value.trim());
        }}
      />
    </label>
  );
}

interface ChoiceProps extends FieldProps {
  choices: string[];
  /** What the value means. */
  meaning?: string | undefined;
  /** The field for a value that is none of the choices, if there can be one. */
  other?: { label: string; placeholder: string } | undefined;
}

export function ChoiceField({ label, value, onCommit, choices, meaning, other }: ChoiceProps) {
  const OTHER = "";
  const isListed = choices.includes(value);
  const [wantsOther, setWantsOther] = useState(false);
  useLayoutEffect(() => setWantsOther(false), [value]);
  const isOther = other !== undefined && (wantsOther || !isListed);
  const choose = (menu: HTMLSelectElement) => {
    const choice = menu.value;
    setWantsOther(choice === OTHER);
    if (choice === OTHER) return;
    menu.value = isListed || !other ? value : OTHER;
    onCommit(choice);
  };
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <select value={isOther ? OTHER : value} onChange={(event) => choose(event.currentTarget)}>
          {(isListed || other ? choices : [...choices, value]).map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
          {other && <option value={OTHER}>another…</option>}
        </select>
      </label>
      {meaning && !isOther && <p class="note meaning">{meaning}.</p>}
      {isOther && (
        <div class="whole-row">
          <TextField
            {...other}
            value={isListed ? "" : value}
            onCommit={(text) => text && onCommit(text)}
          />
        </div>
      )}
    </>
  );
}
