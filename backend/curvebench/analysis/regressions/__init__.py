"""Sets one run against another, for `compare` and `rerun`. docs/regressions.md has the rules."""
