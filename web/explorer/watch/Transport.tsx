import { useEffect, useState } from "preact/hooks";
import { useKeys } from "../useKeys.js";
import { grouped } from "../words.js";

/** In steps a second. */
const SPEEDS = [1, 4, 20, 100];
/** Faster playing makes several steps at a time. */
const MAX_FRAME_RATE = 20;

/** A clicker sends the keys that turn a page. */
const KEY_STEPS: Record<string, number | undefined> = {
  ArrowRight: 1,
  PageDown: 1,
  ArrowLeft: -1,
  PageUp: -1,
};

interface Props {
  step: number;
  last: number;
  onStep: (step: number) => void;
  /** What a screen reader says of the step, unless the searches are playing. */
  summary: string;
  /** There is none if no search that is shown can be practised. */
  onPractise: (() => void) | undefined;
}

export function Transport({ step, last, onStep, summary, onPractise }: Props) {
  const [speed, setSpeed] = useState(4);
  const [wantsPlay, setWantsPlay] = useState(false);
  const isPlaying = wantsPlay && step < last;
  useEffect(() => {
    if (!isPlaying) return;
    const rate = Math.min(speed, MAX_FRAME_RATE);
    const timer = setTimeout(() => onStep(Math.min(last, step + speed / rate)), 1000 / rate);
    return () => clearTimeout(timer);
  }, [isPlaying, speed, step, last, onStep]);

  const jump = (to: number) => {
    setWantsPlay(false);
    onStep(Math.max(1, Math.min(last, to)));
  };
  const toggle = () => {
    if (step === last) onStep(1);
    setWantsPlay(!isPlaying);
  };
  useKeys((event) => {
    const steps = event.ctrlKey || event.metaKey || event.altKey ? undefined : KEY_STEPS[event.key];
    if (!steps) return;
    event.preventDefault();
    jump(step + steps);
  });
  const jumper = (label: string, to: number, isOff: boolean) => (
    <button type="button" aria-disabled={isOff} onClick={() => jump(to)}>
      {label}
    </button>
  );

  return (
    <div class="transport card" role="group" aria-label="Playback">
      <div class="buttons">
        {jumper("Start", 1, step === 1)}
        {jumper("Back", step - 1, step === 1)}
        <button type="button" class="primary" onClick={toggle}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        {jumper("Step", step + 1, step === last)}
        {jumper("End", last, step === last)}
      </div>
      <input
        type="range"
        aria-label="Step number"
        min={1}
        max={last}
        value={step}
        onInput={(event) => jump(event.currentTarget.valueAsNumber)}
      />
      <span class="step-count" data-figure="step">
        {grouped(step)} / {grouped(last)}
      </span>
      <select
        aria-label="Speed, in steps a second"
        value={speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed} / s
          </option>
        ))}
      </select>
      {onPractise && (
        <button type="button" onClick={onPractise}>
          Practise
        </button>
      )}
      <span class="unseen" role="status">
        {isPlaying ? "" : summary}
      </span>
    </div>
  );
}
