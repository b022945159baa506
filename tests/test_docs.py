"""The manual names all that exists, and nothing that does not."""

import argparse
import re
import shlex
import tomllib
from importlib import import_module
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from app.api.application import create_app
from app.cli.main import PROGRAM, main
from app.cli.program import Parser
from app.service_settings import ServiceSettings
from app.settings_file import ClientSettings

ROOT = Path(__file__).parents[1]
READMES = [ROOT / "README.md", ROOT / "README.zh.md"]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
ENGLISH_ONLY = {"accuracy.md", "architecture.md", "contributing.md", "performance.md", "simulator.md"}
CHINESE = [ROOT / "docs" / "zh" / page.name for page in MANUAL if page.name not in ENGLISH_ONLY]
SETTINGS = {
    name.upper(): field.default
    for name, field in (ClientSettings.model_fields | ServiceSettings.model_fields).items()
} | {"CONFIG": None, "LANG": None}
OPTION = r"--[a-z][a-z-]*"

each_page = pytest.mark.parametrize(
    "page", READMES + MANUAL + CHINESE, ids=lambda page: str(page.relative_to(ROOT))
)
each_translation = pytest.mark.parametrize("name", [page.name for page in CHINESE])


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)


def rows(page, heading):
    section = read(page).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("| `")]


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code(page):
    """The lines that a reader would type or copy, without their comments."""
    blocks = re.findall(r"```(?:sh|yaml|toml|json|python)\n(.*?)```", read(page), re.DOTALL)
    lines = re.sub(r"(^|\s)#( .*)?$", "", "".join(blocks), flags=re.MULTILINE).splitlines()
    return [line.rstrip() for line in lines if line.strip()]


def heading_levels(page):
    return re.findall(r"^(#+) ", prose(page), re.MULTILINE)


def names_in_tables(page):
    return re.findall(r"`([^`]+)`", "".join(re.findall(r"^\|[^|]*", prose(page), re.MULTILINE)))


def actions_of(name, parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            return {f"{name} {word}": inner._actions for word, inner in action.choices.items()}
    return {name: parser._actions}


@pytest.fixture(scope="module")
def options():
    """For each command, such as "kb add", the long spellings of each of its options."""
    actions = {}
    for command in PROGRAM.commands:
        parser = Parser()
        import_module(command.module).configure(parser)
        actions |= actions_of(command.name, parser)
    return {
        name: [long for one in found if (long := re.findall(OPTION, " ".join(one.option_strings)))]
        for name, found in actions.items()
    }


@pytest.fixture(scope="module")
def routes():
    paths = create_app(MagicMock()).openapi()["paths"]
    return {f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]}


@pytest.mark.parametrize("page", ["commands.md", "zh/commands.md"])
def test_the_synopses_are_the_commands_with_their_options(page, options):
    synopses = "".join(re.findall(r"```text\n(.*?)```", read(page), re.DOTALL))
    listed = {
        name: {"--help", "--lang", *re.findall(OPTION, rest)}
        for name, rest in re.findall(r"^loganalyzer ([a-z ]*[a-z])(.*(?:\n .*)*)", synopses, re.MULTILINE)
    }
    assert listed == {name: {spellings[0] for spellings in found} for name, found in options.items()}


@pytest.mark.parametrize(("page", "heading"), [("commands.md", "Settings"), ("zh/commands.md", "配置项")])
def test_the_tables_are_the_settings_with_their_numeric_defaults(page, heading):
    listed = {}
    for names, defaults, *_ in rows(page, heading):
        for place, name in enumerate(re.findall(r"`(\w+)`", names)):
            listed[name] = re.split(", |、", defaults.strip())[place:]
    assert listed.keys() == SETTINGS.keys()
    numbers = {name: default for name, default in SETTINGS.items() if type(default) in (int, float)}
    assert {name: float(listed[name][0]) for name in numbers} == numbers


def test_the_table_is_the_routes(routes):
    assert {route.strip(" `") for cell, *_ in rows("api.md", "Routes") for route in cell.split(",")} == routes


@each_page
def test_examples_use_what_exists(page, options, routes):
    text = read(page)
    for name, found in options.items():
        for arguments in re.findall(rf"loganalyzer {name} ([^`#|\n]*)", text):
            ours = arguments.partition("-- ")[0]
            assert set(re.findall(OPTION, ours)) <= {one for spellings in found for one in spellings}
    assert set(re.findall(r"LOGANALYZER_(\w+?)(?:__|\b)", text)) - {"TORCH_PYTHON"} <= SETTINGS.keys()
    named = re.findall(r"`(GET|POST|PUT|PATCH|DELETE) (?:/api/v1)?(/[\w{}/-]+)[`?]", text)
    assert {" ".join(route) for route in named} <= routes


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@each_translation
@pytest.mark.parametrize("part", [code, heading_levels, names_in_tables])
def test_both_languages_have_the_same(part, name):
    assert part(f"zh/{name}") == part(name)


@each_translation
def test_each_language_links_to_the_other(name):
    assert links(name)[0] == (f"zh/{name}", "")
    assert links(f"zh/{name}")[0] == (f"../{name}", "")


def test_each_readme_lists_every_page_in_its_language():
    english, chinese = ({ROOT / path for path, _ in links(readme)} for readme in READMES)
    assert english >= set(MANUAL)
    assert chinese >= {*CHINESE, *(ROOT / "docs" / name for name in ENGLISH_ONLY)}


def test_the_readmes_give_the_same_figures():
    english, chinese = (
        set(re.findall(r"\d+(?:[.,]\d+)*", prose(readme).partition("\n## ")[2])) for readme in READMES
    )
    assert english == chinese


@pytest.mark.parametrize(("readme", "language"), list(zip(READMES, ["en", "zh"], strict=True)))
def test_the_readme_quotes_the_start_of_the_demo(readme, language, capsys):
    quoted = re.findall(r"```text\n(.*?)…\n```", read(readme), re.DOTALL)[0]
    assert main(["demo", "--lang", language]) == 0
    assert capsys.readouterr().out[: len(quoted)] == quoted


@pytest.mark.parametrize(
    ("extra", "module", "page"),
    [
        ("cluster", "analysis/scan/cluster.py", "inputs.md"),
        ("embedding", "agents/model/local_encoder.py", "knowledge.md"),
    ],
)
def test_install_hints_name_the_packages_of_an_extra(extra, module, page):
    """LogAnalyzer is not on PyPI, where its name could be anybody's."""
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    for path in (ROOT / module, ROOT / "docs" / page, ROOT / "docs" / "zh" / page):
        assert shlex.join(["pip", "install", *extras[extra]]) in path.read_text()
