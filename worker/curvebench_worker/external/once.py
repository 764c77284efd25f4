"""Builds each thing once in a run, whichever thread asks first."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from curvebench_worker.failure import KernelError

Made = TypeVar("Made")


class Once(Generic[Made]):
    def __init__(self) -> None:
        self._known: dict[Hashable, Made | KernelError] = {}
        self._locks: dict[Hashable, threading.RLock] = {}

    def get(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """A failure is kept too."""
        with self._locks.setdefault(key, threading.RLock()):
            if key not in self._known:
                try:
                    self._known[key] = make()
                except KernelError as error:
                    self._known[key] = error
        if isinstance(found := self._known[key], KernelError):
            raise found
        return found

    def meanwhile(self, key: Hashable, error: KernelError) -> None:
        """The answer for a `make` that comes to ask for its own key."""
        self._known[key] = error
