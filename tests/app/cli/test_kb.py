import json

import pytest

from app.cli.main import main
from log_fixtures.demo import DEMO

FIX = "Restart leased on the storage gateway."
RUNBOOK = f"""# Lapsed volume lease
Category: storage
## Symptom
```
ERROR vaultfs: grant 11aa for extent group 3 was withdrawn by the arbiter
```
## Fix
{FIX}
"""


def job(rank, grant, group, before=""):
    steps = "".join(f"[rank{rank}]: 2026-03-02 10:0{n}:00 INFO step {n} loss 2.{n}\n" for n in range(1, 4))
    error = f"ERROR vaultfs: grant {grant} for extent group {group} was withdrawn by the arbiter"
    return {f"node{rank}.log": f"{steps}{before}[rank{rank}]: 2026-03-02 10:05:00 {error}\n"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGANALYZER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def run(capsys):
    def run(*words, code=0):
        assert main([str(word) for word in words]) == code
        printed = capsys.readouterr()
        return printed.err if code else printed.out

    return run


@pytest.fixture
def diagnose(run):
    return lambda *words: json.loads(run("diagnose", "-f", "json", *words))


@pytest.mark.slow
def test_an_unknown_fault_confirmed_once_is_recognised_in_a_different_job(
    run, diagnose, write_logs, tmp_path
):
    first, second = write_logs(job(2, "7f3a", 12), "first"), write_logs(job(5, "09c1", 407), "second")
    assert diagnose(second)["root_cause"]["category"] != "storage"

    run("diagnose", first, "-o", tmp_path / "report.json")
    run("kb", "confirm", tmp_path / "report.json", "--category", "storage", "--fix", FIX)

    report = diagnose(second)
    cause = report["root_cause"]
    assert (cause["category"], cause["confidence"], cause["signature"]) == ("storage", "medium", None)
    assert [culprit["rank"] for culprit in cause["culprits"]] == [5]
    assert "confirmed" in cause["confidence_reason"]
    assert FIX in report["actions"][0]["text"]
    assert [one["fix"] for one in report["similar"]] == [FIX]
    assert "Seen before" in run("diagnose", second)

    assert diagnose(second, "--no-signatures")["root_cause"]["category"] != "storage"
    other = write_logs({"a.log": "ERROR the sampler's plan has a hole\n"}, "other")
    assert diagnose(other)["similar"] == []
    run("kb", "remove", report["similar"][0]["id"])
    assert diagnose(second)["root_cause"]["category"] != "storage"


def test_a_correction_can_name_the_line_that_shows_the_cause(run, diagnose, write_logs):
    decoy = "[rank2]: 2026-03-02 10:04:59 ERROR telemetry push: Connection refused by the collector\n"
    first, second = (write_logs(job(2, grant, 1, decoy), grant) for grant in ("7f3a", "09c1"))
    assert "telemetry" in diagnose(second)["root_cause"]["evidence"][0]["text"]
    line = (first / "node2.log").read_text().splitlines()[-1]
    run("kb", "confirm", first, "--category", "storage", "--line", line)
    cause = diagnose(second)["root_cause"]
    assert cause["category"] == "storage"
    assert "vaultfs" in cause["evidence"][0]["text"]


def test_a_confirmed_timeout_teaches_nothing_and_says_so(run, diagnose, write_logs):
    wait = "[Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=8, OpType=ALLREDUCE)\n"
    logs = write_logs({"a.log": f"2026-03-02 10:04:59 ERROR {wait}"})
    assert "--line" in run("kb", "confirm", logs, "--category", "hardware", "--fix", "Swap the card.", code=2)
    assert diagnose(logs)["similar"] == []


def test_a_manual_that_holds_only_the_code_is_cited_with_each_command_on_its_own_line(
    run, diagnose, write_logs
):
    commands = ["systemctl stop leased", "rm /run/leased.lock", "systemctl start leased"]
    manual = "\n".join(
        ["# Gateway", "## Symptom", "Users see VFS-7731.", "## Fix", "```sh", *commands, "```"]
    )
    run("kb", "add", write_logs({"gateway.md": manual}, "wiki"))
    logs = write_logs({"a.log": "ERROR VFS-7731 the arbiter withdrew the grant for extent group 3\n"})
    assert diagnose(logs)["knowledge"][0]["source"] == "gateway.md"
    for format, prompt in (("markdown", ""), ("text", "$ ")):
        lines = [line.strip() for line in run("diagnose", logs, "-f", format).splitlines()]
        assert {prompt + command for command in commands} <= set(lines)
    other = write_logs({"a.log": "ERROR VFS-77310 the arbiter withdrew the grant\n"}, "other")
    assert not any(one["source"] for one in diagnose(other)["knowledge"])


def test_a_manual_that_names_the_alarm_is_cited(run, diagnose, write_logs):
    manual = "# Cabling\n## Symptom\nThe pager shows NpuLinkDown.\n## Fix\nCall the cabling desk.\n"
    run("kb", "add", write_logs({"cabling.md": manual}, "wiki"))
    wait = "[Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=8, OpType=ALLREDUCE)"
    files = {
        "node-1/train.log": f"2026-03-02 10:00:00 INFO step 1 loss 2.1\n2026-03-02 10:04:59 ERROR {wait}\n",
        "alarms.csv": "time,host,name,severity\n2026-03-02 10:00:20,node-1,NpuLinkDown,critical\n",
    }
    assert "Call the cabling desk." in [one["fix"] for one in diagnose(write_logs(files))["knowledge"]]


def test_a_signature_may_be_in_chinese_alone(diagnose, write_logs, home):
    (folder := home / "knowledge/signatures").mkdir(parents=True)
    entry = {"id": "lease", "pattern": "withdrawn by the arbiter", "role": "cause", "category": "storage"}
    entry |= {
        "title": {"zh": "租约被收回"},
        "now": [{"zh": "重启网关。"}],
        "source": "wiki",
        "near_misses": [],
    }
    (folder / "ours.yaml").write_text(
        json.dumps({"signatures": [entry | {"samples": [entry["pattern"]]}]}, ensure_ascii=False)
    )
    report = diagnose(write_logs(job(2, "7f3a", 12)))
    assert "租约被收回" in report["root_cause"]["title"]
    assert "重启网关。" in [one["text"] for one in report["actions"]]


@pytest.mark.slow
def test_a_learnt_signature_takes_effect(run, diagnose, write_logs):
    run(
        "kb",
        "confirm",
        write_logs(job(2, "7f3a", 12)),
        "--category",
        "storage",
        "--title",
        "A {grant} was lost",
    )
    [precedent] = json.loads(run("kb", "list", "-f", "json"))["precedents"]
    assert "pattern:" in run("kb", "learn", precedent["id"])
    run("kb", "learn", precedent["id"], "--save")
    assert "there already" in run("kb", "learn", precedent["id"], "--save", code=2)
    run("kb", "remove", precedent["id"])
    cause = diagnose(write_logs(job(5, "09c1", 407), "second"))["root_cause"]
    assert (cause["signature"], cause["category"]) == (f"precedent-{precedent['id']}", "storage")
    assert "A {grant} was lost" in cause["title"]
    assert "1 of them" in run("kb", "check")


def test_an_imported_card_is_cited_and_lends_its_category_at_low_confidence(run, diagnose, write_logs):
    documents = write_logs({"lease.md": RUNBOOK, "photo.png": b"\x89PNG"}, "wiki")
    assert run("kb", "add", documents).startswith("added")
    logs = write_logs(job(5, "09c1", 407))
    report = diagnose(logs)
    cause, citation = report["root_cause"], report["knowledge"][0]
    assert (cause["category"], cause["confidence"]) == ("storage", "low")
    assert "closest article" in cause["confidence_reason"]
    assert (citation["source"], citation["fix"]) == ("lease.md", FIX)
    assert FIX in run("diagnose", logs, "-f", "markdown")
    assert citation["id"] in run("kb", "search", "arbiter withdrew a grant")
    assert FIX in run("kb", "search", citation["id"])

    run("kb", "remove", documents)
    assert diagnose(logs)["root_cause"]["category"] != "storage"


def test_a_folder_is_removed_by_the_link_through_which_it_was_imported(run, write_logs, tmp_path):
    (link := tmp_path / "latest").symlink_to(write_logs({"lease.md": RUNBOOK}, "wiki"))
    run("kb", "add", link)
    run("kb", "remove", link)
    assert json.loads(run("kb", "list", "-f", "json"))["documents"] == []


def test_a_document_is_removed_by_its_name_unless_another_shares_it(run, write_logs):
    names = ["old/lease.md", "new/lease.md", "release.md"]
    run("kb", "add", write_logs({name: f"{RUNBOOK}\nSee {name}." for name in names}, "wiki"))
    assert "old/lease.md; give the whole path" in run("kb", "remove", "lease.md", code=2)
    run("kb", "remove", "old/lease.md", "./lease.md")
    [left] = json.loads(run("kb", "list", "-f", "json"))["documents"]
    assert left["source"].endswith("release.md")


def test_one_bad_document_does_not_keep_the_others_out(run, write_logs):
    documents = write_logs({"a.pdf": b"not a PDF", "b.md": RUNBOOK + "password=hunter2hunter2"})
    assert "a.pdf" in run("kb", "add", documents, code=2)
    [document] = json.loads(run("kb", "list", "-f", "json"))["documents"]
    assert "hunter2" not in run("kb", "search", document["cards"][0]["id"])


def test_a_bad_site_signature_is_refused_with_its_file_and_line(run, write_logs):
    write_logs({"ours.yaml": "signatures:\n  - id: x\n"}, "home/knowledge/signatures")
    for words in (["kb", "check"], ["diagnose", write_logs(job(1, "1a", 1))]):
        assert "ours.yaml, line 2" in run(*words, code=2)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([], "ACTION"),
        (["add", "absent.md"], "no readable file"),
        (["remove", "../settings"], "no document or precedent"),
        (["learn", "absent"], "no precedent"),
        (["confirm", "absent.json"], "absent.json"),
    ],
)
def test_mistakes_are_named_and_create_nothing(run, home, words, reason):
    assert reason in run("kb", *words, code=2)
    assert not home.exists()


def test_a_fix_is_found_again_in_another_layout_and_cann_generation(run, diagnose, tmp_path):
    jobs = {"old": ("2023", "modelarts"), "new": ("2025", "mindcluster")}
    for name, (generation, layout) in jobs.items():
        scenario = ("--fault", DEMO.fault, "--ranks", 8, "--generation", generation, "--layout", layout)
        run("simulate", tmp_path / name, *scenario)
    run("kb", "confirm", tmp_path / "old/logs", "--fix", "Swap the card.")
    assert "Swap the card." in diagnose(tmp_path / "new/logs")["actions"][0]["text"]
