"""The scale benchmark. docs/scale.md describes it."""
