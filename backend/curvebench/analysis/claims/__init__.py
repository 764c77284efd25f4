"""What the papers claim, and whether it holds. docs/claims.md gives the rule."""
