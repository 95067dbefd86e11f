"""The types of arguments."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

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
CostLike: TypeAlias = str | Mapping[int, float] | Mapping[str, float]
# One distance, or a band with both its ends: "8..12", (8, 12) or range(8, 13).
BandLike: TypeAlias = int | str | tuple[int | None, int | None] | range
TableLike: TypeAlias = Iterable[Mapping[str, Any]] | FrameLike
Tiles: TypeAlias = tuple[int, ...]
HeuristicLike: TypeAlias = (
    "Callable[..., Any] | Batched | Sequence[float] | Mapping[Any, float] | ArrayLike | PathLike"
)
