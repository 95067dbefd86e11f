"""What a call raises and warns of. An exception from a user's own function passes unchanged."""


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
    """A file could not be read or written."""

    __module__ = "slidespace"


class MissingFileError(FileError, FileNotFoundError):
    """A file or its folder is not there."""

    __module__ = "slidespace"


class DamagedFileError(FileError):
    """A database or shard is damaged, foreign or from a newer release."""

    __module__ = "slidespace"


class SlidespaceWarning(UserWarning):
    """Something was skipped, mended or done without, and the job went on."""

    __module__ = "slidespace"
