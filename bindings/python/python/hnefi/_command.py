"""The `hnefi` command."""

import signal
import sys
from pathlib import Path

from hnefi import _native


def main() -> int:
    """Runs the program, and returns its exit status."""
    # Python's handler only sets a flag, at which the program would never look.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(Path(sys.argv[0]).absolute(), sys.argv[1:])
