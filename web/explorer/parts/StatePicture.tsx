import type { StateLayout } from "../records.js";

/** A taller stack has thin pancakes without numbers. */
const MAX_NUMBERED = 12;

/** A state or a goal in the tool's text, such as `1 2/? 0`, as a picture. */
export function StatePicture({ layout, text }: { layout: StateLayout; text: string }) {
  if (layout === "name") return <span class="node-name">{text}</span>;
  const rows = text.split("/").map((row) => row.split(" "));
  const pieces = rows.flat();
  if (layout === "stack") {
    const isNumbered = pieces.length <= MAX_NUMBERED;
    return (
      <span class={isNumbered ? "pancakes" : "pancakes thin"} role="img" aria-label={text}>
        {pieces.map((size) => (
          <span key={size} style={{ width: `${25 + (75 * Number(size)) / pieces.length}%` }}>
            {isNumbered && size}
          </span>
        ))}
      </span>
    );
  }
  return (
    <span class="small-board" role="img" aria-label={text} style={{ "--columns": rows[0]?.length }}>
      {pieces.map((tile, cell) => (
        <span key={cell} class={tile === "0" ? "blank" : undefined}>
          {tile === "0" ? "" : tile}
        </span>
      ))}
    </span>
  );
}
