import io
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from zipfile import ZipFile, ZipInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.catalog import KnowledgeError
from knowledge.folder import KnowledgeFolder
from knowledge.importing.formats import as_markdown
from knowledge.importing.headings import distil
from knowledge.importing.importer import import_document
from knowledge.index import KnowledgeIndex

SYMPTOM, FIX = "The job prints lease lapsed, code LX-4410.", "Restart the lease daemon."
MARKDOWN = f"# Lapsed lease\n## Symptom\n```\n# {SYMPTOM}\n```\n## Root cause\nIt slept.\n## Fix\n{FIX}\n"
TEXT = f"1.1 Lapsed lease\nSymptom: {SYMPTOM}\nCause: It slept.\nSolution: {FIX}\n"
HTML = (
    "<title>Wiki</title><nav>Home</nav><script>alert(1)</script><h1>Lapsed lease</h1>"
    f"<h2>Symptom</h2><pre>{SYMPTOM}</pre><p><b>Cause:</b> It slept.</p><h2>Fix</h2><p>{FIX}</p>"
)


def pdf(text):
    lines = " ".join(f"({line}) Tj 0 -20 Td" for line in text.splitlines())
    stream = f"BT /F 12 Tf 50 700 Td {lines} ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def docx(heading, paragraphs):
    style = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>'
    body = "".join(
        f"<w:p>{style * (text == heading)}<w:r><w:t>{text}</w:t></w:r></w:p>"
        for text in (heading, *paragraphs)
    )
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(
            ZipInfo("word/document.xml"), f"<w:document {space}><w:body>{body}</w:body></w:document>"
        )
    return content.getvalue()


@pytest.fixture
def folder(tmp_path):
    return KnowledgeFolder(tmp_path / "knowledge")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", MARKDOWN.encode()),
        ("a.MD", MARKDOWN.replace("\n", "\r\n").encode("utf-16")),
        ("a.md", f"---\ntags: x\n---\n{MARKDOWN}".replace("## Sym", "## Summary\nBad.\n## Sym").encode()),
        ("a.md", MARKDOWN.encode("utf-16-le")),
        ("a.txt", TEXT.encode("utf-8-sig")),
        ("a.txt", TEXT.replace("It slept.", "\x1b[32mIt slept.\x1b[0m").encode()),
        ("a.html", HTML.encode()),
        ("a.pdf", pdf(TEXT)),
        ("a.docx", docx("Lapsed lease", TEXT.splitlines()[1:])),
    ],
)
def test_every_format_gives_the_same_card(name, content):
    [card] = distil(as_markdown(name, content), "a")
    assert (card.title, card.mechanism, card.fix) == ("Lapsed lease", "It slept.", FIX)
    assert SYMPTOM in card.symptom
    assert card.identifiers == ("LX-4410",)


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_a_manual_with_hardly_any_ascii_is_read_unchanged(encoding):
    text = "现象：作业卡住不动，所有进程都在等待通信完成，日志里没有任何错误信息，很久之后被调度器终止。\n"
    assert as_markdown("a.md", text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_quoted_log_line_may_hold_a_replacement_character(encoding):
    text = "Symptom: cannot open /data/\ufffd\ufffd.bin\n"
    assert as_markdown("a.md", text.encode(encoding)) == text


def test_accented_letters_in_utf8_are_not_taken_for_gbk():
    text = MARKDOWN.replace("It slept.", "Noë Côté-Güçlü paused it.")
    assert as_markdown("a.md", text.encode()) == text


def test_a_chinese_manual_in_gbk_gives_a_card_for_each_fault():
    text = "一、租约过期\n问题现象：打印 LX-4410\n解决方法：重启守护进程\n二、配额用尽\n【现象】写入失败\n【处理办法】扩容\n"
    cards = distil(as_markdown("手册.txt", text.encode("gbk")), "手册")
    assert [(card.title, card.fix) for card in cards] == [("租约过期", "重启守护进程"), ("配额用尽", "扩容")]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.odt", b"PK", "ends in"),
        ("a.docx", b"PK", "cannot be read"),
        ("a.md", b"\x7fELF\0\0\1", "not text"),
        (
            "a.md",
            "# Lease\nThe “lease” lapsed – again.\n".encode("cp1252"),
            "line 2 .* save the file as UTF-8",
        ),
        ("a.pdf", b"%PDF-1.4 and no more", "cannot be read"),
        ("a.pdf", pdf(""), "OCR"),
    ],
)
def test_an_unreadable_document_is_refused_with_the_reason(name, content, reason):
    with pytest.raises(KnowledgeError, match=f"{name}.*{reason}"):
        as_markdown(name, content)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*MARKDOWN.split("\n"), "===", "> # q", "Fix:", "<!--", "#", "x" * 5000])))
