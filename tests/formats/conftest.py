import pytest

from gridwright import read_map


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and read the map back."""

    def save_and_read(content, name="map", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_map(path, **options)

    return save_and_read
