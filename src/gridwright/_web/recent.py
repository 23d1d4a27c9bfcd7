"""A dictionary that forgets."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Recent(Generic[_Key, _Value]):
    """The `most` values that were last used, for any thread."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._values: OrderedDict[_Key, _Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: _Key) -> _Value | None:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def get_or_add(self, key: _Key, make: Callable[[], _Value]) -> _Value:
        with self._lock:
            self._values[key] = value = self._values.pop(key) if key in self._values else make()
            if len(self._values) > self._most:
                self._values.popitem(last=False)
            return value