def test_any_markdown_gives_cards_with_content(lines):
    for card in distil("\n".join(lines), "name"):
        assert card.title
        assert card.symptom or card.mechanism or card.fix


def test_duplicates_are_skipped_and_changes_update(folder):
    def add(source, text):
        return import_document(folder.documents, source, text).result

    changed = MARKDOWN.replace("Restart", "Replace")
    results = [
        add("a.md", MARKDOWN),
        add("a.md", MARKDOWN),
        add("b.md", MARKDOWN + "\n\n"),
        add("a.md", changed),
    ]
    assert results == ["added", "unchanged", "duplicate", "updated"]
    assert add("a.md", "") == "empty"
    [document] = folder.documents.all()
    assert document.cards[0].fix == "Replace the lease daemon."


def test_an_unrelated_upload_of_the_same_name_is_kept_beside_the_first(folder):
    other = "# Lapsed lease\n## Symptom\nDHCP gives no address.\n## Fix\nWiden the pool.\n"
    results = [import_document(folder.documents, "runbook.md", text).result for text in (MARKDOWN, other)]
    assert results == ["added", "added"]
    assert {one.cards[0].fix for one in folder.documents.all()} == {FIX, "Widen the pool."}


def test_a_card_keeps_its_id_through_revisions_and_no_other_card_gets_it(folder):
    def ids(*titles):
        text = "".join(MARKDOWN.replace("Lapsed lease", title) for title in titles)
        return {
            one.card.title: one.id
            for one in import_document(folder.documents, "/a.md", text).document.articles()
        }

    first, _, third = ids("A", "B"), ids("A"), ids("C", "A")
    assert third["A"] == first["A"]
    assert third["C"] not in first.values()


def test_processes_that_import_one_text_at_once_store_it_once(folder):
    with ProcessPoolExecutor(3, multiprocessing.get_context("spawn")) as pool:
        tasks = [pool.submit(import_document, folder.documents, f"{n}.md", MARKDOWN) for n in range(12)]
    assert sorted(task.result().result for task in tasks) == ["added", *["duplicate"] * 11]
    assert len(folder.documents.all()) == 1


def test_damaged_and_newer_records_are_passed_over_and_named(folder):
    import_document(folder.documents, "a.md", MARKDOWN)
    (folder.documents.path / "cut.json").write_text('{"version": 1, "rec')
    (folder.documents.path / "new.json").write_text(json.dumps({"version": 2}))
    assert len(folder.documents.all()) == 1
    cut, new = folder.documents.problems()
    assert "cut.json is damaged" in cut
    assert "upgrade" in new


@pytest.mark.slow
def test_a_large_library_finds_only_the_card_that_has_the_word(folder):
    sections = (f"# Part {n}\n" + " ".join(f"w{n}x{k}" for k in range(100)) for n in range(200))
    import_document(folder.documents, "big.md", "\n".join(sections))
    assert [hit.article.title.en for hit in KnowledgeIndex(folder.articles()).search("w77x5")] == ["Part 77"]


@pytest.mark.parametrize(
    ("heading", "title", "identifiers"),
    [
        ("507015 AI Core exception", "507015 AI Core exception", ("507015",)),
        ("3.2.10 507015 AI Core exception", "507015 AI Core exception", ("507015",)),
        ("12. Lapsed lease", "Lapsed lease", ()),
    ],
)
def test_a_heading_loses_its_section_number_but_not_an_error_code(heading, title, identifiers):
    [card] = distil(f"## {heading}\nFix: {FIX}\n", "manual")
    assert (card.title, card.identifiers) == (title, identifiers)
