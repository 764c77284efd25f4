"""Prints the OpenAPI document. It needs no database."""

import json

from curvebench.server.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app(None).openapi(), indent=2))
