import inspect

import pytest

import loganalyzer


def test_the_public_names_and_arguments_stay():
    assert {"InputError", "Report", "diagnose"} <= set(loganalyzer.__all__)
    assert {"paths", "language", "signatures", "attempt"} <= inspect.signature(
        loganalyzer.diagnose
    ).parameters.keys()


def test_a_report_survives_its_json(write_logs):
    report = loganalyzer.diagnose(write_logs({"a.log": "KeyError: 'label'\n"}), language="zh")
    assert report.language == "zh"
    assert loganalyzer.Report.model_validate_json(report.model_dump_json()) == report


def test_an_unknown_language_is_an_input_error(write_logs):
    with pytest.raises(loganalyzer.InputError, match="en or zh, not 'cn'"):
        loganalyzer.diagnose(write_logs({"a.log": "KeyError: 'label'\n"}), language="cn")


@pytest.mark.parametrize("file", ["settings.toml", "knowledge/signatures/site.yaml"])
def test_a_bad_file_in_the_home_is_an_input_error(file, write_logs, monkeypatch):
    monkeypatch.setenv("LOGANALYZER_HOME", str(write_logs({file: "signatures: ["}, "home")))
    with pytest.raises(loganalyzer.InputError, match=file):
        loganalyzer.diagnose(write_logs({"a.log": "KeyError: 'label'\n"}))


def test_a_refusal_is_in_the_report_s_language(tmp_path):
    with pytest.raises(loganalyzer.InputError, match="不存在"):
        loganalyzer.diagnose(tmp_path / "nowhere", language="zh")


def test_no_log_is_an_input_error(tmp_path):
    with pytest.raises(loganalyzer.InputError, match="nowhere"):
        loganalyzer.diagnose(tmp_path / "nowhere")
