"""The whole state space of a sliding-tile puzzle.

>>> import slidespace as ss
>>> ss.solve("867254301").distance
31
>>> ss.compare(["astar", "greedy"], size="2x3")[0].optimal
360

Each of the tool's commands is a function, and each of its flags a keyword argument. These are
common to the functions that they bear on:

    size        Rows and columns, as "3x4" or (3, 4). It is the board's or the goal's, else 3x3.
    goal        "ordered", "blank-first", "spiral", "in-order", or any board, with "?" for any tile.
    goal_file   A file that holds the goal.
    cost        "unit", "tile", "multi-tile", or prices such as {1: 5, 2: 3} or {"L": 2, "R": 2}.
    notation    What a move names: "blank", "tile" or "number".
    encoding    That of the files that are read, such as "windows-1252".
    threads     How many to use. It is one for each core.
    max_memory  What the job may take, as "4GB" or in bytes. It is what is free.
    timing      Whether to add running times.
    progress    Whether a long job shows a bar. It does in a terminal and in a notebook.
"""

from . import _options
from ._arrays import TrainingSet, best_moves, distances, estimates, from_index, index, training_set
from ._callables import Batched, batched
from ._errors import (
    DamagedFileError,
    FileError,
    InputError,
    LimitError,
    MissingFileError,
    SlidespaceError,
    SlidespaceWarning,
)
from ._judging import audit, compare, grade, identify, merge
from ._native import VERSION as __version__
from ._native import Board
from ._reports import Audit, Built, Census, Comparison, Exported, Measure, SearchSummary, Verified
from ._rows import (
    CheckedLog,
    Convention,
    Conventions,
    Grade,
    Grades,
    Preset,
    Presets,
    Run,
    Runs,
    Solution,
    Solutions,
    Student,
)
from ._solving import presets, sample, search, solve, solve_many
from ._space import Space
from ._tables import build, export, stats, verify

__all__ = [
    "Audit",
    "Batched",
    "Board",
    "Built",
    "Census",
    "CheckedLog",
    "Comparison",
    "Convention",
    "Conventions",
    "DamagedFileError",
    "Exported",
    "FileError",
    "Grade",
    "Grades",
    "InputError",
    "LimitError",
    "Measure",
    "MissingFileError",
    "Preset",
    "Presets",
    "Run",
    "Runs",
    "SearchSummary",
    "SlidespaceError",
    "SlidespaceWarning",
    "Solution",
    "Solutions",
    "Space",
    "Student",
    "TrainingSet",
    "Verified",
    "__version__",
    "audit",
    "batched",
    "best_moves",
    "build",
    "compare",
    "distances",
    "estimates",
    "export",
    "from_index",
    "grade",
    "identify",
    "index",
    "merge",
    "presets",
    "sample",
    "search",
    "solve",
    "solve_many",
    "stats",
    "training_set",
    "verify",
]

for _name, _lines in _options.HELP.items():
    _opening = (globals()[_name].__doc__ or "").rstrip()
    globals()[_name].__doc__ = f"{_opening}\n\n    Beside those of `help(slidespace)`:\n{_lines}"
