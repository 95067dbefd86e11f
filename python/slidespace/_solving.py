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

    from ._options import (
        ArrayLike,
        BoardLike,
        PathLike,
        SampleOptions,
        SearchOptions,
        SolveManyOptions,
        SolveOptions,
    )


@overload
def solve(board: BoardLike, **options: Unpack[SolveOptions]) -> Solution: ...
@overload
def solve(*, file: PathLike, **options: Unpack[SolveOptions]) -> Solutions: ...
def solve(
    board: BoardLike | None = None, *, file: PathLike | None = None, **options: Unpack[SolveOptions]
) -> Solution | Solutions:
    """The optimal moves for a board of any size, or for each board of a `file`.

    >>> solve([[2, 8, 3], [1, 6, 4], [7, 0, 5]], goal="spiral").moves
    'UULDR'

    An unsolvable board has `solvable` false, and a `reason`. Beside `size`, `goal`, `cost` and the
    other options of `help(slidespace)`:

        time_limit  Seconds to spend on a board that has no table. It is 30.
        any         Give a short solution at once, if the optimum would take a search.
        best_moves  Find every best next move, even where there is no table.
        all         List every optimal solution.
        boards      List the board after each move.
        svg         A file to draw the solution in.
        db          A database to use. Its goal and cost become the default.
        pairs       The file's boards alternate: a start, then its goal.
        lines       Each line of the file is one board.
    """
    if file is not None:
        return Solutions(run("solve", {**options, "file": file}, boards=one_or_none(board)))
    if board is None:
        raise InputError("solve takes a board, or file=")
    response = _native.solve_at_once(board, settings_of(options))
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

    There are 10 unless `count` says otherwise. Beside the options of `help(slidespace)`:

        seed          The same seed always gives the same boards. It is 0.
        distance      Only boards at this distance, or in a band such as (8, 12), ends included.
        per_distance  So many boards at each distance, in place of `count`.
        scramble      Make each board by so many random moves from the goal.
        expose        Only boards on which a mistake shows, such as "counts-blank".
        search        Add this search's node counts.
        unsolvable    Only boards that cannot reach the goal.
        no_answers    Leave out the answers.
        best_moves    Find every best next move, even where there is no table.
        time_limit    Seconds to spend on each answer. It is 30.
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
    Beside the options of `help(slidespace)`:

        heuristics  Your own, by the name that follows h= in a search, as for `compare`.
        sweep       Run each search once for each value of a key, as in "weight=1..3:0.5".
        max_nodes   Give up rather than expand more nodes than this.
        trace       Keep each step, with OPEN and CLOSED. A notebook then draws the tree.
        max_steps   Steps after which the trace is cut. It is 100.
        tree        A .svg or .dot file to draw the tree in.
        boards      List the board after each move of each solution.
        svg         A file to draw one search's solution in.
        file        A file that holds the board; with `pairs`, its goal too.
        time_limit  Seconds to seek the board's distance. It is 30.
    """
    settings = {**options, "search": search, "sweep": sweep}
    runs = Runs(run("search", settings, boards=one_or_none(board)))
    return runs[0] if isinstance(search, str) and sweep is None else runs


def presets() -> Presets:
    """The published conventions, such as "aima-astar", that a search can be named by."""
    return Presets(run("presets", {}))


def one_or_none(board: BoardLike | None) -> list[BoardLike] | None:
    return None if board is None else [board]
