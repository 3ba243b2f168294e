"""The `inducta` command."""

import signal
import sys

from ._native import command


def main() -> int:
    """Run the command on this process's arguments, and give its exit status."""
    # Python's own handler would only note Ctrl-C, for when the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
