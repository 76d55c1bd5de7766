"""`python -m lolo` is the `lolo` command."""

import sys

from lolo.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
