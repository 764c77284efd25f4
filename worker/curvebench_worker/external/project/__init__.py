"""A project: a folder whose curvebench.toml names its own build and its functions."""
