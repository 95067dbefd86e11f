"""The results that are one object: comparisons, censuses, audits, and files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, overload

from ._native import Board
from ._results import Field, Json, Row, Single, frame_of
from ._rows import boards_of

if TYPE_CHECKING:
    import pandas


class Measure(Row):
    """How one counter is distributed over the starts. Without any start, its figures are `None`."""

    _SHOWN = ("mean", "min", "median", "p90", "p99", "max")

    sum: Field[float] = Field("The total, which is an exact int for a count.")
    mean: Field[float] = Field("The mean.")
    min: Field[float] = Field("The least.")
    median: Field[float] = Field("The median.")
    p90: Field[float] = Field("The 90th percentile.")
    p99: Field[float] = Field("The 99th percentile.")
    max: Field[float] = Field("The greatest.")
    mean_ci95: Field[list[float] | None] = Field(
        "The mean's 95% interval, if a sample supports one."
    )


class SearchSummary(Row):
    """How one search did from all starts."""

    search: Field[str] = Field("The search, with all its conventions.")
    label: Field[str] = Field("Its short name.")
    solved: Field[int] = Field("The starts that it solved.")
    optimal: Field[int] = Field("Those that it solved at the least cost.")
    exhausted: Field[int] = Field("Those on which its frontier ran empty.")
    gave_up: Field[int] = Field("Those on which it reached the node limit.")
    stuck: Field[int] = Field("Those on which a local search ended away from the goal.")
    length: Field[Measure] = Field("The single slides of its solutions.", Measure)
    cost: Field[Measure] = Field("What they cost.", Measure)
    gap: Field[Measure] = Field("The cost less the distance.", Measure)
    ratio: Field[Measure] = Field("The cost over the distance.", Measure)
    expanded: Field[Measure] = Field("Nodes whose children were made.", Measure)
    generated: Field[Measure] = Field("Children made, duplicates included.", Measure)
    queued: Field[Measure | None] = Field("Children put on the frontier.", Measure)
    reexpanded: Field[Measure | None] = Field("Repeated expansions of a state.", Measure)
    peak_frontier: Field[Measure] = Field("The most nodes that waited at one time.", Measure)
    worst: Field[Json | None] = Field("The start with the most expansions.")
    best: Field[Json | None] = Field("The start with the fewest expansions a move.")
    widest_gap: Field[Json | None] = Field("The start with the widest gap.")
    by_distance: Field[list[Json]] = Field("The same figures for each true distance.")

    def __repr__(self) -> str:
        figures = f"solved={self.solved}, optimal={self.optimal}"
        return (
            f"SearchSummary({self.label!r}, {figures}, expanded.mean={self.expanded.mean or 0:.1f})"
        )


class Comparison(Single):
    """Searches from many starts. `result[0]` and `result["astar"]` give one `SearchSummary`."""

    size: Field[str] = Field("The rows and columns.")
    goal: Field[str] = Field("The goal.")
    states: Field[int] = Field("How many starts there were.")
    starts: Field[str] = Field("Which they were: all, sample or file.")
    exact_quantiles: Field[bool] = Field("Whether percentiles are exact, and not within 0.1%.")
    searches: Field[list[SearchSummary]] = Field(
        "Each search, in order.", lambda searches: [SearchSummary(search) for search in searches]
    )

    @overload
    def __getitem__(self, key: int) -> SearchSummary: ...
    @overload
    def __getitem__(self, key: str) -> Any: ...
    def __getitem__(self, key: int | str) -> Any:
        if not isinstance(key, str):
            return self.searches[key]
        by_label = {search.label: search for search in self.searches}
        if key not in by_label and key not in self._fields():
            raise KeyError(f"{key!r} is no field, and none of the labels {list(by_label)}")
        return {**by_label, **self._fields()}[key]

    def __len__(self) -> int:
        return len(self.searches)

    def __iter__(self) -> Iterator[SearchSummary]:
        return iter(self.searches)

    def to_pandas(self, by_distance: bool = False) -> pandas.DataFrame:
        """A row for each search, or for each search and true distance."""
        apart = ("searches", "by_distance", "worst", "best", "widest_gap")
        rows = []
        for search in self._fields()["searches"]:
            names = {"search": search["search"], "label": search["label"]}
            for figures in search["by_distance"] if by_distance else [search]:
                row = {**names, **self._fields(), **figures}
                rows.append({name: value for name, value in row.items() if name not in apart})
        return frame_of(rows)

    def __repr__(self) -> str:
        searches = "".join(f"    {search!r},\n" for search in self.searches)
        return f"Comparison(size={self.size!r}, states={self.states}, searches=[\n{searches}])"


class Census(Single):
    """How many states lie at each distance."""

    _SHOWN = ("size", "states", "radius", "mean_distance", "max_distance")

    size: Field[str] = Field("The rows and columns.")
    goal: Field[str] = Field("The goal.")
    states: Field[int] = Field("How many were counted.")
    histogram: Field[list[int]] = Field("At place d, the states at distance d.")
    radius: Field[int | None] = Field("The greatest distance, unless the count was cut.")
    mean_distance: Field[float | None] = Field("The mean distance, unless it was cut.")
    hardest: Field[list[Board] | None] = Field("The boards at the greatest distance.", boards_of)
    solution_counts: Field[Json | None] = Field("On a small board, how many solutions are optimal.")
    max_distance: Field[int | None] = Field("Where the count was cut.")

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each distance."""
        layers = enumerate(self.histogram)
        return frame_of([{"distance": distance, "states": states} for distance, states in layers])


class Audit(Single):
    """A heuristic, held against the true distances."""

    _SHOWN = ("heuristic", "states", "admissible", "consistent", "overestimated", "exact")

    heuristic: Field[str] = Field("Its name.")
    size: Field[str] = Field("The rows and columns.")
    goal: Field[str] = Field("The goal.")
    states: Field[int] = Field("How many were looked at.")
    admissible: Field[bool] = Field("Whether it overestimates on none of them.")
    consistent: Field[bool] = Field("Whether no move lowers it by more than the move costs.")
    sum: Field[float] = Field("The total of its values.")
    exact: Field[int] = Field("The states on which it is the distance.")
    overestimated: Field[int] = Field("Those on which it is more.")
    inconsistent_moves: Field[int] = Field("The moves that lower it too much.")
    counterexample: Field[Json | None] = Field("The overestimate nearest the goal.")
    inconsistency: Field[Json | None] = Field("One move that lowers it too much.")
    dominates: Field[list[str]] = Field("The built-in heuristics that it is never below.")
    equals: Field[list[str]] = Field("Those that it is the same as.")
    errors: Field[list[Json]] = Field("How many states have each error.")


class Built(Single):
    """The databases that `build` wrote."""

    _SHOWN = ("size", "files", "bytes")

    size: Field[str] = Field("The rows and columns.")
    goal: Field[str] = Field("The goal.")
    files: Field[list[str]] = Field("Their paths.")
    bytes: Field[int] = Field("Their size in all.")


class Verified(Single):
    """A file that was found to be right."""

    _SHOWN = ("file", "kind", "size")

    file: Field[str] = Field("Its path.")
    kind: Field[str] = Field("distances, pattern or shard.")
    size: Field[str] = Field("The rows and columns.")
    goal: Field[str] = Field("The goal.")


class Exported(Single):
    """The file that `export` wrote."""

    _SHOWN = ("file", "size", "states")

    file: Field[str] = Field("Its path.")
    size: Field[str] = Field("The rows and columns.")
    goal: Field[str] = Field("The goal.")
    states: Field[int] = Field("How many rows it has.")
