"""The public names outside the REST API, each with its parameters, and what a change breaks."""

import inspect
import re
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import typer
from pydantic import BaseModel

from curvebench import client, papers, record
from curvebench.analysis.tables.outline import Outline
from curvebench.cli.main import build_app
from curvebench.core.catalogue import load_catalogue
from curvebench.core.logs import LogSettings
from curvebench.core.papers.datafile import DataFile
from curvebench.core.settings import PREFIX, ClientSettings, ServerSettings
from curvebench_worker.settings import WorkerSettings

_ROOT = Path(__file__).parents[2]
_EMPTY = inspect.Parameter.empty


def describe_interface():
    """Maps each name to its parameters, and each parameter to facts about it."""
    found = dict(_commands(typer.main.get_command(build_app()), "curvebench"))
    variables = {each.get("variable") for command in found.values() for each in command.values()}
    found |= {f"setting {name}": {} for name in _settings() | variables - {None}}
    catalogue = load_catalogue()
    found |= {f"benchmark {id_}": {} for id_ in catalogue.entries}
    found |= {f"suite {name}": {} for name in catalogue.suites}
    for module, names in ((record, record.__all__), (client, _client_names())):
        for name in names:
            found |= _class(getattr(module, name), f"{module.__name__}.{name}")
    for name in papers.__all__:
        value, place = getattr(papers, name), f"{papers.__name__}.{name}"
        if inspect.isclass(value):
            found |= _class(value, place)
        else:
            found[place] = {each: {} for each in _parameters_of(value)}
    for name, model in (("paper file", DataFile), ("table file", Outline)):
        found[name] = {each: {} for each in _keys(model)}
    return dict(sorted(found.items()))


def _parameters_of(value):
    return inspect.signature(value).parameters if inspect.isfunction(value) else get_args(value)


def _keys(annotation, above=""):
    """Those of a TOML file, at every depth."""
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield above + name
            yield from _keys(field.annotation, f"{above}{name}.")
    for part in get_args(annotation):
        yield from _keys(part, above)


def interface_changes(old, new):
    found = [f"{name} is gone" for name in old if name not in new]
    for name in (name for name in old if name in new):
        found += [f"{name}: {change}" for change in _parameter_changes(old[name], new[name])]
    return found


def _parameter_changes(old, new):
    for name, facts in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        for fact, before in facts.items():
            after = new[name].get(fact)
            if fact == "choices" and after is not None and set(before) - set(after):
                yield f"{name} has lost a choice"
            elif fact not in ("choices", "required") and after != before:
                yield f"{name} had the {fact} {before!r}, and now has {after!r}"
    for name, facts in new.items():
        if facts.get("required") and not old.get(name, {}).get("required"):
            yield f"{name} is newly required"


def _facts(**facts):
    return {name: value for name, value in facts.items() if value not in (None, False)}


def _commands(command, name):
    hints = get_type_hints(inspect.unwrap(command.callback)) if command.callback else {}
    parameters, places = {}, iter(range(1, 100))
    for each in command.params:
        hint, is_option = hints.get(each.name), each.param_type_name == "option"
        facts = _facts(
            required=each.required,
            default=None if each.default is None else str(each.default),
            repeatable=each.multiple or each.nargs == -1,
            form=is_option and ("flag" if each.is_flag else "value"),
            choices=get_origin(hint) is Literal and list(get_args(hint)),
            variable=each.envvar,
        )
        spellings = each.opts + each.secondary_opts if is_option else [f"argument {next(places)}"]
        parameters |= dict.fromkeys(spellings, facts)
    yield name, parameters
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _commands(subcommand, f"{name} {word}")


def _settings():
    fields = set()
    for group in (ClientSettings, LogSettings, ServerSettings, WorkerSettings):
        fields |= {*group.model_fields, *(f"{name}_file" for name in group.secret_fields)}
    names = {PREFIX + name.upper() for name in fields}
    for file in (*_ROOT.glob("docker-compose*.yml"), *_ROOT.glob("deploy/docker-compose*.yml")):
        names |= set(re.findall(rf"\${{({PREFIX}\w+)", file.read_text()))
    return names


def _client_names():
    """Its own classes, the errors' base, and the models that the client takes and returns."""
    signatures = " ".join(str(inspect.signature(each)) for each in _methods(client.Client).values())
    return [
        name
        for name, value in vars(client).items()
        if inspect.isclass(value)
        and not name.startswith("_")
        and value.__module__.startswith("curvebench.")
        and (
            value.__module__ in (client.__name__, "curvebench.errors")
            or re.search(rf"\.{name}\b", signatures)
        )
    ]


def _methods(cls):
    own = [base for base in reversed(cls.__mro__) if base.__module__.startswith("curvebench.")]
    return {
        name: member
        for base in own
        for name, member in vars(base).items()
        if inspect.isfunction(member) and (name.endswith("__") or not name.startswith("_"))
    }


def _class(cls, name):
    if issubclass(cls, BaseModel):
        # The OpenAPI document has their types, and which are required.
        properties = inspect.getmembers_static(cls, lambda each: isinstance(each, property))
        own = [each for each, _ in properties if not hasattr(BaseModel, each)]
        return {name: {field: {} for field in (*cls.model_fields, *own)}}
    methods = {f"{name}.{each}": _signature(method) for each, method in _methods(cls).items()}
    return {name: {f"base {base.__name__}": {} for base in cls.__mro__[1:-1]}} | methods


def _signature(function):
    signature = inspect.signature(function)
    parameters = {
        each.name: _facts(
            required=each.default is _EMPTY and each.kind != each.VAR_KEYWORD,
            default=None if each.default is _EMPTY else repr(each.default),
            place=each.kind != each.KEYWORD_ONLY and place,
        )
        for place, each in enumerate(signature.parameters.values())
        if each.name != "self"
    }
    # Without modules, so that a class may move.
    returned = re.sub(r"\w+\.", "", inspect.formatannotation(signature.return_annotation))
    return parameters | {"return": {"type": returned}}
