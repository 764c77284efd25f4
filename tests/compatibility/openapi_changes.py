"""Finds what a newer OpenAPI document breaks for a client of an older one.

A request that was valid must stay valid. An answer may gain fields and values, and lose nothing.
"""

import re
from math import inf

_METHODS = ("get", "put", "post", "delete", "patch", "head", "options")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_NESTED = ("items", "additionalProperties", "propertyNames")
_PROSE = ("title", "description", "examples", "deprecated")
_UNDERSTOOD = {"type", "enum", "const", "default", "properties", "required"}.union(
    _FLOORS, _CEILINGS, _NESTED, _PROSE
)


def breaking_changes(old, new):
    newer = _operations(new)
    requests, answers = _Requests(old, new), _Answers(old, new)
    found = []
    for key, (route, before) in _operations(old).items():
        if key in newer:
            changes = _operation(before, newer[key][1], requests, answers)
            found += [f"{route}: {change}" for change in changes]
        else:
            found.append(f"{route}: the route is gone")
    return found


def _operations(document):
    """A path parameter goes by its place, because its name is never sent."""
    found = {}
    for path, item in document["paths"].items():
        places = re.findall(r"{(\w+)}", path)
        for method in (method for method in _METHODS if method in item):
            operation = {"security": document.get("security")} | item[method]
            operation["parameters"] = {
                _parameter_name(each, places): each
                for each in item.get("parameters", []) + operation.get("parameters", [])
            }
            found[method, re.sub(r"{\w+}", "{}", path)] = f"{method.upper()} {path}", operation
    return found


def _parameter_name(parameter, places):
    where, name = parameter["in"], parameter["name"]
    if where == "path":
        return f"path parameter {places.index(name) + 1}"
    return f"{where} parameter {name.lower() if where == 'header' else name}"


def _operation(old, new, requests, answers):
    if old.get("operationId") != new.get("operationId"):
        yield "the operationId changed, and generated clients are named after it"
    ways_in = new["security"] or [{}]
    if {} not in ways_in and any(way not in ways_in for way in old["security"] or [{}]):
        yield "needs new authentication"

    before, after = _inputs(old), _inputs(new)
    for name, input_ in before.items():
        if name not in after:
            yield f"{name} is gone"
        elif "schema" in input_:
            yield from requests.compare(input_["schema"], after[name]["schema"], name)
        else:
            yield from requests.compare_content(input_, after[name], name)
    for name, input_ in after.items():
        if input_.get("required") and not before.get(name, {}).get("required"):
            yield f"{name} is newly required"

    for status, answer in old["responses"].items():
        if status in new["responses"]:
            yield from answers.compare_content(answer, new["responses"][status], f"answer {status}")
        else:
            yield f"answer {status} is gone"


def _inputs(operation):
    body = operation.get("requestBody")
    return operation["parameters"] | ({"body": body} if body else {})


def _alternatives(schema, document):
    """The plain schemas, each of one type, that a schema allows."""
    if isinstance(schema, bool):
        return [{}] if schema else []
    for key in ("$ref", "anyOf", "oneOf"):
        if key in schema:
            shared = {name: value for name, value in schema.items() if name != key}
            parts = schema[key]
            if key == "$ref":
                parts = [document["components"]["schemas"][parts.rpartition("/")[2]]]
            return [each | shared for part in parts for each in _alternatives(part, document)]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": each} for each in schema["type"]]
    return [schema]


def _covers(wide, narrow):
    types = wide.get("type"), narrow.get("type")
    return types[0] in (None, types[1]) or types == ("number", "integer")


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


class _Schemas:
    def __init__(self, old_document, new_document):
        self._documents = old_document, new_document
        self._entered = []

    def compare_content(self, old, new, where):
        for media_type, content in old.get("content", {}).items():
            if (newer := new.get("content", {}).get(media_type)) is None:
                yield f"{where} is no longer {media_type}"
            else:
                yield from self.compare(content.get("schema", {}), newer.get("schema", {}), where)

    def compare(self, old, new, where):
        # A schema may contain itself.
        if (pair := (id(old), id(new))) in self._entered and old and new:
            return []
        self._entered.append(pair)
        olds, news = map(_alternatives, (old, new), self._documents)
        found = []
        for type_, pairs in self.candidates(olds, news):
            attempts = [list(self._plain(*each, where)) for each in pairs]
            found += min(attempts, key=len, default=[f"{where} {self.unmatched} {type_ or 'any'}"])
        self._entered.pop()
        return found

    def _plain(self, old, new, where):
        for value in _values(old) or []:
            if _values(new) is not None and value not in _values(new):
                yield f"{where} has lost the value {value!r}"
        fields = new.get("properties", {})
        for name, field in old.get("properties", {}).items():
            if name in fields:
                yield from self.compare(field, fields[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
        yield from self.constraints(old, new, where)


class _Requests(_Schemas):
    unmatched = "no longer takes"

    def candidates(self, olds, news):
        return [(a.get("type"), [(a, b) for b in news if _covers(b, a)]) for a in olds]

    def constraints(self, old, new, where):
        for name in set(new.get("required", [])) - set(old.get("required", [])):
            yield f"{where}.{name} is newly required"
        if _values(old) is None and _values(new) is not None:
            yield f"{where} now takes only some values"
        if old.get("default") not in (None, new.get("default")):
            yield f"{where} has another default"
        narrowed = [key for key in _FLOORS if new.get(key, -inf) > old.get(key, -inf)]
        narrowed += [key for key in _CEILINGS if new.get(key, inf) < old.get(key, inf)]
        # Such as `pattern`, where wider cannot be told from narrower.
        narrowed += [key for key in new.keys() - _UNDERSTOOD if new[key] != old.get(key)]
        for key in narrowed:
            yield f"{where} has a stricter {key}"
        for key in (key for key in _NESTED if key in new):
            anything = {"type": "string"} if key == "propertyNames" else {}
            yield from self.compare(old.get(key, anything), new[key], f"{where}[{key}]")


class _Answers(_Schemas):
    unmatched = "may now be"

    def candidates(self, olds, news):
        return [(b.get("type"), [(a, b) for a in olds if _covers(a, b)]) for b in news]

    def constraints(self, old, new, where):
        optional = new.get("properties", {}).keys() - set(new.get("required", []))
        for name in optional & set(old.get("required", [])):
            yield f"{where}.{name} may now be absent"
        if old.get("format") not in (None, new.get("format")):
            yield f"{where} has another format"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict):
                yield from self.compare(old[key], new.get(key, {}), f"{where}[{key}]")
