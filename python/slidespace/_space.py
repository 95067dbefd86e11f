"""A puzzle of the user's own, whose states are listed for the library."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ._errors import InputError, LimitError


class Listing(NamedTuple):
    """A space as the native module takes it. A state is its place in `names`."""

    names: list[str]
    goals: list[int]
    # From, to, name and cost.
    moves: list[tuple[int, int, str, float]]


class Space:
    """Every state that `start` reaches. Any job takes it as `space=`.

    >>> from slidespace import solve
    >>> def successors(number):
    ...     return [("down", number - 1, 1), ("halve", number // 2, 2.5)] if number else []
    >>> solve(space=Space(10, successors, lambda number: number == 0)).distance
    7

    `successors(state)` gives a (move, state, cost) for each move, or a (move, state) if each costs
    1. States are hashable. A space with more than `max_states`, or with ten times as many moves, is
    refused. Results name each state by its `str`, and `states` has the state of each name.
    """

    def __init__(
        self,
        start: Hashable,
        successors: Callable[[Any], Iterable[tuple[Any, ...]]],
        is_goal: Callable[[Any], object],
        *,
        max_states: int = 1_000_000,
    ) -> None:
        if not callable(successors) or not callable(is_goal):
            raise InputError("a Space takes its start, and then two functions of a state")
        self.start = start
        self._numbers: dict[Hashable, int] = {}
        self._states: list[Hashable] = []
        self._number(start)
        moves = []
        # The list grows while it is gone through, which makes this a breadth-first search.
        for number, state in enumerate(self._states):
            for successor in _successors_of(state, successors):
                move, after, cost = successor
                moves.append((number, self._number(after), str(move), cost))
                if len(self._states) > max_states or len(moves) > 10 * max_states:
                    raise LimitError(
                        f"the space has more than {max_states:,} states or {10 * max_states:,} "
                        "moves, and may be endless: if it is not, raise max_states="
                    )
        goals = [number for number, state in enumerate(self._states) if is_goal(state)]
        self._listing = Listing(_names_of(self._states), goals, moves)

    def __len__(self) -> int:
        return len(self._states)

    def __repr__(self) -> str:
        return f"Space(start={reprlib.repr(self.start)}, states={len(self)})"

    @cached_property
    def states(self) -> Mapping[str, Any]:
        """Each state, by the name that results give it."""
        return dict(zip(self._listing.names, self._states))

    def name(self, state: object) -> str:
        """The name of a state. A name is taken as it is."""
        number = self._numbers.get(state) if _is_hashable(state) else None
        if number is not None:
            return self._listing.names[number]
        if isinstance(state, str) and state in self.states:
            return state
        raise InputError(f"{reprlib.repr(state)} is no state that the space's start reaches")

    def _number(self, state: Hashable) -> int:
        try:
            number = self._numbers.setdefault(state, len(self._states))
        except TypeError:
            fault = f"the state {reprlib.repr(state)} is not hashable: use a tuple or a frozenset"
            raise InputError(fault) from None
        if number == len(self._states):
            self._states.append(state)
        return number


def _is_hashable(state: object) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return True


def _successors_of(
    state: Hashable, successors: Callable[[Any], Iterable[tuple[Any, ...]]]
) -> Iterable[tuple[object, Hashable, float]]:
    given = successors(state)
    if not isinstance(given, Iterable):
        raise InputError(
            f"successors({reprlib.repr(state)}) gives {reprlib.repr(given)}, not a list"
        )
    for successor in given:
        parts = (*successor, 1)[:3] if isinstance(successor, (tuple, list)) else ()
        if len(parts) < 3 or len(successor) > 3 or not hasattr(parts[2], "__float__"):
            fault = f"successors({reprlib.repr(state)}) gives {reprlib.repr(successor)}"
            raise InputError(f"{fault}, which is not (move, state, cost)")
        yield parts[0], parts[1], float(parts[2])


def _names_of(states: list[Hashable]) -> list[str]:
    """Their text, on one line. Where two would have the same, each has its number after it."""
    for write in (str, repr):
        names = [" ".join(write(state).replace("\0", " ").split()) for state in states]
        if all(names) and len(set(names)) == len(names):
            return names
    return [f"{name} #{number}" for number, name in enumerate(names)]


# Gives the state that has a name.
Lookup = Callable[[str], Any]


def space_of(options: Mapping[str, Any]) -> Space | None:
    space = options.get("space")
    if space is not None and not isinstance(space, Space):
        raise InputError(f"space= takes a Space, not {reprlib.repr(space)}")
    return space


def lookup_of(options: Mapping[str, Any]) -> Lookup | None:
    """`None` unless the library gives the states of this puzzle by name."""
    space = space_of(options)
    if space is not None:
        return space.states.__getitem__
    return None if options.get("graph") is None else str
