"""Results without their samples, and the one that each series shows."""
