"""Shows a running job's progress and warnings."""

from __future__ import annotations

import os
import sys
import time
import warnings
from types import FrameType
from typing import TYPE_CHECKING, Any

from ._arguments import plain
from ._bars import NotebookBar, TerminalBar, is_in_notebook
from ._errors import InputError, SlidespaceWarning

if TYPE_CHECKING:
    from typing import Self


MAX_THREADS = 1024
# A long file's warnings are cut here.
MAX_WARNINGS = 50
# A job that is over in so many seconds never shows a bar.
BAR_DELAY = 0.3


class Watcher:
    """The native module calls it on the thread that began the job. Leaving it ends the bar."""

    def __init__(self, options: dict[str, Any] | None = None) -> None:
        """Takes `threads` and `progress` out of `options`."""
        options = {} if options is None else options
        threads = plain(options.pop("threads", None))
        if threads is not None and not (isinstance(threads, int) and 1 <= threads <= MAX_THREADS):
            raise InputError(f"threads= takes 1 to {MAX_THREADS}, not {threads!r}")
        self.threads = threads or 0
        self._progress: bool | None = options.pop("progress", None)
        self._began = time.monotonic()
        self._warnings = 0
        self._bar: NotebookBar | TerminalBar | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close_bar()

    def warn(self, message: str) -> None:
        self._warnings += 1
        if self._warnings > MAX_WARNINGS:
            message = "further warnings of this job are left out"
        if self._warnings <= MAX_WARNINGS + 1:
            self._close_bar()
            warnings.warn(message, SlidespaceWarning, stacklevel=_levels_to_caller())

    def show(self, activity: str, share: float | None, detail: str) -> None:
        """`share` is `None` for a search whose end cannot be foreseen."""
        if time.monotonic() - self._began < BAR_DELAY or not self._is_watched():
            return
        if self._bar is None:
            self._bar = NotebookBar() if is_in_notebook() else TerminalBar()
        self._bar.show(activity, share, detail)

    def _is_watched(self) -> bool:
        if self._progress is not None:
            return self._progress
        return is_in_notebook() or (sys.stderr is not None and sys.stderr.isatty())

    def _close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def _levels_to_caller() -> int:
    """The `stacklevel` at which this function's caller blames the first frame outside the package."""
    folder = os.path.dirname(__file__)
    frame: FrameType | None = sys._getframe()
    levels = 0
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == folder:
        frame = frame.f_back
        levels += 1
    return levels
