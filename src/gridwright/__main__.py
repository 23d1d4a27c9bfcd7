"""`python -m gridwright`."""

import sys

from gridwright._cli import main

if __name__ == "__main__":
    sys.exit(main())
