"""The types of arguments. Each option is the tool's flag of that name, and `None` leaves it out."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypedDict

from ._native import Board

if TYPE_CHECKING:
    from ._callables import Batched


class ArrayLike(Protocol):
    """An array of NumPy, pandas or PyTorch."""

    def __array__(self) -> Any: ...


class FrameLike(Protocol):
    """A DataFrame of pandas or Polars."""

    @property
    def columns(self) -> Any: ...


PathLike: TypeAlias = str | os.PathLike[str]
SizeLike: TypeAlias = str | int | tuple[int, int]
BoardLike: TypeAlias = str | Board | Sequence[Any] | ArrayLike
GoalLike: TypeAlias = BoardLike
CostLike: TypeAlias = str | Mapping[int, int] | Mapping[str, int]
# One distance, or a band with both its ends: "8..12", (8, 12) or range(8, 13).
BandLike: TypeAlias = int | str | tuple[int | None, int | None] | range
TableLike: TypeAlias = Iterable[Mapping[str, Any]] | FrameLike
Tiles: TypeAlias = tuple[int, ...]
HeuristicLike: TypeAlias = (
    "Callable[[Tiles], Any] | Batched | Sequence[float] | ArrayLike | PathLike"
)


class Options(TypedDict, total=False):
    notation: str | None
    threads: int | None
    max_memory: int | str | None
    timing: bool
    progress: bool | None


class PuzzleOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None


class ProofOptions(PuzzleOptions, total=False):
    time_limit: float | None


class PageOptions(TypedDict, total=False):
    report: PathLike | None
    plots: PathLike | None


class SamplingOptions(ProofOptions, total=False):
    sample: int | None
    seed: int | None


class SearchingOptions(ProofOptions, total=False):
    file: PathLike | None
    pairs: bool
    heuristics: Mapping[str, HeuristicLike] | None
    h_values: Mapping[str, PathLike] | None
    h_command: Mapping[str, str] | None


class SolveManyOptions(ProofOptions, total=False):
    all: bool
    best_moves: bool
    any: bool
    db: PathLike | None


class SolveOptions(SolveManyOptions, total=False):
    pairs: bool
    lines: bool
    boards: bool
    svg: PathLike | None


class DrawOptions(ProofOptions, total=False):
    n: int | None
    seed: int | None
    distance: BandLike | None
    per_distance: int | None
    scramble: int | None


class SampleOptions(DrawOptions, total=False):
    expose: str | None
    search: str | None
    unsolvable: bool
    no_answers: bool
    best_moves: bool


class SearchOptions(SearchingOptions, total=False):
    max_nodes: int | None
    trace: bool
    tree: PathLike | None
    boards: bool
    svg: PathLike | None
    max_steps: int | None


class CompareOptions(SearchingOptions, SamplingOptions, PageOptions, total=False):
    sweep: str | None
    max_nodes: int | None
    by_distance: bool
    per_state: PathLike | None
    shard: str | tuple[int, int] | None
    output: PathLike | None


class MergeOptions(Options, PageOptions, total=False):
    by_distance: bool


class StatsOptions(PuzzleOptions, PageOptions, total=False):
    max_distance: int | None


class AuditOptions(SamplingOptions, PageOptions, total=False):
    pass


class IdentifyOptions(SearchingOptions, total=False):
    expanded: int | None
    generated: int | None
    queued: int | None
    length: int | None


class GradeOptions(SearchingOptions, SamplingOptions, total=False):
    command: str | None
    search: str | None
    student: str | None
    by_student: bool
    report: PathLike | None
