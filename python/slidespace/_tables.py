"""The jobs about a whole table of distances."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._reports import Built, Census, Exported, Verified
from ._running import run

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import BuildOptions, ExportOptions, Options, StatsOptions
    from ._types import PathLike


def stats(**options: Unpack[StatsOptions]) -> Census:
    """Counts the states at each distance, and finds the hardest.

    >>> stats(size="2x4").radius
    36
    """
    return Census(run("stats", options))


def build(output: PathLike | None = None, **options: Unpack[BuildOptions]) -> Built:
    """Writes a distance database, or for 15 to 25 cells pattern databases.

    Without `output` they go into the cache, where `solve` finds them.
    """
    return Built(run("build", {**options, "output": output}))


def verify(file: PathLike, **options: Unpack[Options]) -> Verified:
    """Checks a database, every distance in it included, or a shard. It raises DamagedFileError."""
    return Verified(run("verify", {**options, "file": file}))


def export(
    output: PathLike | None = None, array: str | None = None, **options: Unpack[ExportOptions]
) -> Exported:
    """Writes every state in index order, as a .csv or a .npy file.

    `array` is what the latter holds: "distances", "boards" or "best_moves". With `edges=`
    in place of `output`, it writes every move, as a graph that `graph=` reads with `directed=True`.
    """
    return Exported(run("export", {**options, "output": output, "array": array}))
