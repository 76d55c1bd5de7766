"""The `lolo` command, and `python -m lolo`."""

import sys


def main() -> int:
    """While nothing needs tidying up, Ctrl-C is left to the system, which prints no traceback."""
    try:
        import signal

        usual = signal.getsignal(signal.SIGINT)
        quiet = signal.SIG_DFL if usual is signal.default_int_handler else usual
        signal.signal(signal.SIGINT, quiet)
        from lolo.cli.main import main as run_command

        try:
            signal.signal(signal.SIGINT, usual)
            return run_command()
        finally:
            signal.signal(signal.SIGINT, quiet)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
