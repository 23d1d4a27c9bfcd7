import os
import signal

import numpy as np
import pytest

# A background job starts with Ctrl-C ignored and hands that on, but some tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def rng():
    """The same random maps on every run, unless GRIDWRIGHT_SEED asks for others."""
    return np.random.default_rng(int(os.environ.get("GRIDWRIGHT_SEED", "1")))
