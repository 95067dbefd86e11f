import { useLayoutEffect, useState } from "preact/hooks";
import { AFRESH, type Navigation } from "../address.js";
import { Dot } from "../parts/Dot.js";
import { FailureNotice } from "../parts/FailureNotice.js";
import { ChoiceField, TextField } from "../parts/fields.js";
import type { SearchKey } from "../records.js";
import type { Rules } from "../rules.js";
import { useLibrary } from "../work/library.js";
import type { Failure } from "../work/messages.js";

/** The keys whose values can also be put together from others. */
const COMPOUNDS: Record<string, { label: string; placeholder: string } | undefined> = {
  h: { label: "Your heuristic", placeholder: "max(pdb,linear-conflict)" },
  ties: { label: "Your tie rule", placeholder: "g+board" },
};
/** As many as the tool compares. */
const MAX_SHOWN = 64;

/** The menus of each search in the address. More can be added, up to `most`. */
export function SearchList({ navigation, most }: { navigation: Navigation; most: number }) {
  const { algorithms } = useLibrary().menus;
  const { searches } = navigation.address;
  const change = (searches: string[]) =>
    navigation.go({
      ...AFRESH,
      searches,
      ...(searches.length < navigation.address.searches.length && { shown: "", practise: "" }),
    });
  const unused = algorithms.find(({ name }) => !searches.includes(name))?.name ?? "astar";
  return (
    <div class="stack">
      <div class="searches">
        {searches.slice(0, MAX_SHOWN).map((spec, place) => (
          <SearchMenus
            key={place}
            spec={spec}
            rules={navigation.address}
            place={place}
            onChange={(spec) => change(searches.with(place, spec))}
            onRemove={searches.length > 1 ? () => change(searches.toSpliced(place, 1)) : undefined}
          />
        ))}
      </div>
      {searches.length < most && (
        <div class="row">
          <button type="button" onClick={() => change([...searches, unused])}>
            Add a search
          </button>
        </div>
      )}
    </div>
  );
}

interface MenusProps {
  spec: string;
  rules: Rules;
  place: number;
  onChange: (spec: string) => void;
  onRemove: (() => void) | undefined;
}

function SearchMenus({ spec, rules, place, onChange, onRemove }: MenusProps) {
  const library = useLibrary();
  const { algorithms, presets } = library.menus;
  const { result: form, failure: fault } = library.searchForm(spec, rules);
  const [refusal, setRefusal] = useState<Failure>();
  useLayoutEffect(() => setRefusal(undefined), [spec]);
  const failure = fault ?? refusal;

  const setKey = (key: string, value: string) => {
    const { result, failure } = library.searchForm(spec, rules, { key, value });
    setRefusal(failure);
    if (result) onChange(result.spec);
  };
  const choose = (value: string) => {
    // A preset fixes all its keys. An algorithm keeps the heuristic, and says itself if it does not take the puzzle.
    const isAlgorithm = algorithms.some(({ name }) => name === value);
    const kept = isAlgorithm
      ? library.searchForm(spec, rules, { key: "algorithm", value }).result
      : undefined;
    onChange(kept?.spec ?? value);
  };
  const preset = presets.find(({ name }) => name === spec);
  const name = `search ${place + 1}`;

  return (
    <div class="search" role="group" aria-label={name}>
      <div class="search-head">
        <Dot place={place} />
        <select
          aria-label={`Algorithm of ${name}`}
          value={preset?.name ?? form?.algorithm ?? ""}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {!form && <option value="">choose…</option>}
          <optgroup label="Algorithms">
            {algorithms.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </optgroup>
          <optgroup label="As courses, papers and packages have them">
            {presets.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </optgroup>
        </select>
        <button type="button" aria-label={`Remove ${name}`} disabled={!onRemove} onClick={onRemove}>
          ×
        </button>
      </div>
      {form && (
        <details>
          <summary>
            Conventions <code>{form.spec}</code>
          </summary>
          {preset && <p class="note">From {preset.title}.</p>}
          {/* A message that went only as its field was left would move the next button from under the pointer. */}
          <div class="keys" onInput={() => setRefusal(undefined)}>
            {form.keys.map((key) => (
              <KeyField key={key.name} field={key} onCommit={(value) => setKey(key.name, value)} />
            ))}
          </div>
        </details>
      )}
      {failure && <FailureNotice failure={failure} />}
    </div>
  );
}

function KeyField({ field, onCommit }: { field: SearchKey; onCommit: (value: string) => void }) {
  const { name, title, value, choices } = field;
  const shared = { label: title, value, onCommit };
  if (choices.length === 0) return <TextField {...shared} placeholder="none" />;
  const meaning = choices.find((choice) => choice.name === value)?.title;
  return (
    <ChoiceField
      {...shared}
      choices={choices.map(({ name }) => name)}
      meaning={meaning}
      other={COMPOUNDS[name]}
    />
  );
}
