"""The results that have a row for each board, search, answer or convention."""

from __future__ import annotations

import json
from collections import Counter

from . import _fields, _notebook
from ._results import Pickled, Row, Rows, Single


class Solution(Single, Row, _fields.SolutionFields):
    """What was found for one board."""

    _SHOWN = ("board", "solvable", "distance", "moves", "optimal", "lower_bound", "error")

    def _repr_svg_(self) -> str | None:
        return self.pictures().get("solution")


class Solutions(Rows[Solution]):
    """A `Solution` for each board, in order."""

    _ROW = Solution


class Run(Single, Row, _fields.RunFields):
    """One search from one board. With trace=True, a notebook draws its tree."""

    _SHOWN = ("label", "outcome", "length", "gap", "expanded", "generated")

    def _repr_svg_(self) -> str | None:
        return next(iter(self.pictures().values()), None)


class Runs(Rows[Run]):
    """A `Run` for each search, in order."""

    _ROW = Run

    def _repr_html_(self) -> str:
        trees = (image for _, image in self._response.pictures())
        return super()._repr_html_() + _notebook.drawings(trees)


class Convention(Row, _fields.ConventionFields):
    """A way to run a search that gives the user's counts, or comes near."""

    _SHOWN = ("search", "matches", "preset", "counting", "faults")


class Conventions(Rows[Convention]):
    """The conventions that give some node counts, likeliest first, or else the nearest."""

    _ROW = Convention

    def _repr_html_(self) -> str:
        return _notebook.text(str(self))


class CheckedLog(Single, Row, _fields.LogFields):
    """A program's log, held against a search."""

    _SHOWN = ("board", "steps", "first_wrong_step", "taken", "expected", "faults")


class Grade(Row, _fields.GradeFields, _fields.CountCheckFields):
    """The judgement of one answer. The user's own columns are fields too."""

    _SHOWN = (
        "student",
        "board",
        "verdict",
        "student_verdict",
        "distance",
        "gap",
        "reason",
        "error",
    )


class Student(Row, _fields.StudentFields):
    """The diagnosis of one program."""

    _SHOWN = ("student", "student_verdict", "answers", "optimal", "faults")


class Grades(Rows[Grade]):
    """A `Grade` for each answer, or with by_student=True a row for each student."""

    _ROW = Grade

    @property
    def students(self) -> list[Student]:
        """The diagnosis of each student's program, or of the one solver."""
        return [Student(json.loads(line)) for line in self._response.students().split("\n") if line]

    @property
    def verdicts(self) -> Counter[str]:
        """How many rows have each verdict. An answer that could not be judged counts as "error"."""
        field = "verdict" if any("line" in row for row in self._records()) else "student_verdict"
        return Counter(row.get(field, "error") for row in self._records())

    def _pickled(self) -> Pickled:
        return super()._pickled()._replace(students_json=self._response.students())

    def _repr_html_(self) -> str:
        page = self.page()
        return super()._repr_html_() if page is None else _notebook.framed(page)


class Preset(Row, _fields.PresetFields):
    """The conventions of some published code, which `search` takes by name."""

    _SHOWN = ("name", "search")


class Presets(Rows[Preset]):
    """Every `Preset`."""

    _ROW = Preset
