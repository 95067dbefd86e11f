"""The user's heuristics and solvers, wrapped for the native module.

That gives a wrapper the tiles of some boards and those of a goal, and takes bytes back. In a graph,
each state is its name with a zero after it.
"""

from __future__ import annotations

import importlib
import inspect
import json
import os
import reprlib
import struct
import sys
from array import array
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ._arguments import array_of, is_collection, plain
from ._errors import InputError
from ._rows import Run, Solution
from ._space import Lookup, lookup_of

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    from ._types import Tiles

Wrapper = Callable[[bytes, bytes], bytes]
# Calls a user's heuristic with its boards, and with the goal if it is to have that.
Caller = Callable[[Any, bytes], Any]
COUNTERS = ("expanded", "generated", "queued")


class Batched:
    """A heuristic that is asked about many boards at once. `batched` makes one."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.__name__ = name_of(function)

    def __reduce__(self) -> tuple[Any, ...]:
        """As a decorator it takes its function's place in their module, and is pickled by name."""
        module = sys.modules.get(getattr(self.function, "__module__", ""))
        name = getattr(self.function, "__qualname__", "")
        if module is not None and getattr(module, name, None) is self:
            return _attribute_of, (module.__name__, name)
        return Batched, (self.function,)

    def __call__(self, boards: NDArray[numpy.int64], *goal: Tiles) -> Any:
        return self.function(boards, *goal)

    def __repr__(self) -> str:
        return f"batched({self.__name__})"


def _attribute_of(module: str, name: str) -> object:
    return getattr(importlib.import_module(module), name)


def batched(function: Callable[..., Any]) -> Batched:
    """Marks a heuristic that takes an (n, cells) array of int64 and gives n numbers.

    It serves as a decorator too. n is up to 4,096. The searches from a sample ask together, and
    `astar:batch=N` asks about the children of N nodes at once.
    """
    if not callable(function):
        raise InputError(f"batched takes a function, not {reprlib.repr(function)}")
    return Batched(function)


class Own(NamedTuple):
    """A heuristic as the native module takes it."""

    name: str
    # "file", "command", "numbers" or "function".
    kind: str
    source: str | bytes | Wrapper
    # For a function that takes a goal: the wrapper that always gives it one.
    for_any_goal: Wrapper | None = None


def name_of(heuristic: object) -> str:
    """What a result calls a heuristic that was given no name."""
    name = getattr(heuristic, "__name__", "")
    return name if isinstance(name, str) and name.isidentifier() else "mine"


def own_heuristic(name: str, heuristic: object, lookup: Lookup | None) -> Own:
    if isinstance(heuristic, (str, os.PathLike)):
        return Own(name, "file", os.fsdecode(heuristic))
    if callable(heuristic):
        return _own_function(name, heuristic, lookup)
    if isinstance(heuristic, Mapping) and lookup is not None:
        return _own_function(name, _reading_from(name, heuristic), lookup)
    if not is_collection(heuristic) or isinstance(heuristic, Mapping):
        forms = "a function of the tiles, an array of values in index order, or a file"
        raise InputError(f"h={name} must be {forms}, not {reprlib.repr(heuristic)}")
    return Own(name, "numbers", _numbers(name, heuristic).tobytes())


def _reading_from(name: str, values: Mapping[Any, Any]) -> Callable[[Any], Any]:
    def value(state: object) -> Any:
        if state not in values:
            raise InputError(f"h={name} has no value for {reprlib.repr(state)}")
        return values[state]

    return value


def _states(data: bytes, cells: int, lookup: Lookup | None) -> Iterator[Any]:
    if lookup is None:
        return struct.iter_unpack(f"{cells}B", data)
    return map(lookup, data.decode().split("\0")[:-1])


def _own_function(name: str, heuristic: Callable[..., Any], lookup: Lookup | None) -> Own:
    """A goal that has a default is given only where it is another than the problem's."""
    function = heuristic.function if isinstance(heuristic, Batched) else heuristic
    asking = _asking_at_once if isinstance(heuristic, Batched) else _asking_each
    without_goal = asking(name, lambda boards, _goal: function(boards), lookup)
    parameter = _goal_parameter(function)
    if parameter is None:
        return Own(name, "function", without_goal)
    keyword = parameter.name if parameter.kind is parameter.KEYWORD_ONLY else None

    def call(boards: Any, goal: bytes) -> Any:
        state = tuple(goal) if lookup is None else next(_states(goal, 0, lookup), None)
        return function(boards, state) if keyword is None else function(boards, **{keyword: state})

    with_goal = asking(name, call, lookup)
    is_required = parameter.default is parameter.empty
    return Own(name, "function", with_goal if is_required else without_goal, with_goal)


