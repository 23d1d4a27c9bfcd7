"""The optional dependencies, and what to say when one is missing."""

from importlib import import_module

from gridwright._errors import GridError

_MODULES = {
    "geo": ("rasterio",),
    "dask": ("dask.array", "zarr"),
    "explore": ("starlette", "uvicorn"),
}


class MissingExtraError(GridError, ImportError):
    """An optional dependency is not installed."""


def require_extra(extra: str, purpose: str) -> None:
    """Make sure that the modules of `extra` import, or say how to install them."""
    for module in _MODULES[extra]:
        try:
            import_module(module)
        except ImportError as error:
            raise MissingExtraError(
                f"{purpose} needs the '{extra}' extra ({error}). "
                f'In the gridwright folder, run: python -m pip install ".[{extra}]"'
            ) from error
