"""The jobs that judge: searches, heuristics, node counts and solvers."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, overload

from ._arguments import is_collection, listed, text_of
from ._callables import Own, asking_solver, by_name, name_of, own_heuristic
from ._errors import InputError
from ._reports import Audit, Comparison
from ._rows import CheckedLog, Conventions, Grades
from ._running import run
from ._solving import one_or_none
from ._space import lookup_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import AuditOptions, CompareOptions, GradeOptions, IdentifyOptions, MergeOptions
    from ._types import ArrayLike, BoardLike, HeuristicLike, PathLike, TableLike


def compare(
    search: str | Iterable[str] | None = None,
    *,
    boards: Iterable[BoardLike] | ArrayLike | None = None,
    solvers: Mapping[str, Callable[[Any], Any]] | None = None,
    **options: Unpack[CompareOptions],
) -> Comparison:
    """Runs searches from every state, and judges them against the exact distances.

    >>> result = compare(["bfs", "astar:h=mine"], size="2x3", heuristics={"mine": lambda tiles: 0})
    >>> [search.optimal for search in result.searches]
    [360, 360]

    The default is bfs, dfs and astar. `boards` are the starts, if not all states are. `heuristics`
    are your own, by the name that follows h= in a search. Each is a function of a tuple of tiles, a
    `batched` one, an array of values in index order, or a file.

    `solvers` are your own algorithms, by their labels. Each is a function as for `grade`. `solver=`
    and `results=` are dicts too, of commands and of files.
    """
    starts = None if boards is None else listed("boards", boards)
    settings: dict[str, Any] = {**options, "search": search}
    for option in ("solver", "results"):
        sources = by_name(option, settings.get(option)).items()
        settings[option] = [f"{name}={text_of(option, source)}" for name, source in sources] or None
    functions = by_name("solvers", solvers)
    for name, function in functions.items():
        if not callable(function):
            raise InputError(f"the solver {name} must be a function, not {reprlib.repr(function)}")
    wrapped = [
        (name, asking_solver(function, lookup_of(options))) for name, function in functions.items()
    ]
    return Comparison(run("compare", settings, boards=starts, solvers=wrapped))


def merge(shards: Iterable[PathLike], **options: Unpack[MergeOptions]) -> Comparison:
    """Joins the files of all shards of a comparison into what one run would give."""
    return Comparison(run("merge", {**options, "file": listed("shards", shards) or None}))


def audit(
    heuristic: HeuristicLike | None = None,
    *,
    values: HeuristicLike | None = None,
    command: str | None = None,
    **options: Unpack[AuditOptions],
) -> Audit:
    """Checks on every state, or on a sample, whether a heuristic is admissible and consistent.

    >>> audit(lambda tiles: tiles[0] != 1, size="2x3").admissible
    True

    `heuristic` is the name of a built-in one, a function of a tuple of tiles, a `batched` one, or
    an array of values in index order. A name such as "max(mine,manhattan)" may have `heuristics`
    of your own in it.
    """
    name = heuristic if isinstance(heuristic, str) else None
    sources = [values] if name is not None else [heuristic, values]
    own = [
        own_heuristic(name_of(source), source, lookup_of(options))
        for source in sources
        if source is not None
    ]
    if command is not None:
        own.append(Own("", "command", text_of("command", command)))
    return Audit(run("audit", {**options, "heuristic": name}, audited=own))


@overload
def identify(
    board: BoardLike | None = None,
    search: str | Iterable[str] | None = None,
    *,
    table: TableLike | None = None,
    **options: Unpack[IdentifyOptions],
) -> Conventions: ...
@overload
def identify(
    board: BoardLike | None = None,
    search: str | None = None,
    *,
    log: PathLike,
    **options: Unpack[IdentifyOptions],
) -> CheckedLog: ...
def identify(
    board: BoardLike | None = None,
    search: str | Iterable[str] | None = None,
    *,
    table: TableLike | None = None,
    log: PathLike | None = None,
    **options: Unpack[IdentifyOptions],
) -> Conventions | CheckedLog:
    """Finds the conventions under which a search gives your node counts.

    >>> identify("618402735", "bfs:order=UDLR", goal="blank-first", expanded=54094)[0].matches
    True

    The keys that `search` sets are kept, and all others are tried. `table` has counts from many
    boards: a DataFrame or dicts, with `board` and any of the counts below.

    With `log`, a file of the boards that your program took, it finds the first wrong step instead.
    """
    settings = {**options, "search": search, "log": log}
    response = run("identify", settings, boards=one_or_none(board), table=table)
    return Conventions(response) if log is None else CheckedLog(response)


def grade(
    solver: Callable[[Any], Any] | TableLike | PathLike | None = None,
    *,
    boards: Iterable[BoardLike] | ArrayLike | None = None,
    **options: Unpack[GradeOptions],
) -> Grades:
    """Judges a solver's answers and node counts.

    >>> grade(lambda tiles: "LRR", boards=["123/405"])[0].verdict
    'suboptimal'

    `solver` is a function of a tuple of tiles. It gives the moves as text or a list, or their
    number, or `None` for an unsolvable board, or a dict with `moves` or `length` and any of
    `expanded`, `generated` and `queued`. It is asked about every state, or about `boards`.

    In its place may stand a table of answers, with `board` and those columns: a DataFrame, dicts or
    a file.
    """
    starts = None if boards is None else listed("boards", boards)
    if solver is None:
        return Grades(run("grade", options, boards=starts))
    if isinstance(solver, (str, os.PathLike)):
        if options.get("file") is not None:
            raise InputError("give the file of answers once, not as file= too")
        return Grades(run("grade", {**options, "file": solver}, boards=starts))
    if callable(solver):
        wrapped = asking_solver(solver, lookup_of(options))
        return Grades(run("grade", options, boards=starts, solvers=[("", wrapped)]))
    if not is_collection(solver):
        raise InputError(f"grade takes a function, a table or a file, not {reprlib.repr(solver)}")
    return Grades(run("grade", options, boards=starts, table=solver))
