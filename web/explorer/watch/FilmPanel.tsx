import type { Count } from "../../src/results.js";
import { Dot, useSeriesColour } from "../parts/Dot.js";
import type { Film, Position, Standing } from "../records.js";
import { grouped, plural } from "../words.js";
import { useLibrary } from "../work/library.js";
import { useJob } from "../work/useJob.js";
import { frameOf } from "./frame.js";
import { Lists, StepNodes } from "./Nodes.js";
import { Tree } from "./Tree.js";
import { Verdict } from "./Verdict.js";

interface Props {
  film: Film;
  place: number;
  stepsMade: number;
  position: Position;
  maxNodes: string | undefined;
}

export function FilmPanel({ film, place, stepsMade, position, maxNodes }: Props) {
  const { run } = film;
  const frame = frameOf(film, stepsMade);
  // It starts at once, so that it is ready when the search has been watched to its end.
  const standing = useJob<Standing>(useLibrary().judge, {
    name: "standing",
    options: {
      size: position.size,
      goal: position.goal,
      cost: position.cost_model,
      search: run.search,
      max_nodes: maxNodes,
      expanded: String(run.expanded),
      distance: run.distance,
    },
  });
  const counters = frame.isLast ? run : frame.step;

  return (
    <section
      class="film card"
      aria-label={film.label}
      style={{ "--series": useSeriesColour(place) }}
    >
      <h2>
        <Dot place={place} /> {film.label} <span class="note">{film.full_name}</span>
      </h2>
      <dl class="counters">
        <Counter name="expanded" count={counters?.expanded} />
        <Counter name="generated" count={counters?.generated} />
        {frame.isLast ? (
          <Counter name="peak frontier" count={run.peak_frontier} />
        ) : (
          film.lists.includes("open") && <Counter name="on OPEN" count={frame.step?.open_count} />
        )}
      </dl>
      <Tree film={film} frame={frame} />
      {frame.isLast && <Verdict film={film} position={position} standing={standing} />}
      <StepNodes film={film} frame={frame} />
      <Lists film={film} frame={frame} columns={position.columns} />
    </section>
  );
}

/** The tree alone, for a screen that has no room for panels side by side. */
export function Glance({ film, place, stepsMade }: Pick<Props, "film" | "place" | "stepsMade">) {
  const frame = frameOf(film, stepsMade);
  const expanded = frame.isLast ? film.run.expanded : frame.step?.expanded;
  return (
    <div style={{ "--series": useSeriesColour(place) }}>
      <p>
        <Dot place={place} /> <b>{film.label}</b>
      </p>
      <Tree film={film} frame={frame} />
      <p>{expanded === null || expanded === undefined ? "" : plural(expanded, "node")}</p>
      <p>{frame.isLast && film.run.outcome}</p>
    </div>
  );
}

function Counter({ name, count }: { name: string; count: Count | null | undefined }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd data-figure={name}>{count === null || count === undefined ? "–" : grouped(count)}</dd>
    </div>
  );
}