def _goal_parameter(function: Callable[..., Any]) -> inspect.Parameter | None:
    """Its second parameter, if that has no default or is called `goal` or `target`."""
    try:
        second = list(inspect.signature(function).parameters.values())[1]
    except (IndexError, TypeError, ValueError):
        return None
    if second.kind in (second.VAR_POSITIONAL, second.VAR_KEYWORD):
        return None
    return second if second.default is second.empty or second.name in ("goal", "target") else None


def by_name(option: str, given: object) -> Mapping[str, Any]:
    """The value of an option that is a dict by name."""
    if given is None:
        return {}
    if not isinstance(given, Mapping) or not all(isinstance(name, str) for name in given):
        raise InputError(f'{option}= is a dict by name, as in {option}={{"mine": ...}}')
    return given


def own_heuristics(options: dict[str, Any]) -> list[Own]:
    """Takes `heuristics`, `h_values` and `h_command` out of `options`."""
    own, lookup = [], lookup_of(options)
    for option in ("heuristics", "h_values", "h_command"):
        for name, source in by_name(option, options.pop(option, None)).items():
            is_command = option == "h_command"
            own.append(
                Own(name, "command", str(source))
                if is_command
                else own_heuristic(name, source, lookup)
            )
    return own


def _asking_each(name: str, function: Caller, lookup: Lookup | None) -> Wrapper:
    def ask(tiles: bytes, goal: bytes) -> bytes:
        values = array("d")
        for board in _states(tiles, len(goal), lookup):
            value = function(board, goal)
            try:
                values.append(value if isinstance(value, (int, float)) else _one_number(value))
            except (TypeError, OverflowError):
                fault = f"h={name} gives {reprlib.repr(value)} for {board}, which is not a number"
                raise InputError(fault) from None
        return values.tobytes()

    return ask


def _one_number(value: Any) -> Any:
    """The number in a scalar, array or tensor of one value. A masked one has none."""
    number = plain(value)
    while isinstance(number, list) and len(number) == 1:
        number = number[0]
    return number


def _asking_at_once(name: str, function: Caller, lookup: Lookup | None) -> Wrapper:
    import numpy

    def ask(tiles: bytes, goal: bytes) -> bytes:
        boards = (
            numpy.frombuffer(tiles, numpy.uint8).reshape(-1, len(goal)).astype(numpy.int64)
            if lookup is None
            else list(_states(tiles, 0, lookup))
        )
        count = len(boards)
        values = _numbers(name, function(boards, goal))
        if len(values) != count:
            raise InputError(f"h={name} was given {count} boards, and gave {len(values)} values")
        return values.tobytes()

    return ask


def _numbers(name: str, given: Any) -> NDArray[numpy.float64]:
    """One row or column of numbers."""
    import numpy

    try:
        values = array_of(f"h={name}", given)
    except InputError:
        raise
    except ValueError as cause:
        raise InputError(f"the values of h={name} make no array: {cause}") from None
    if values.dtype.kind not in "biuf":
        raise InputError(f"the values of h={name} must be numbers, not {reprlib.repr(given)}")
    if values.squeeze().ndim > 1:
        raise InputError(f"h={name} must have one value a board, not the shape {values.shape}")
    return values.astype(numpy.float64, copy=False).ravel()


def asking_solver(solver: Callable[[Any], Any], lookup: Lookup | None) -> Wrapper:
    def ask(tiles: bytes, _goal: bytes) -> bytes:
        return _answer_text(solver(next(_states(tiles, len(tiles), lookup)))).encode(
            errors="replace"
        )

    return ask


def _answer_text(given: object) -> str:
    """An answer as a program would write it. JSON keeps a length apart from a list of one tile."""
    answer = plain(given)
    if answer is None or isinstance(answer, str):
        return "unsolvable" if answer is None else answer
    fields: Mapping[Any, Any]
    if isinstance(answer, (Solution, Run)):
        fields = {name: answer[name] for name in ("moves", *COUNTERS) if name in answer}
        # A search that gave up has no moves either, but claims nothing.
        if isinstance(answer, Run) and answer.moves is None and answer.outcome != "unsolvable":
            return " ".join([answer.outcome, *(f"{name}={answer[name]}" for name in COUNTERS)])
    elif isinstance(answer, Mapping):
        fields = answer
    elif is_collection(answer):
        fields = {"moves": answer}
    else:
        fields = {"length": answer, "cost": answer}
    known = {str(name): _json_value(value) for name, value in fields.items() if value is not None}
    if fields.get("moves", "") is None and not known.keys() & {"length", "cost"}:
        known["solvable"] = False
    return json.dumps(known)


def _json_value(given: object) -> object:
    value = plain(given)
    if is_collection(value):
        return " ".join(str(plain(move)) for move in value)
    return value if isinstance(value, (int, float)) else str(value)
