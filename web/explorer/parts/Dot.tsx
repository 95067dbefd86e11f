import { useLibrary } from "../work/library.js";

/** The colour that the report's figures give the search at this place. */
export function useSeriesColour(place: number): string | undefined {
  const { colours } = useLibrary().menus;
  return colours[place % colours.length];
}

export function Dot({ place }: { place: number }) {
  return <span class="dot" style={{ background: useSeriesColour(place) }} />;
}
