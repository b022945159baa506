import os

import pytest

from app.settings import load_settings
from app.settings_file import SettingsError


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("LOGANALYZER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path))
    return tmp_path


def test_only_our_own_address_turns_a_model_on(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-stray")
    monkeypatch.setenv("LOGANALYZER_MODEL", "qwen")
    monkeypatch.setenv("LOGANALYZER_MODEL_URL", "")
    assert load_settings().language_model() is None


def test_variables_outrank_the_file(home, monkeypatch):
    text = 'model_url = "http://127.0.0.1:1/v1"\r\nMODEL = "a"\r\nmodel_key = "hush"\r\ntoken = "t"\r\n'
    (home / "settings.toml").write_text(text + "[model_extra_body]\r\ntop_k = 5\r\n", encoding="utf-8-sig")
    monkeypatch.setenv("LOGANALYZER_MODEL", "b")
    model = load_settings().language_model()
    assert (model.name, model.key, model.extra_body, model.time_limit_s) == ("b", "hush", {"top_k": 5}, 300)
    assert "hush" not in repr(model)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MODEL_URL", "hush:8000"),
        ("MODEL_URL", "http://host:hush"),
        ("MODEL_KEY", "hush\u3000钥"),
        ("MODEL_EXTRA_BODY", "{hush"),
        ("MODEL_FAMILY", "hush"),
        ("MODEL_CONTEXT_TOKENS", "100"),
    ],
)
def test_a_bad_variable_is_named_and_not_shown(monkeypatch, name, value):
    monkeypatch.setenv(f"LOGANALYZER_{name}", value)
    with pytest.raises(SettingsError, match=f"LOGANALYZER_{name} is not valid") as caught:
        load_settings()
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (None, "cannot be read"),
        ("model =", "not valid TOML"),
        ("model_max_steps = 0", "model_max_steps in"),
        ('prometheus_uri = "http://127.0.0.1:1"', "did you mean prometheus_url"),
        ('namespace = "a"\nmax_queue = 3\nzebra = 1', "zebra in .* is not a setting"),
    ],
)
def test_a_bad_file_is_named(home, monkeypatch, text, said):
    if text:
        (home / "site.toml").write_text(text)
    monkeypatch.setenv("LOGANALYZER_CONFIG", str(home / "site.toml"))
    with pytest.raises(SettingsError, match=said) as caught:
        load_settings()
    assert "site.toml" in str(caught.value)


def test_monitoring_is_set_in_the_file_and_its_secrets_are_not_shown(home):
    (home / "settings.toml").write_text(
        'prometheus_url = "http://reader:hush@127.0.0.1:1"\nprometheus_token = "hush"\nlog_timezone = "UTC-3:30"\n'
        '[alarm_columns]\nhost = "机器"\n',
        encoding="utf-8",
    )
    monitoring = load_settings().monitoring()
    assert (monitoring.prometheus.endpoint.token, monitoring.alertmanager) == ("hush", None)
    assert (str(monitoring.log_zone), monitoring.alarm_columns) == ("UTC-03:30", {"host": "机器"})
    assert "hush" not in repr(monitoring)


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [("LOG_TIMEZONE", "Beijing", "Asia/Shanghai"), ("ALARM_COLUMNS", '{"where": "Box"}', "'host'")],
)
def test_a_wrong_zone_or_column_is_named(monkeypatch, name, value, said):
    monkeypatch.setenv(f"LOGANALYZER_{name}", value)
    with pytest.raises(SettingsError, match=f"{name}.*{said}"):
        load_settings()
