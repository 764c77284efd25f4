"""The parts of a benchmark's id."""

from functools import lru_cache
from typing import NamedTuple

EXTERNAL_PREFIX = "ext-"
IMPORT_PREFIX = f"{EXTERNAL_PREFIX}import-"


class IdParts(NamedTuple):
    curve: str
    """A curve, or a field."""
    operation: str
    variant: str

    @property
    def is_external(self) -> bool:
        return self.variant.startswith(EXTERNAL_PREFIX)

    @property
    def project(self) -> str | None:
        """The name under which a registered project would have this id."""
        name = self.variant.removeprefix(EXTERNAL_PREFIX).partition("+")[0]
        return name if self.is_external else None

    @property
    def is_imported(self) -> bool:
        return self.variant.startswith(IMPORT_PREFIX)


@lru_cache(maxsize=4096)
def parts_of(id_: str) -> IdParts:
    """A part that is absent is empty, so that validation can name the fault."""
    curve, _, rest = id_.partition(".")
    operation, _, variant = rest.partition(".")
    return IdParts(curve, operation, variant)
