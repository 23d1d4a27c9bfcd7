"""Speed and memory, side by side with peers. They need Linux and g++; run `make bench`."""

import sys
from pathlib import Path

# The maps and the general solvers' models are those of the tests.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
