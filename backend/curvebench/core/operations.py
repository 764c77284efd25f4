"""What curvebench knows of an operation, the second part of an id."""

SCALARMULT = "scalarmult"


def ranks_across_curves(operation: str) -> bool:
    """Any other means something else on each: an `add` is a field's here and a curve's there."""
    return operation == SCALARMULT
