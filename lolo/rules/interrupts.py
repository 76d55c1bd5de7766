"""Lets Ctrl-C stop a compiled loop. This module is never compiled itself.

Compiled code neither looks for signals nor lets another thread run. The interpreter does both on entering
any plain Python function, so a loop that can run long calls this one now and then.
"""


def allow_interrupt() -> None:
    """Raises KeyboardInterrupt if Ctrl-C has been pressed."""
