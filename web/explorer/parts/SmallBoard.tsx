/** A board or a goal in the tool's text, such as `1 2/? 0`, as a picture. */
export function SmallBoard({ text }: { text: string }) {
  const rows = text.split("/").map((row) => row.split(" "));
  return (
    <span class="small-board" role="img" aria-label={text} style={{ "--columns": rows[0]?.length }}>
      {rows.flat().map((tile, cell) => (
        <span key={cell} class={tile === "0" ? "blank" : undefined}>
          {tile === "0" ? "" : tile}
        </span>
      ))}
    </span>
  );
}
