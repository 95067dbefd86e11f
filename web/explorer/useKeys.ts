import { useLayoutEffect } from "preact/hooks";

/** Hears the keys that no field of a form takes. */
export function useKeys(onKey: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isInField =
        event.target instanceof Element && event.target.matches("[type=text], textarea, select");
      if (!isInField) onKey(event);
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [onKey]);
}
