"""The walk of kernels/method/field_sequence.h over its operands b, b^2, b^3 and so on."""

OPERANDS, CHAIN = 256, 16


def places(steps: int) -> list[int]:
    """For each operation, the index of its first operand. It may read the next two as well."""
    return [operation % OPERANDS for operation in range(CHAIN * steps)]
