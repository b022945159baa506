"""What programs may rely on: routes, metrics, JSON, commands, MCP tools, settings and Python names."""

import inspect
from argparse import ONE_OR_MORE, REMAINDER, ZERO_OR_MORE, _SubParsersAction
from importlib import import_module

import msgspec
from prometheus_client.parser import text_string_to_metric_families
from pydantic import create_model

import loganalyzer
from agents.questions.answer import QuestionAnswer
from agents.tools import TOOLS
from analysis.sources.manifest import Manifest
from app.api.queries.knowledge import Article
from app.api.queries.library import DocumentView, PrecedentView
from app.api.teams import TokenView
from app.cli.main import PROGRAM
from app.cli.program import Parser
from app.evaluation.scores import Scores
from app.hooks.events import WebhookEvent
from app.log_stores.kinds import KINDS
from app.mcp_server import Diagnose
from app.service_settings import ServiceSettings, Team
from app.settings_file import ClientSettings
from app.store.orders import Order

NEEDS = "needs "
"""Marks what a caller must give. Unlike the other traits, these may go but never come."""


OUTPUTS = {
    "ask": QuestionAnswer,
    "eval": Scores,
    "kb search": create_model("Found", articles=list[Article]),
    "kb list": create_model("Listing", documents=list[DocumentView], precedents=list[PrecedentView]),
    "token list": create_model("Tokens", tokens=list[TokenView]),
}
"""What each command prints with ``--format json``, where that is no report."""


def describe(server):
    """Each thing that has a name, with its traits."""
    openapi = server.api.get(f"{server.url}/openapi.json").json()
    models = {"report": loganalyzer.Report, "announcement": WebhookEvent, "order": Order}
    models |= {f"output of {command}": model for command, model in OUTPUTS.items()}
    schemas = {name: model.model_json_schema() for name, model in models.items()}
    schemas["manifest"] = msgspec.json.schema(Manifest)
    surface = {name: _fields(schema, schema, "") for name, schema in schemas.items()}
    surface |= {f"tool {name}": _tool(tool) for name, tool in ({"diagnose": Diagnose} | TOOLS).items()}
    surface |= _metrics(server.api.get(f"{server.url}/metrics").text)
    surface["settings"] = [*ServiceSettings.model_fields, *ClientSettings.model_fields]
    tables = KINDS | {"a team": Team}
    surface |= {f"settings of {name}": list(table.model_fields) for name, table in tables.items()}
    surface |= {f"loganalyzer.{name}": _arguments(getattr(loganalyzer, name)) for name in loganalyzer.__all__}
    for command in PROGRAM.commands:
        import_module(command.module).configure(parser := Parser())
        surface |= _commands(f"loganalyzer {command.name}", parser)
    for path, operations in openapi["paths"].items():
        surface |= {f"{method.upper()} {path}": _route(one, openapi) for method, one in operations.items()}
    return {name: sorted(set(traits)) for name, traits in sorted(surface.items())}


def breaches(released, present):
    for name, traits in released.items():
        if name not in present:
            yield f"{name} is gone"
            continue
        old, new = set(traits), set(present[name])
        yield from (f"{name} has lost {one}" for one in sorted(old - new) if not one.startswith(NEEDS))
        yield from (f"{name} now {one}" for one in sorted(new - old) if one.startswith(NEEDS))


def _arguments(public):
    for one in inspect.signature(public).parameters.values() if inspect.isfunction(public) else ():
        yield one.name
        if one.default is one.empty and one.kind is not one.VAR_POSITIONAL:
            yield NEEDS + one.name


def _tool(model):
    schema = model.model_json_schema()
    return [*_fields(schema, schema, ""), *(NEEDS + name for name in schema.get("required", ()))]


def _metrics(text):
    families = (one for one in text_string_to_metric_families(text) if one.name.startswith("loganalyzer_"))
    return {
        f"metric {sample.name}": [family.type, *(f"label {label}" for label in sample.labels)]
        for family in families
        for sample in family.samples
        if not sample.name.endswith("_created")  # the client library's, and its to drop
    }


def _commands(name, parser):
    traits, positionals = [], [action for action in parser._actions if not action.option_strings]
    found = {name: traits}
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for word, subparser in action.choices.items():
                found |= _commands(f"{name} {word}", subparser)
        elif flags := action.option_strings:
            choices = [choice for choice in action.choices or () if isinstance(choice, str)]
            traits += [*flags, *(f"{flags[-1]}={choice}" for choice in choices)]
            traits += [f"{flags[-1]} {'alone' if action.nargs == 0 else 'VALUE'}"]
            traits += [NEEDS + flags[-1]] if action.required else []
        else:
            traits += _positional(f"argument {positionals.index(action) + 1}", action)
    return found


def _positional(place, action):
    yield f"{place}: {action.metavar or action.dest}"
    if action.nargs in (ZERO_OR_MORE, ONE_OR_MORE, REMAINDER):
        yield f"{place} repeats"
    if action.nargs in (None, ONE_OR_MORE):
        yield NEEDS + place


def _route(operation, root):
    for parameter in operation.get("parameters", ()):
        yield from _fields(parameter["schema"], root, name := f"?{parameter['name']}")
        if parameter.get("required"):
            yield NEEDS + name
    for kind, body in operation.get("requestBody", {}).get("content", {}).items():
        yield f"takes {kind}"
        schema = _followed(body.get("schema", {}), root)
        yield from _fields(schema, root, "body")
        yield from (f"{NEEDS}body.{name}" for name in schema.get("required", ()))
    for status, response in operation["responses"].items():
        if status.startswith("2"):
            yield status
            for body in response.get("content", {}).values():
                yield from _fields(body.get("schema", {}), root, "reply")


def _fields(schema, root, path):
    """Paths with their types and values. The names of the classes behind them are free to change."""
    schema = _followed(schema, root)
    if values := [schema["const"]] if "const" in schema else schema.get("enum"):
        yield from (f"{path}={value}" for value in values)
    elif schema.get("type") not in (None, "null", "object", "array"):
        yield f"{path}: {schema['type']}"
    elif path and not schema.keys() & {"anyOf", "oneOf", "items", "properties"}:
        yield path
    for branch in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        if branch.get("type") != "null":
            yield from _fields(branch, root, path)
    for item in filter(None, (schema.get("items"), *schema.get("prefixItems", ()))):
        yield from _fields(item, root, f"{path}[]")
    if isinstance(values := schema.get("additionalProperties"), dict):
        yield from _fields(values, root, f"{path}.*")
    for name, field in schema.get("properties", {}).items():
        yield from _fields(field, root, f"{path}.{name}".removeprefix("."))


def _followed(schema, root):
    if "$ref" not in schema:
        return schema
    for key in schema["$ref"].split("/")[1:]:
        root = root[key]
    return root
