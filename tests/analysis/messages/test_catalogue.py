import ast
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

from analysis import messages
from analysis.messages.catalogue import Catalogue, fill, flatten, is_plural, load_yaml
from analysis.report.council import Analyzer
from analysis.report.decision import Course
from analysis.vocabulary import (
    Category,
    Confidence,
    DomainKind,
    GroupRole,
    Language,
    LinkRole,
    MemberState,
    Stance,
    Status,
)
from app.incidents.recurrence import RecurrenceKind

FOLDER = Path(messages.__file__).parent
TOPICS = sorted({file.name.partition(".")[0] for file in FOLDER.glob("*.*.yaml")})


def entries(topic, language):
    return load_yaml(FOLDER / f"{topic}.{language}.yaml")


def placeholders(entry):
    """A singular form may leave the number out."""
    forms = entry.values() if is_plural(entry) else [entry]
    return {(name, spec) for form in forms for _, name, spec, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("topic", TOPICS)
def test_both_languages_have_the_same_keys_and_placeholders(topic):
    english, chinese = (
        {key: placeholders(entry) for key, entry in flatten(entries(topic, language)).items()}
        for language in get_args(Language)
    )
    assert english == chinese
    assert {spec for used in english.values() for _, spec in used} <= {"", ","}


def test_no_topic_hides_a_section_of_another():
    sections = [name for topic in TOPICS for name in entries(topic, "en")]
    assert len(sections) == len(set(sections))


@pytest.mark.parametrize(
    ("section", "values"),
    [
        ("term.status", Status),
        ("term.category", Category),
        ("term.confidence", Confidence),
        ("term.stance", Stance),
        ("term.link_role", LinkRole),
        ("term.group_role", GroupRole),
        ("term.members_in_state", MemberState),
        ("term.domain", get_args(DomainKind)),
        ("term.analyzer", get_args(Analyzer)),
        ("term.action", get_args(Course)),
        ("incident.finding", RecurrenceKind),
        ("incident.hint", RecurrenceKind),
    ],
)
def test_every_value_has_an_entry(section, values):
    assert set(values) <= Catalogue("en").entry(section).keys()


def test_every_key_that_the_renderers_name_exists():
    source = "".join(file.read_text("utf-8") for file in (FOLDER.parents[1] / "app").rglob("*.py"))
    named = set(re.findall(r'(?:say|Message)\(\s*"(\w+\.[\w.]+)"|"((?:phrase|heading|chat)\.\w+)"', source))
    known = {key for topic in TOPICS for key in flatten(entries(topic, "en"))}
    assert len(named) > 50
    assert {"".join(groups) for groups in named} - known == set()


def test_the_number_picks_the_form_and_is_grouped():
    assert [Catalogue("en")("phrase.hosts", n=n) for n in (1, 2048)] == ["1 host", "2,048 hosts"]
    assert Catalogue("zh")("phrase.hosts", n=1) == "1 个节点"


def test_a_space_between_chinese_words_goes_only_if_it_is_the_template_s():
    assert fill("{who} 停止于 {file}", {"who": "进程", "file": "训练 日志.log"}) == "进程停止于训练 日志.log"


def test_a_value_from_a_log_cannot_break_out_of_a_command():
    command = fill("ping {host} -i {device}", {"host": "a; rm -r /"}, for_shell=True)
    assert command == "ping 'a; rm -r /' -i <device>"


def test_a_value_is_not_a_template():
    assert fill("{message}", {"message": "{host}", "host": "x"}) == "{host}"


@pytest.mark.slow
def test_every_message_is_given_the_values_that_its_entry_names():
    known = {key: entry for topic in TOPICS for key, entry in flatten(entries(topic, "en")).items()}
    files = (file for package in ("agents", "app") for file in (FOLDER.parents[1] / package).rglob("*.py"))
    calls = [
        (node.args[0].value, {keyword.arg for keyword in node.keywords})
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        if ast.unparse(node.func).rpartition(".")[2] in ("Message", "say", "_say")
        and node.args[0].value in known
    ]
    assert len(calls) > 100
    unfilled = {
        (key, name)
        for key, given in calls
        for name, _ in placeholders(known[key])
        if not given & {name, None}
    }
    assert unfilled == set()
