import { useLayoutEffect, useRef } from "preact/hooks";
import adaptation from "../../generated/report.txt";

interface Props {
  /** The tool's own report, in which the library has escaped all that users wrote. */
  html: string;
  /** For a notable start of the search at `place`. */
  watchLink: (board: string, place: number) => string;
}

/** The report's tables and figures. A shadow tree keeps its styles and the page's apart. */
export function Report({ html, watchLink }: Props) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    const report = new DOMParser().parseFromString(html, "text/html");
    report.querySelectorAll(".starts").forEach((starts, place) => {
      for (const card of starts.querySelectorAll<HTMLElement>("[data-board]")) {
        const board = card.dataset.board ?? "";
        const link = Object.assign(document.createElement("a"), {
          href: watchLink(board, place),
          textContent: "Watch this start",
          ariaLabel: `Watch this start: ${board}`,
          onclick: () => setTimeout(() => scrollTo(0, 0)),
        });
        card.querySelector("p")?.append(link);
      }
    });
    const style = Object.assign(document.createElement("style"), { textContent: adaptation });
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    root.replaceChildren(...report.querySelectorAll("style, .lead, main > *, footer > *"), style);
  }, [html, watchLink]);
  return <div ref={host} class="report" />;
}
