from pydantic import Field

from curvebench.record.fields import Count, Many, Name, PositiveCount, RecordModel

INSTRUCTIONS, CODE_BYTES, STACK_BYTES = SIZES = ("instructions", "code-bytes", "stack-bytes")
"""The metrics that every traced result has. The first is per operation, as cycles are."""


class Mix(RecordModel):
    """Instructions of each sort. One may be of several."""

    multiplies: Count
    vector: Count
    loads: Count
    stores: Count
    branches: Count = Field(description="Jumps, calls and returns.")


class FunctionShare(RecordModel):
    name: Name
    instructions: Count = Field(description="Its own, and those of what was inlined into it.")


class Profile(RecordModel):
    """What one call runs, on one fixed input."""

    operations: PositiveCount = Field(description="In the call: a batch's, or a chain's.")
    instructions: Count
    exact: bool = Field(description="False if threads or randomness make the count vary.")
    code_bytes: Count = Field(description="Of the instructions that it ran, each counted once.")
    stack_bytes: Count = Field(description="The deepest that the calling thread wrote.")
    mix: Mix
    functions: Many[FunctionShare] = Field(description="The largest first.")
