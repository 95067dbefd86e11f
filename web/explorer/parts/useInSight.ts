import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** For an element that is scrolled into sight when it appears, and whenever `news` changes. */
export function useInSight(news: unknown): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current?.scrollIntoView({ block: "nearest" });
  }, [news]);
  return element;
}
