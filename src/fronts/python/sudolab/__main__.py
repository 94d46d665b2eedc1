"""The ``sudolab`` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command line on this process's arguments, and exits."""
    # The command deals with Ctrl-C itself, and Python's handler would add a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command_line(["sudolab", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
