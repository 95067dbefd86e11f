"""Hands a command to the library."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._arguments import cell_text, settings_of, table_text
from ._callables import Own, Wrapper, own_heuristics
from ._space import Listing, space_of
from ._watcher import Watcher

if TYPE_CHECKING:
    from ._types import BoardLike, TableLike

# The commands that can name the user's own heuristics.
TAKING_HEURISTICS = ("search", "compare", "identify", "grade", "audit")
# Those that start where a `Space` does, unless they are given a state.
FROM_ONE_START = ("solve", "search")


class Given(NamedTuple):
    """The arguments of a command that are not text."""

    boards: Sequence[BoardLike] | None
    table: str | None
    heuristics: Sequence[Own]
    solvers: Sequence[tuple[str, Wrapper]]
    space: Listing | None


def run(
    command: str,
    options: Mapping[str, Any],
    *,
    boards: Sequence[BoardLike] | None = None,
    table: TableLike | None = None,
    audited: Sequence[Own] = (),
    solvers: Sequence[tuple[str, Wrapper]] = (),
) -> _native.Response:
    """The library refuses any option that is not the command's."""
    rest = dict(options)
    heuristics = [*audited, *(own_heuristics(rest) if command in TAKING_HEURISTICS else ())]
    text = None if table is None else table_text(table)
    space = space_of(rest)
    rest.pop("space", None)
    if space is not None and boards is not None:
        boards = [space.name(state) for state in boards]
    elif space is not None and command in FROM_ONE_START and rest.get("file") is None:
        boards = [space.name(space.start)]
    elif rest.get("graph") is not None and boards is not None:
        boards = [cell_text(node) for node in boards]
    given = Given(boards, text, heuristics, solvers, None if space is None else space._listing)
    with Watcher(rest) as watcher:
        return _native.run(command, settings_of(rest), given, watcher)
