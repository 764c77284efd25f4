"""Prints the OpenAPI document. It needs no database."""

from curvebench.server.app import create_app
from curvebench.terminal.output import say_json

if __name__ == "__main__":
    say_json(create_app(None).openapi())
