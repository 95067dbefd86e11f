"""The jobs about single boards: solving, drawing and searching."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from . import _native
from ._arguments import listed, settings_of
from ._errors import InputError
from ._rows import Presets, Run, Runs, Solution, Solutions
from ._running import run

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import SampleOptions, SearchOptions, SolveManyOptions, SolveOptions
    from ._types import ArrayLike, BoardLike, PathLike


@overload
def solve(board: BoardLike | None = None, **options: Unpack[SolveOptions]) -> Solution: ...
@overload
def solve(*, file: PathLike, **options: Unpack[SolveOptions]) -> Solutions: ...
def solve(
    board: BoardLike | None = None, *, file: PathLike | None = None, **options: Unpack[SolveOptions]
) -> Solution | Solutions:
    """The optimal moves for a board of any size, or for each board of a `file`.

    >>> solve([[2, 8, 3], [1, 6, 4], [7, 0, 5]], goal="spiral").moves
    'UULDR'

    An unsolvable board has `solvable` false, and a `reason`.
    """
    if file is not None:
        return Solutions(run("solve", {**options, "file": file}, boards=one_or_none(board)))
    if options.get("space") is not None:
        return Solution(run("solve", options, boards=one_or_none(board)))
    if board is None:
        raise InputError("solve takes a board, or file=")
    response = None if "graph" in options else _native.solve_at_once(board, settings_of(options))
    if response is None:
        response = run("solve", options, boards=[board])
        if not response.is_one_answer:
            raise InputError("there is more than one board here: use solve_many")
    return Solution(response)


def solve_many(
    boards: Iterable[BoardLike] | ArrayLike, **options: Unpack[SolveManyOptions]
) -> Solutions:
    """`solve` for each of many boards, on all threads. For distances alone, `distances` is quicker."""
    return Solutions(run("solve", options, boards=listed("boards", boards)))


def sample(count: int | None = None, **options: Unpack[SampleOptions]) -> Solutions:
    """Boards drawn at random and without repeats, with their answers.

    >>> [row.distance for row in sample(3, seed=1, distance=(6, 8))]
    [8, 7, 7]

    There are 10 unless `count` says otherwise.
    """
    return Solutions(run("sample", {**options, "count": count}))


# A str is an iterable of str too, and must take the first form.
@overload
def search(  # type: ignore[overload-overlap]
    board: BoardLike | None, search: str, *, sweep: None = None, **options: Unpack[SearchOptions]
) -> Run: ...
@overload
def search(
    board: BoardLike | None = None,
    search: Iterable[str] | None = None,
    *,
    sweep: str | None = None,
    **options: Unpack[SearchOptions],
) -> Runs: ...
def search(
    board: BoardLike | None = None,
    search: Iterable[str] | None = None,
    *,
    sweep: str | None = None,
    **options: Unpack[SearchOptions],
) -> Run | Runs:
    """Runs searches from one board, and counts their nodes.

    >>> search("283164705", "astar:h=misplaced", goal="spiral").expanded
    5

    One search gives a `Run`, and a list or a sweep gives `Runs`. The default is bfs, dfs and astar.
    """
    settings = {**options, "search": search, "sweep": sweep}
    runs = Runs(run("search", settings, boards=one_or_none(board)))
    return runs[0] if isinstance(search, str) and sweep is None else runs


def presets() -> Presets:
    """The published conventions, such as "aima-astar", that a search can be named by."""
    return Presets(run("presets", {}))


def one_or_none(board: BoardLike | None) -> list[BoardLike] | None:
    return None if board is None else [board]
