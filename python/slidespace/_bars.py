"""Progress bars, which leave nothing behind. A `share` of `None` is a search with no end in sight."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm

SHARE_FORMAT = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"
SEARCH_FORMAT = "{desc}{postfix} [{elapsed}]"
# Each update of a notebook is a message to its page.
NOTEBOOK_SECONDS = 0.2


def is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class TerminalBar:
    def __init__(self) -> None:
        self._bar: tqdm[Any] | None = None
        self._activity = ""

    def show(self, activity: str, share: float | None, detail: str) -> None:
        if self._bar is None or activity != self._activity:
            from tqdm import tqdm

            self.close()
            self._activity = activity
            self._bar = tqdm(
                desc=activity,
                total=None if share is None else 1.0,
                initial=share or 0.0,
                bar_format=SEARCH_FORMAT if share is None else SHARE_FORMAT,
                leave=False,
                miniters=0,
            )
        self._bar.set_postfix_str(detail, refresh=False)
        self._bar.update(min(share or 0.0, 1.0) - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class NotebookBar:
    """One output that is replaced in place. That of tqdm would need ipywidgets."""

    def __init__(self) -> None:
        self._output = sys.modules["IPython.display"].display(
            {"text/plain": ""}, raw=True, display_id=True
        )
        self._last_shown = 0.0

    def show(self, activity: str, share: float | None, detail: str) -> None:
        if time.monotonic() - self._last_shown < NOTEBOOK_SECONDS:
            return
        self._last_shown = time.monotonic()
        words = f"{activity}: {detail}" if share is None else f"{activity} {share:.0%}"
        value = "" if share is None else f' value="{share:.3f}"'
        forms = {"text/plain": words, "text/html": f"<progress{value}></progress> {words}"}
        self._output.update(forms, raw=True)

    def close(self) -> None:
        self._output.update({"text/plain": "", "text/html": ""}, raw=True)
