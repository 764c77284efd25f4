"""The API. Each feature has its routes, its rules and its SQL in one folder."""
