"""What all results share: fields that are the tool's JSON, and the tool's other forms."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, overload

from . import _notebook
from ._errors import InputError
from ._native import Board, Response

if TYPE_CHECKING:
    from typing import Self

    import pandas

Json = dict[str, Any]
Value = TypeVar("Value")

# What fields are converted to. Each kind of `Record` adds itself.
CLASSES: dict[str, Callable[[Any], object]] = {"Board": Board}

_SHORT = reprlib.Repr()
_SHORT.maxstring = 80


class Field(Generic[Value]):
    """An attribute that is the JSON field of its name, or `None` where that is left out."""

    def __init__(self, meaning: str, class_name: str | None = None) -> None:
        """The value, or each item of a list, is converted to the class of that name."""
        self.__doc__ = meaning
        self._class_name = class_name

    def __set_name__(self, _owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: Record, owner: type) -> Value: ...
    def __get__(self, record: Record | None, owner: type) -> Any:
        if record is None:
            return self
        value = record._fields().get(self._name)
        if value is None or self._class_name is None:
            return value
        convert = CLASSES[self._class_name]
        if record._is_of_other_puzzle():
            convert = str if convert is Board else partial(_of_other_puzzle, convert)
        return list(map(convert, value)) if isinstance(value, list) else convert(value)

    def __set__(self, _record: Record, _value: Value) -> None:
        raise AttributeError(f"{self._name} cannot be changed")


def _of_other_puzzle(kind: Callable[[Any], Any], fields: Json) -> object:
    record = kind(fields)
    record._is_part_of_other_puzzle = True
    return record


class Record:
    """One object of the tool's JSON. Any field is an attribute, and is `record["name"]` too."""

    # The fields that its `repr` and a notebook's table have.
    _SHOWN: ClassVar[tuple[str, ...]] = ()
    _is_part_of_other_puzzle = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        CLASSES.setdefault(cls.__name__, cls)

    def __init__(self, fields: Json) -> None:
        self._json = fields

    def _fields(self) -> Json:
        return self._json

    def _is_of_other_puzzle(self) -> bool:
        """Whether its states stay text. A column of the user's own may be called `puzzle` too."""
        kind = str(self._fields().get("puzzle")).partition(":")[0]
        return self._is_part_of_other_puzzle or kind in ("variant", "pancake", "graph")

    def to_dict(self) -> Json:
        """Its fields, as the tool's JSON has them."""
        copy: Json = json.loads(json.dumps(self._fields()))
        return copy

    def __getitem__(self, name: str) -> Any:
        return self._fields()[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._fields())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._fields() == other._fields()

    def __repr__(self) -> str:
        fields = self._fields()
        shown = [name for name in self._SHOWN if fields.get(name) is not None]
        parts = [f"{name}={_SHORT.repr(fields[name])}" for name in shown]
        return f"{type(self).__name__}({', '.join(parts)})"

    # A type checker knows only the declared fields, and so catches a misspelt one.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            # A user's own column keeps the letter case of its header.
            for field, value in () if name.startswith("_") else self._fields().items():
                if field.lower() == name.lower():
                    return value
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")


class Row(Record, Mapping[str, Any]):
    """One of many records of a kind. It is a mapping, so that a list of them makes a DataFrame."""

    def __len__(self) -> int:
        return len(self._fields())


class Pickled(NamedTuple):
    """What a pickle keeps of a response."""

    renders: dict[str, str]
    html: str | None = None
    students_json: str = ""

    def render(self, format: str) -> str:
        if format not in self.renders:
            raise InputError(f"a result that was pickled cannot be rendered as {format}")
        return self.renders[format]

    def students(self) -> str:
        return self.students_json

    def page(self) -> str | None:
        return self.html

    def pictures(self) -> list[tuple[str, str]]:
        return []

    def row(self, _place: int) -> None:
        return None


class Result:
    """What a job gives. `str` makes the tool's text of it."""

    def __init__(self, response: Response | Pickled) -> None:
        self._response = response

    def render(self, format: str = "text") -> str:
        """What the tool prints as "text", "json", "csv", "markdown" or "latex"."""
        return self._response.render(format)

    def page(self) -> str | None:
        """The self-contained HTML report of a comparison, a census, an audit or grades."""
        return self._response.page()

    def pictures(self) -> dict[str, str]:
        """Its plots, or its solution or tree, as SVG by name. A row has its own."""
        return dict(self._response.pictures())

    def to_pandas(self) -> pandas.DataFrame:
        """A DataFrame of it, with inner fields as columns such as `expanded_mean`."""
        return frame_of(self._records())

    def _records(self) -> list[Json]:
        return [json.loads(line) for line in self.render("json").split("\n") if line]

    def _pickled(self) -> Pickled:
        return Pickled({"json": self.render("json"), "text": str(self)}, self.page())

    def __reduce__(self) -> tuple[type, tuple[Pickled]]:
        response = self._response
        return type(self), (response if isinstance(response, Pickled) else self._pickled(),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _copies: object) -> Self:
        return self

    def __str__(self) -> str:
        response = self._response
        if isinstance(response, Pickled) and "text" not in response.renders:
            return repr(self)
        return self.render().rstrip("\n")


def frame_of(records: list[Json]) -> pandas.DataFrame:
    try:
        import pandas
    except ImportError as cause:
        raise ImportError("to_pandas needs pandas: pip install pandas") from cause
    return pandas.json_normalize(records, sep="_")


class Single(Result, Record):
    """A result that is one object."""

    def __init__(self, response: Response | Pickled, fields: Json | None = None) -> None:
        self._response = response
        self._json = fields or {}

    def _fields(self) -> Json:
        if not self._json:
            self._json = json.loads(self._response.render("json"))
        return self._json

    def _repr_html_(self) -> str:
        page = self.page()
        if page is not None:
            return _notebook.framed(page)
        return _notebook.drawings(self.pictures().values()) or _notebook.text(str(self))


EachRow = TypeVar("EachRow", bound=Row)


class Rows(Result, Sequence[EachRow]):
    """A result that has an object for each row, and is a sequence of them."""

    _ROW: type[EachRow]
    _json: list[Json] | None = None

    def _records(self) -> list[Json]:
        if self._json is None:
            self._json = super()._records()
        return self._json

    def to_dict(self) -> list[Json]:
        """An object for each line of the tool's JSON."""
        return Result._records(self)

    def __len__(self) -> int:
        return len(self._records())

    @overload
    def __getitem__(self, place: int) -> EachRow: ...
    @overload
    def __getitem__(self, place: slice) -> list[EachRow]: ...
    def __getitem__(self, place: int | slice) -> EachRow | list[EachRow]:
        places = range(len(self))[place]
        return self._row(places) if isinstance(places, int) else list(map(self._row, places))

    def _row(self, place: int) -> EachRow:
        fields = self._records()[place]
        if not issubclass(self._ROW, Single):
            return self._ROW(fields)
        response = self._response.row(place) or Pickled({"json": json.dumps(fields) + "\n"})
        return self._ROW(response, fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._records() == other._records()

    def __repr__(self) -> str:
        shown = [f"    {row!r},\n" for row in self[: _notebook.MAX_ROWS]]
        rest = len(self) - len(shown)
        more = f"    ... {rest:,} more\n" if rest else ""
        return f"{type(self).__name__}([\n{''.join(shown)}{more}])"

    def _repr_html_(self) -> str:
        return _notebook.table(self._ROW._SHOWN, self._records())
