"""Every command speaks the user's language."""

import logging
import re

import pytest

from analysis.messages import Message
from app.cli import node
from app.cli.main import PROGRAM, main

CHINESE = re.compile("[一-鿿]")
ENGLISH_WORDS = re.compile(r"\b[A-Za-z][a-z]+ [a-z]{2,} [a-z]{2,}\b")
CRASH = {"train.log": "Traceback (most recent call last):\nValueError: 坏了\n"}
ACTIONS = {
    "kb": ("add", "search", "list", "remove", "check", "confirm", "learn"),
    "token": ("create", "list", "revoke"),
    "model": ("test", "replay"),
}
HELPED = [
    *([command.name] for command in PROGRAM.commands if command.name != "simulate"),
    *([command, action] for command, actions in ACTIONS.items() for action in actions),
]


def english_in(text):
    """Names of commands are no English."""
    return ENGLISH_WORDS.findall(re.sub(r"(loganalyzer|示例:).*\n?.*", "", text))


@pytest.mark.parametrize(
    ("options", "variables", "is_terminal", "is_chinese"),
    [
        ([], {}, True, False),
        (["--lang", "zh"], {}, False, True),
        ([], {"LOGANALYZER_LANG": "zh"}, False, True),
        (["--lang=en"], {"LOGANALYZER_LANG": "zh"}, False, False),
        ([], {"LANG": "zh_CN.UTF-8"}, True, True),
        ([], {"LANG": "zh_CN.UTF-8"}, False, False),
        ([], {"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, True, False),
        ([], {"LANG": "zh_CN.UTF-8", "LOGANALYZER_LANG": "en"}, True, False),
    ],
)
def test_the_option_outranks_the_variable_and_that_a_terminals_locale(
    options, variables, is_terminal, is_chinese, monkeypatch, capsys
):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    for argv in ([*options, "kb", "add"], ["kb", *options, "add"], ["kb", "add", *options]):
        assert main(argv) == 2
        assert bool(CHINESE.search(capsys.readouterr().err)) == is_chinese


def test_a_report_in_a_file_does_not_follow_the_terminals_locale(write_logs, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    logs, report = write_logs({"job.log": "step 1 loss 2.0\n"}), tmp_path / "report.md"
    assert main(["diagnose", str(logs), "--output", str(report)]) == 0
    assert not CHINESE.search(report.read_text())


def test_an_unknown_language_is_refused(monkeypatch, capsys):
    monkeypatch.setenv("LOGANALYZER_LANG", "fr")
    assert main(["schema"]) == 2
    assert "LOGANALYZER_LANG must be en or zh" in capsys.readouterr().err


def test_the_option_of_a_wrapped_command_is_not_ours(capsys):
    assert main(["run", "no-such-launcher", "--lang", "zh"]) == 127
    assert "cannot run no-such-launcher" in capsys.readouterr().err


@pytest.mark.parametrize("command", [[], *HELPED], ids=" ".join)
def test_help_is_in_chinese(command, capsys):
    assert main([*command, "--help", "--lang", "zh"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("用法：")
    assert not english_in(text), "Add these to analysis/messages/help.yaml"


def test_the_nodes_help_is_in_chinese(capsys):
    assert node.main(["--help", "--lang", "zh"]) == 0
    assert not english_in(capsys.readouterr().out)


def test_what_the_commands_say_is_in_chinese(write_logs, tmp_path, monkeypatch, capsys):
    write_logs(CRASH, "日志")
    write_logs({"手册.md": "# 租约失效\n\n## 解决方法\n\n重启租约守护进程。\n".encode("gbk")}, "文档")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOGANALYZER_HOME", "数据")
    monkeypatch.setenv("LOGANALYZER_LANG", "zh")
    for command, expected in {
        "kb add 文档": "已导入“文档/手册.md”：1 张卡片",
        "kb list": "1 份文档",
        "kb remove 没有": "没有名为 没有 的文档或案例",
        "scan 日志 -o 节点.digest": "已写入“节点.digest”",
        "export 日志 -o 厂商.tar.gz": "含 1 份原始日志",
        "diagnose 日志": "[失败]",
        "diagnose 日志 -o 无/报告.html": "无法把报告写入 无/报告.html：文件或目录不存在",
        "diagnose 日志 -o 报告.docx": "不支持 .docx 格式的报告",
        "collect --since 半小时": "参数 --since：应为 2h 这样的时长",
        "diagnose": "缺少必需的参数：PATH（参见 'loganalyzer diagnose --help'）",
        "diagnose 日志 -f pdf": "参数 -f/--format：不能是 'pdf'",
        "model test": "请把 LOGANALYZER_MODEL_URL 设为",
    }.items():
        main(command.split())
        said = "".join(capsys.readouterr())
        assert expected in said
        assert not english_in(said)


def test_a_table_is_aligned_by_columns(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path))
    monkeypatch.setenv("LOGANALYZER_TOKEN", "a" * 32)
    monkeypatch.setattr("os.umask", lambda _: 0)
    assert main(["token", "list", "--lang", "zh"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "名称               角色   团队     状态",
        "LOGANALYZER_TOKEN  write  default  来自配置项",
    ]


def test_a_question_in_chinese_gets_its_error_in_chinese(capsys):
    assert main(["ask", "没有", "为什么？"]) == 2
    assert "没有 不存在。" in capsys.readouterr().err


def test_a_warning_is_in_the_commands_language(monkeypatch, capsys):
    def warn(_args):
        log = logging.Logger("with no handler")
        log.warning("%s is new here, so it first sits the entrance test.", "qwen")
        log.warning(Message("progress.scan"))
        return 0

    monkeypatch.setattr("app.cli.schema.run", warn)
    assert main(["schema", "--lang", "zh"]) == 0
    assert capsys.readouterr().err == "qwen 是首次使用，先进行准入测试。\n读取日志\n"


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_settings_are_read_as_windows_saves_them(encoding, tmp_path, monkeypatch, capsys):
    (tmp_path / "settings.toml").write_text(f'# 训练集群的配置\r\nhome = "{tmp_path}/数据"\r\n', encoding)
    monkeypatch.setenv("LOGANALYZER_CONFIG", str(tmp_path / "settings.toml"))
    assert main(["kb", "list"]) == 0
    assert f"{tmp_path}/数据" in capsys.readouterr().out
