"""Turns Python's values into the text that the library reads."""

from __future__ import annotations

import csv
import io
import math
import os
import reprlib
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeGuard

from ._errors import InputError
from ._native import Board
from ._options import PATHS

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Other names that people give an argument.
ALIASES = {"n": "count"}
# A list under one of these names is several values.
REPEATABLE = ("search", "file", "solver", "results")
# What stands between the two parts of a value that is given as a pair.
PAIR_SEPARATORS = {"size": "x", "shard": "/", "distance": ".."}


def settings_of(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each option's name and text, less those that are `None` or `False`."""
    settings = []
    for given_name, value in options.items():
        if value is None or value is False:
            continue
        name = ALIASES.get(given_name, given_name)
        if name in REPEATABLE and is_collection(value):
            values = listed(name, value)
            if not values:
                raise InputError(f"{name}= is an empty list")
            settings += [(name, text_of(name, item)) for item in values]
        else:
            settings.append((name, text_of(name, value)))
    return settings


def text_of(name: str, given: object) -> str:
    """The value of the option `name`, as it would follow the tool's flag."""
    if isinstance(given, str):
        return given
    value = plain(array_of(name, given) if _needs_care(type(given)) else given)
    if name in PATHS and not isinstance(value, os.PathLike):
        raise InputError(f"{name}= takes a path, not {reprlib.repr(given)}")
    if value is True:
        return "true"
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, (int, float, Board)):
        return cell_text(value)
    if name == "goal" and isinstance(value, (list, tuple)):
        return board_text(value)
    if name == "fixed" and is_collection(value):
        return ",".join(map(cell_text, value))
    if name == "cost" and isinstance(value, Mapping):
        return ",".join(f"{key}={cell_text(price)}" for key, price in value.items()) or "unit"
    if name == "distance" and isinstance(value, range) and value.step == 1 and value:
        return f"{value[0]}..{value[-1]}"
    if name in PAIR_SEPARATORS and isinstance(value, (list, tuple)) and len(value) == 2:
        return PAIR_SEPARATORS[name].join(map(cell_text, value))
    raise InputError(f"{name}= cannot be {reprlib.repr(given)}")


def plain(value: object) -> object:
    """An array as lists, and a number of NumPy's as one of Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_collection(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Board))


def listed(name: str, values: Any) -> list[Any]:
    """The items of an argument that takes many. A DataFrame gives its rows."""
    if not is_collection(values) or getattr(values, "ndim", 1) == 0:
        raise InputError(f"{name} is a list or an array, not {reprlib.repr(values)}")
    return list(array_of(name, values) if hasattr(values, "__array__") else values)


def array_of(name: str, values: Any) -> NDArray[Any]:
    """An array of NumPy's with the values of any library's array, frame or tensor.

    Values that are masked or missing are refused, since their place holds an arbitrary number.
    """
    import numpy

    if hasattr(values, "detach"):
        # NumPy takes no tensor that has a gradient, is on another device or is of bfloat16.
        tensor = values.detach().cpu()
        return numpy.asarray(tensor.double() if tensor.is_floating_point() else tensor)
    if isinstance(values, numpy.ma.MaskedArray):
        _require_present(name, numpy.ma.getmaskarray(values), "masked")
    elif _has_nullable_numbers(values):
        _require_present(name, numpy.asarray(values.isna()), "missing")
        return numpy.array(values.to_numpy(object).tolist())
    elif isinstance(values, (list, tuple)) and any(map(_needs_care, set(map(type, values)))):
        values = [array_of(f"{name}[{place}]", item) for place, item in enumerate(values)]
    return numpy.asarray(values)


def _needs_care(kind: type) -> bool:
    return hasattr(kind, "detach") or hasattr(kind, "mask")


def _has_nullable_numbers(values: Any) -> bool:
    """Whether it is of pandas and has a type such as Int64, of which NumPy makes objects."""
    if not hasattr(values, "isna"):
        return False
    types = list(values.dtypes) if hasattr(values, "columns") else [values.dtype]
    are_numbers = all(dtype.kind in "biuf" for dtype in types)
    return are_numbers and any(hasattr(dtype, "na_value") for dtype in types)


def _require_present(name: str, is_absent: NDArray[Any], word: str) -> None:
    if is_absent.any():
        first = f"[{is_absent.nonzero()[0][0]}]" if is_absent.ndim else ""
        raise InputError(f"{name}{first} has a value that is {word}: fill it in, or leave it out")


def board_text(board: Iterable[object]) -> str:
    """A flat or nested list as text, whatever its cells hold. `None` is the blank."""
    items = [plain(item) for item in board]
    rows = [item for item in items if isinstance(item, (list, tuple))]
    if rows and len(rows) == len(items):
        return "/".join(" ".join(cell_text(cell) or "0" for cell in row) for row in rows)
    return " ".join(cell_text(cell) or "0" for cell in items)


def cell_text(given: object) -> str:
    """One value. `None` and NaN are empty, and a whole float has no point."""
    value = plain(given)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def table_text(table: Any) -> str:
    """A DataFrame of Polars or pandas, or mappings from column to value, as CSV."""
    if hasattr(table, "to_dicts"):
        table = table.to_dicts()
    elif hasattr(table, "columns"):
        if any(table.index.names):
            table = table.reset_index(drop=set(table.index.names) <= set(table.columns))
        table = table.astype(object).where(table.notna(), None).to_dict("records")
    rows = listed("table", table)
    for place, row in enumerate(rows):
        if not isinstance(row, Mapping):
            raise InputError(f"table[{place}] is no dict of columns, but {reprlib.repr(row)}")
    text = io.StringIO()
    columns = {column: None for row in rows for column in row}
    writer = csv.DictWriter(text, list(columns), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for row in rows:
        writer.writerow({column: _field_text(value) for column, value in row.items()})
    return text.getvalue()


def _field_text(given: object) -> str:
    """A list may be a board or moves, which are both written as words."""
    value = plain(given)
    pandas = sys.modules.get("pandas")
    if pandas is not None and value is pandas.NA:
        return ""
    return board_text(value) if is_collection(value) else cell_text(value)
