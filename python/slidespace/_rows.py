"""The results that have a row for each board, search, answer or convention."""

from __future__ import annotations

import json
from collections import Counter

from . import _notebook
from ._native import Board
from ._results import Field, Json, Pickled, Row, Rows, Single


def boards_of(texts: list[str]) -> list[Board]:
    return [Board(text) for text in texts]


class Solution(Single, Row):
    """What was found for one board."""

    _SHOWN = ("board", "solvable", "distance", "moves", "optimal", "lower_bound", "error")

    board: Field[Board] = Field("The start.", Board)
    goal: Field[str] = Field("The goal.")
    solvable: Field[bool] = Field("Whether any moves lead to the goal.")
    distance: Field[int | None] = Field("The least cost, if there is one and it is proved.")
    moves: Field[str | None] = Field("The solution, in the notation that was asked for.")
    optimal: Field[bool | None] = Field("Whether it is proved to cost the least.")
    best_moves: Field[list[str] | None] = Field("Every move that starts an optimal solution.")
    solutions: Field[int | None] = Field("How many optimal solutions there are.")
    length: Field[int | None] = Field("The single slides of the solution.")
    cost: Field[int | None] = Field("What they cost.")
    lower_bound: Field[int | None] = Field("If it is not proved: no solution costs less.")
    reason: Field[str | None] = Field("Why the board is unsolvable.")
    all_solutions: Field[list[str] | None] = Field("With all=True, every optimal solution.")
    boards: Field[list[Board] | None] = Field("With boards=True, each board on the way.", boards_of)
    expanded: Field[int | None] = Field("In a sample with search=, the nodes that it expanded.")
    generated: Field[int | None] = Field("And those that it generated.")
    queued: Field[int | None] = Field("And those that it queued.")
    line: Field[int | None] = Field("For a bad row of a file, its line.")
    error: Field[str | None] = Field("What is wrong with that row.")

    def _repr_svg_(self) -> str | None:
        return self.pictures().get("solution")


class Solutions(Rows[Solution]):
    """A `Solution` for each board, in order."""

    _ROW = Solution


class Run(Single, Row):
    """One search from one board. With trace=True, a notebook draws its tree."""

    _SHOWN = ("label", "outcome", "length", "gap", "expanded", "generated")

    board: Field[Board] = Field("The start.", Board)
    goal: Field[str] = Field("The goal.")
    search: Field[str] = Field("The search, with all its conventions.")
    label: Field[str] = Field("Its short name.")
    outcome: Field[str] = Field("solved, unsolvable, exhausted, stuck or gave-up.")
    moves: Field[str | None] = Field("Its solution.")
    length: Field[int | None] = Field("The single slides of that.")
    cost: Field[int | None] = Field("What they cost.")
    distance: Field[int | None] = Field("The least cost, if it is known.")
    gap: Field[int | None] = Field("The cost less the distance.")
    ratio: Field[float | None] = Field("The cost over the distance.")
    expanded: Field[int] = Field("Nodes whose children were made.")
    generated: Field[int] = Field("Children made, duplicates included.")
    queued: Field[int] = Field("Children put on the frontier.")
    visited: Field[int] = Field("Nodes that were taken and looked at.")
    reexpanded: Field[int | None] = Field("Expansions of a state that was expanded before.")
    peak_frontier: Field[int] = Field("The most nodes that waited at one time.")
    max_depth: Field[int] = Field("The depth of the deepest node.")
    trace: Field[list[Json] | None] = Field("With trace=True, its first steps.")
    boards: Field[list[Board] | None] = Field("With boards=True, each board on the way.", boards_of)

    def _repr_svg_(self) -> str | None:
        return next(iter(self.pictures().values()), None)


class Runs(Rows[Run]):
    """A `Run` for each search, in order."""

    _ROW = Run

    def _repr_html_(self) -> str:
        trees = (image for _, image in self._response.pictures())
        return super()._repr_html_() + _notebook.drawings(trees)


class Convention(Row):
    """A way to run a search that gives the user's counts, or comes near."""

    _SHOWN = ("search", "matches", "preset", "counting", "faults")

    search: Field[str] = Field("The search, with all its conventions.")
    matches: Field[bool] = Field("Whether it gives the counts.")
    preset: Field[str | None] = Field("The published code that does the same.")
    counting: Field[list[str]] = Field("How the user's way of counting differs from ours.")
    faults: Field[list[str]] = Field("Its mistakes. A correct program has none.")
    expanded: Field[int] = Field("The nodes that it expands.")
    generated: Field[int] = Field("Those that it generates.")
    queued: Field[int] = Field("Those that it queues.")
    may_be_chance: Field[bool] = Field("Whether so few counts could fit by chance.")
    telling_boards: Field[list[Board]] = Field("Boards whose counts would tell more.", boards_of)


class Conventions(Rows[Convention]):
    """The conventions that give some node counts, likeliest first, or else the nearest."""

    _ROW = Convention

    def _repr_html_(self) -> str:
        return _notebook.text(str(self))


class Grade(Row):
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

    board: Field[Board | None] = Field("The start, unless the row is bad.", Board)
    verdict: Field[str | None] = Field("Such as optimal, suboptimal, illegal or wrong.")
    distance: Field[int | None] = Field("The least cost.")
    gap: Field[int | None] = Field("What the answer costs beyond that.")
    first_wasted_move: Field[int | None] = Field("The first move that is not a best one, from 1.")
    first_illegal_move: Field[int | None] = Field("The first move that cannot be made, from 1.")
    reason: Field[str | None] = Field("What is wrong with the answer.")
    counts_match: Field[bool | None] = Field("Whether its node counts are as they should be.")
    line: Field[int] = Field("Its line in a table, or its number in a list, from 1.")
    error: Field[str | None] = Field("Why it could not be judged.")


class Student(Row):
    """The diagnosis of one program."""

    _SHOWN = ("student", "student_verdict", "answers", "optimal", "faults")

    student: Field[str | None] = Field("The name, if the table has a column for it.")
    student_verdict: Field[str] = Field("Such as correct, other-convention, faulty or incomplete.")
    answers: Field[int] = Field("How many answers it gave.")
    optimal: Field[int] = Field("How many of those are optimal.")
    faults: Field[list[str]] = Field("Its mistakes.")
    convention: Field[str | None] = Field("The search that gives its counts.")
    diagnosis: Field[str] = Field("All that, in sentences.")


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


class Preset(Row):
    """The conventions of some published code, which `search` takes by name."""

    _SHOWN = ("name", "search")

    name: Field[str] = Field("What to give as a search.")
    search: Field[str] = Field("The search that it stands for.")
    quirks: Field[str] = Field("How that code counts.")
    source: Field[str] = Field("Where it is from.")


class Presets(Rows[Preset]):
    """Every `Preset`."""

    _ROW = Preset
