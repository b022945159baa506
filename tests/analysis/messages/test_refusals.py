"""Reads the source for all that the service can refuse with, and checks that each has its Chinese."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from analysis.messages.refusals import translated, wordings

ROOT = Path(__file__).parents[3]
SERVICE = ("app/api", "app/jobs", "app/store", "app/log_stores", "analysis/sources")
CALLED = (
    *("app/hooks", "app/collection", "app/export", "app/pipeline.py", "agents/questions/ask.py"),
    *("analysis/scan", "analysis/watch", "analysis/diagnosis/attempt_selection.py"),
    *("knowledge/importing/formats.py", "knowledge/drafts.py", "knowledge/folder.py"),
    *("app/cli", "app/settings.py", "app/settings_file.py", "app/service_settings.py", "app/site.py"),
)
REFUSES = re.compile(
    "HTTPException|problem|unauthorised|InputError|OutsideRoots|OtherTeam|Conflict|KnowledgeError|ValueError"
    "|NothingReadable|Crashed|DamagedSource|InputNote|Omission|record_omission|ToolUnavailable|FetchFailed"
    "|UsageError|ArgumentTypeError|_Unavailable|SettingsError|complain"
)
RETURNS_A_REASON = re.compile(r"why|reason|refusal|describe_exit|^describe$")
FOR_OTHERS = re.compile(r"TypeError|info|warning|error|exception")
"""Calls whose text is for developers or the server's log."""
SENTENCE = re.compile(r"[A-Z7].* [a-z].*\.")
HAS_WORDS = re.compile(r"(?!kubectl |scontrol|\w+=).*[a-z]{3}")
"""A command or a value that is given as a reason's detail needs no translation."""
NOT_SHOWN = (
    "app/api/application.py",
    "app/api/metrics.py",
    "app/store/objections.py",
    "app/cli/simulate.py",
)
"""Descriptions of the API and its metrics; objections, which the viewer words itself; the simulator."""


def wording(node):
    """With 7 for each value that is filled in."""
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "7" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def stated(node, constants):
    """The texts that an expression can come to."""
    match node:
        case ast.IfExp(body=one, orelse=other):
            return [*stated(one, constants), *stated(other, constants)]
        case ast.BoolOp(values=values):
            return [text for value in values for text in stated(value, constants)]
        case ast.Name(id=name) if name in constants:
            return stated(constants[name], {})
        case ast.JoinedStr(values=[ast.FormattedValue(value=ast.Name(id=name)), *_]) if name.isupper():
            return stated(constants.get(name), {})  # A constant reason, with a detail after it.
    return [text] if (text := wording(node)) else []


def refusals(node, constants, in_service, function=""):
    match node:
        case (
            ast.Expr(value=ast.Constant())
            | ast.keyword(arg="description" | "summary")
            | ast.Assign(targets=[ast.Name(id="_ROUTING")])
        ):
            return  # Docstrings, and descriptions of the API.
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=arguments):
            if FOR_OTHERS.fullmatch(name):
                return
            if REFUSES.fullmatch(name):
                is_named_first = name in ("InputNote", "Omission", "record_omission", "NothingReadable")
                for argument in arguments[1:2] if is_named_first else arguments:
                    yield from stated(argument, constants)
        case ast.ClassDef(name="Problem", body=body):
            yield from (wording(one.value) for one in body if isinstance(one, ast.Assign))
        case ast.FunctionDef(name=name):
            function = name
        case ast.Return(value=value) if RETURNS_A_REASON.search(function):
            yield from stated(value, constants)
        case ast.JoinedStr() | ast.Constant():
            if in_service and SENTENCE.fullmatch(wording(node) or ""):
                yield wording(node)
            return
    for child in ast.iter_child_nodes(node):
        yield from refusals(child, constants, in_service, function)


@cache
def sources():
    paths = [ROOT / name for name in (*SERVICE, *CALLED)]
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    return {str(file.relative_to(ROOT)): ast.parse(file.read_bytes()) for file in files if file.exists()}


def test_every_refusal_and_skip_reason_has_its_chinese():
    found = set()
    for name, tree in sources().items():
        assignments = (node for node in tree.body if isinstance(node, ast.Assign))
        constants = {ast.unparse(node.targets[0]): node.value for node in assignments}
        texts = refusals(tree, constants, name.startswith(SERVICE)) if name not in NOT_SHOWN else ()
        found |= {(name, text) for text in texts if HAS_WORDS.match(text)}
    assert len(found) > 150
    missing = sorted(f"{name}: {text}" for name, text in found if translated(text, "zh") == text)
    assert not missing, "\n".join(["Add these to refusals.yaml or command_errors.yaml:", *missing])


def test_both_languages_name_the_same_values():
    for english, chinese in wordings().items():
        assert sorted(re.findall(r"\{\w+\}", english)) == sorted(re.findall(r"\{\w+\}", chinese))


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (
            "The diagnosis failed: No readable log in the upload: "
            "every file was skipped (2 binary, 1 damaged archive (cut off), 1 not a log (web page)).",
            "诊断失败：上传内容中没有可读的日志：所有文件均被跳过"
            "（2 二进制文件, 1 压缩包损坏（文件被截断）, 1 不是日志（网页））。",
        ),
        ("unreadable (permission denied)", "无法读取（没有权限）"),
        (
            "a.pdf: the PDF needs a password; save a copy without one.",
            "a.pdf：该 PDF 需要密码，请另存一份不带密码的。",
        ),
        ("训练日志 does not exist.", "训练日志 不存在。"),
        ("There is no diagnosis empty.", "诊断 empty 不存在。"),
        ("libfoo: a message of its own (v2).", "libfoo: a message of its own (v2)."),
        ("a: " * 2000, "a: " * 2000),
    ],
    ids=range(7),
)
def test_reasons_within_reasons_are_translated_and_values_are_not(english, chinese):
    assert (translated(english, "en"), translated(english, "zh")) == (english, chinese)
