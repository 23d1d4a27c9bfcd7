import os

import numpy as np
import pytest


@pytest.fixture
def rng():
    """The same random maps on every run, unless GRIDWRIGHT_SEED asks for others."""
    return np.random.default_rng(int(os.environ.get("GRIDWRIGHT_SEED", "1")))
