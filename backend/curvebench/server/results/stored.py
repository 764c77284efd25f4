"""Builds a model from a document that was checked in full before it was stored."""

from typing import Any

from pydantic import BaseModel
from pydantic_core import SchemaValidator


def reader_of(model: type[BaseModel]) -> SchemaValidator:
    """It checks types and fills in defaults, and leaves out the validators written in Python.

    They are half of the cost. Only a model whose validators change no stored value can be read so.
    """
    return SchemaValidator(_without_functions(model.__pydantic_core_schema__))


def _without_functions(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_without_functions(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") in ("function-before", "function-after"):
        name = {"ref": schema["ref"]} if "ref" in schema else {}
        return _without_functions(schema["schema"]) | name
    return {key: _without_functions(value) for key, value in schema.items()}
