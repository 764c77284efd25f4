"""Running a service: `up`, backup and restore, and what else opens its database directly."""
