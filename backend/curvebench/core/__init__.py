"""What curvebench knows before any run: its catalogue, curves, papers, processors and settings."""
