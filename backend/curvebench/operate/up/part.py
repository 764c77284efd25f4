"""A part of the service, which is started again when it dies."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Self

from curvebench.errors import CurvebenchError
from curvebench.operate.up.child import Child

log = logging.getLogger(__name__)

_PAUSES = (0.5, 1, 2, 4, 8)
# A part that has lived this long starts with a clean slate.
_STEADY_SECONDS = 300


class Part:
    """It gets one restart for each of `pauses`. After the last, an essential part's death ends the
    service, and any other part stays down."""

    def __init__(
        self,
        start: Callable[[], AbstractContextManager[Child]],
        *,
        essential: bool = True,
        pauses: Sequence[float] = _PAUSES,
    ) -> None:
        self._start, self._essential, self._pauses = start, essential, pauses
        self._held = ExitStack()
        self._restarts = 0
        self._restart_at: float | None = None
        self.child: Child | None = None

    def __enter__(self) -> Self:
        self._launch()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def tend(self) -> None:
        if self.child and not self.child.running:
            if time.monotonic() - self._started_at > _STEADY_SECONDS:
                self._restarts = 0
            self._after_death(self.child.last_words())
        elif self._restart_at is not None and time.monotonic() >= self._restart_at:
            try:
                self._launch()
            except CurvebenchError as error:
                self._after_death(str(error))

    def _launch(self) -> None:
        self.child = self._held.enter_context(self._start())
        self._started_at, self._restart_at = time.monotonic(), None

    def _after_death(self, last_words: str) -> None:
        self._held.close()
        self.child = self._restart_at = None
        if self._restarts < len(self._pauses):
            pause = self._pauses[self._restarts]
            self._restarts += 1
            self._restart_at = time.monotonic() + pause
            log.warning("%s\nIt starts again in %g s.", last_words, pause)
            return
        verdict = f"{last_words}\nIt has died after each of {self._restarts} restarts."
        if self._essential:
            raise CurvebenchError(verdict)
        log.error("%s It stays down until `curvebench up` is started again.", verdict)
