"""What a call raises and warns of. An exception from a user's own function passes unchanged."""

import errno
import os


class SlidespaceError(ValueError):
    """The base of all the errors of this package."""

    __module__ = "slidespace"


class InputError(SlidespaceError):
    """A board, goal, search or other argument is malformed or does not fit the job."""

    __module__ = "slidespace"


class LimitError(SlidespaceError):
    """A limit on size, time, nodes, memory or disk stopped the work or refused it."""

    __module__ = "slidespace"


class FileError(SlidespaceError, OSError):
    """A file could not be read or written. It has `errno`, `strerror` and `filename`."""

    __module__ = "slidespace"

    def __init__(
        self, message: str, name: str = "EIO", number: int | None = None, path: str | None = None
    ) -> None:
        super().__init__(message)
        self.errno = number or getattr(errno, name)
        self.strerror = os.strerror(self.errno or 0)
        self.filename = path

    def __str__(self) -> str:
        return str(self.args[0])

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.args[0], "EIO", self.errno, self.filename)


class MissingFileError(FileError, FileNotFoundError):
    """A file or its folder is not there."""

    __module__ = "slidespace"


class DamagedFileError(FileError):
    """A database or shard is damaged, foreign or from a newer release."""

    __module__ = "slidespace"


class SlidespaceWarning(UserWarning):
    """Something was skipped, mended or done without, and the job went on."""

    __module__ = "slidespace"
