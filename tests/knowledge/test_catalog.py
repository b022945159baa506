import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from analysis.diagnosis.signature import SignatureRole
from analysis.vocabulary import Category
from knowledge.catalog import KnowledgeError, generic_title, load_signatures

SITE_FILE = """\
version: 1
signatures:
  - id: site-licence
    pattern: 'licence server (?P<server>\\w+) refused'
    role: cause
    category: environment
    title:
      en: The licence server {server} refused the job
      zh: 许可证服务器 {server} 拒绝了作业
    source: our own incident of April
    samples:
      - licence server alpha refused
    near_misses:
      - licence server alpha accepted
"""


def load(folder, text, name="site.yaml"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return {signature.id: signature for signature in load_signatures(folder)}


def test_a_site_adds_a_signature(tmp_path):
    signatures = load(tmp_path, SITE_FILE)
    assert len(signatures) == len(load_signatures()) + 1
    assert signatures["site-licence"].role is SignatureRole.CAUSE
    assert signatures["site-licence"].title.zh == "许可证服务器 {server} 拒绝了作业"


def test_a_title_without_a_job_shows_no_placeholder(tmp_path):
    signature = load(tmp_path, SITE_FILE.replace("{server}", "{server:,}"))["site-licence"]
    assert generic_title(signature, "en") == "The licence server … refused the job"


def test_a_site_replaces_a_signature_with_the_same_id(tmp_path):
    signatures = load(tmp_path, SITE_FILE.replace("site-licence", "disk-full"))
    assert len(signatures) == len(load_signatures())
    assert signatures["disk-full"].category is Category.ENVIRONMENT


def test_a_site_mutes_a_signature_for_itself_alone(tmp_path):
    assert "disk-full" not in load(tmp_path, "mute: [disk-full]", "quiet.yml")
    assert "disk-full" in {signature.id for signature in load_signatures()}


def test_a_missing_folder_and_empty_files_change_nothing(tmp_path):
    assert load_signatures(tmp_path / "absent") == load_signatures()
    load(tmp_path, "# nothing yet\n", "a.yaml")
    assert tuple(load(tmp_path, "signatures:\nmute:\n").values()) == load_signatures()


def test_a_file_is_not_a_site_folder(tmp_path):
    (tmp_path / "site.yaml").write_text(SITE_FILE)
    with pytest.raises(KnowledgeError, match="expected a folder"):
        load_signatures(tmp_path / "site.yaml")


def test_the_hidden_copies_in_a_mounted_config_map_are_skipped(tmp_path):
    (tmp_path / "..data").mkdir()
    (tmp_path / "..data" / "site.yaml").write_text(SITE_FILE)
    assert "site-licence" in load(tmp_path, SITE_FILE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_are_read(tmp_path, encoding):
    saved = SITE_FILE.replace("\n", "\r\n").encode(encoding)
    assert load(tmp_path, saved) == load(tmp_path, SITE_FILE)


def test_numbers_stay_text(tmp_path):
    signatures = load(tmp_path, SITE_FILE.replace("our own incident of April", "0507"))
    assert signatures["site-licence"].source == "0507"


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("role: cause", "role: culprit", 3, "Invalid enum value 'culprit'"),
        ("role: cause", "role: cause\n    scope: node", 3, "choose from process, host, job, peer"),
        ("category:", "catgory:", 3, "unknown field `catgory`"),
        ("    role: cause\n", "", 3, "missing required field `role`"),
        ("    category: environment\n", "", 3, "a cause needs a category"),
        ("role: cause", "role: cause\n    role: noise", 3, "given twice"),
        ("\\w+)", "\\w+", 3, "not a regular expression"),
        ("'licence", "'(?a)licence", 3, "the scan cannot use the pattern"),
        ("'licence ", "'licence {,2}", 3, "the scan cannot use the pattern: it would miss"),
        ("refused'", "refused|'", 3, "matches every line"),
        ("- licence server alpha refused", "- something else", 3, "misses the sample 'something else'"),
        ("alpha accepted", "beta refused", 3, "matches the near miss"),
        ("The licence server {server}", "Server {name}", 3, "{name} is no group"),
        ("The licence server {server}", "Server {server", 3, "write a literal brace twice"),
        ("role: cause", "role: cause\n    may_cause: [nothing]", 3, "names no signature: nothing"),
        ("role: cause", "role: cause\n    articles: &loop [*loop]", 3, "contains itself"),
        ("    role: cause", "\trole: cause", 5, "not valid YAML"),
        ("version: 1", "version: 2", 1, "only version 1"),
        ("signatures:", "signature:", 2, "expected at most one each of"),
        ("version: 1", "mute: [disk-ful]", 1, "cannot mute disk-ful"),
        ("version: 1", "mute: disk-full", 1, "mute must be a list"),
        ("version: 1", "mute: [{id: disk-full}]", 1, "expected the id"),
        ("April", "\x01", 10, "not valid YAML"),
        ("version: 1\nsignatures:\n", "", 1, "at the top level"),
    ],
)
def test_a_bad_entry_is_refused_with_its_file_and_line(tmp_path, old, new, line, reason):
    with pytest.raises(KnowledgeError, match=rf"site\.yaml, line {line}: .*{re.escape(reason)}"):
        load(tmp_path, SITE_FILE.replace(old, new))


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_file_in_another_encoding_is_read(tmp_path, encoding):
    signature = load(tmp_path, SITE_FILE.encode(encoding))["site-licence"]
    assert signature.title.zh == "许可证服务器 {server} 拒绝了作业"


def test_an_id_used_twice_names_both_places(tmp_path):
    load(tmp_path, SITE_FILE, "a.yaml")
    with pytest.raises(KnowledgeError, match=r"b\.yaml, line 3: .*already defined in .*a\.yaml, line 3"):
        load(tmp_path, SITE_FILE, "b.yaml")


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    start=st.integers(0, len(SITE_FILE)), cut=st.integers(0, 30), junk=st.text(":-[]{}&*!'\n x", max_size=4)
)
def test_a_damaged_file_is_read_or_refused_by_name(tmp_path, start, cut, junk):
    try:
        signatures = load(tmp_path, SITE_FILE[:start] + junk + SITE_FILE[start + cut :])
    except KnowledgeError as error:
        assert "site.yaml, line " in str(error)
    else:
        assert "disk-full" in signatures


def test_the_example_in_the_manual_loads(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "knowledge.md").read_text(encoding="utf-8")
    signatures = load(tmp_path, re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    assert "site-licence-refused" in signatures
    assert "host-link-down" not in signatures
