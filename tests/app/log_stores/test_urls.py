"""Which URLs and settings are accepted. No store is asked."""

import subprocess
import sys

import pytest

import loganalyzer
from app.jobs.roots import OutsideRoots, confine
from app.service_settings import ServiceSettings
from app.settings import load_settings
from app.settings_file import SettingsError
from tests.app.harness import environment

S3 = {"url": "http://127.0.0.1:9"}


def settings_with(roots):
    return ServiceSettings(log_stores={"s3": S3, "other": S3 | {"kind": "s3"}}, log_roots=roots)


@pytest.mark.parametrize("url", ["s3://logs/team-a", "s3://logs/team-a/", "s3://logs//team-a/job-1*"])
def test_a_root_covers_the_urls_that_begin_with_its_parts(url):
    assert confine(url, settings_with("/mnt:s3://logs/team-a")).parts[:2] == ("logs", "team-a")


@pytest.mark.parametrize(
    "url",
    [
        "s3://logs",
        "s3://logs/team-ab",
        "s3://logs/team-a*",
        "s3://logs/team-a%2Fjob",
        "s3://logs-2/team-a",
        "other://logs/team-a",
        "http://127.0.0.1:9/logs/team-a",
        "file:///mnt/job",
    ],
)
def test_other_urls_are_outside_it(url):
    with pytest.raises(OutsideRoots):
        confine(url, settings_with("/mnt,s3://logs/team-a"))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("s3://logs/team-a/../team-b", "'..'"),
        ("s3://logs/team-a/%2e%2e%2Fteam-b", "'..'"),
        ("s3://logs/a%0Ab", "control characters"),
        ("s3://KEY:hunter2@logs/job", "no user or key"),
        ("s3://logs/job?secret_key=hunter2", "s3://BUCKET/PATH"),
        ("s3://127.0.0.1:9/job", "s3://BUCKET/PATH"),
        ("s3://", "s3://BUCKET/PATH"),
        ("obs://logs/job", "No log store is named obs; add [log_stores.obs]"),
        ("https://logs.example/job.log", "download them first"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause(configure, url, cause):
    configure(s3=S3)
    with pytest.raises(loganalyzer.InputError) as raised:
        loganalyzer.diagnose(url)
    assert cause in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("stores", "cause"),
    [
        ({"archive": S3}, "archive.kind: expected one of s3, obs"),
        ({"s3": {}}, "s3.url: Field required"),
        ({"s3": S3 | {"secret": "hunter2"}}, "s3.secret: Extra inputs"),
        ({"s3": S3 | {"secret_key": "hunter2"}}, "set both access_key and secret_key"),
        ({"S 3": S3}, "lower-case letters"),
    ],
)
def test_a_bad_setting_is_named_and_not_shown(configure, stores, cause):
    configure(**stores)
    with pytest.raises(SettingsError) as raised:
        load_settings()
    assert cause in str(raised.value)
    assert "hunter2" not in str(raised.value)


def test_a_key_may_come_from_a_variable_and_the_rest_from_the_file(tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text(
        '[log_stores.obs]\nurl = "http://127.0.0.1:9"\naccess_key = "K"\n'
    )
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path))
    monkeypatch.setenv("LOGANALYZER_LOG_STORES__OBS__SECRET_KEY", "12345")
    store = load_settings().log_stores["obs"]
    assert (store.secret_key.get_secret_value(), store.addressing) == ("12345", "virtual")
    assert "12345" not in repr(store)


def test_no_stores_library_loads_until_a_fetch():
    check = "import sys, app.pipeline; assert not {'s3fs', 'botocore', 'httpx'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", check], check=True, env=environment())
