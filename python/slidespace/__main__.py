"""The `slidespace` command."""

import signal
import sys
from pathlib import Path

from . import _native


def main() -> int:
    """Runs the tool on the process's arguments, and gives its exit code."""
    # Python would hear Ctrl-C only once the tool was done.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Slurm's scripts must call the command, and not the interpreter.
    script = Path(sys.argv[0])
    if script.name == "__main__.py":
        import sysconfig

        script = Path(sysconfig.get_path("scripts"), "slidespace")
    return _native.command_line(["slidespace", *sys.argv[1:]], script)


if __name__ == "__main__":
    sys.exit(main())
