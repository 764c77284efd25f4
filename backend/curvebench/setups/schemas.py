from pydantic import Field

from curvebench.api.schemas import ResponseBody
from curvebench.processors.schemas import NamedProcessor


class Setup(ResponseBody):
    """A processor and a toolchain, with counts of the results that their series show."""

    processor: NamedProcessor
    toolchain: str
    measured: int = Field(description="Neither simulated nor imported, of any status.")
    ranked: int = Field(description="Of those, the ones that are ok, in core cycles and quiet.")
    simulated: int
    imported: int
