from playwright.sync_api import expect

import loganalyzer

ERROR = "ERROR vaultfs: grant {} for extent group 3 was withdrawn by the arbiter\n"
RUNBOOK = f"# Lapsed <b>lease</b>\n## Symptom\n{ERROR.format('11aa')}## Fix\nRestart leased.\n"


def test_documents_are_imported_and_precedents_shown(visit, service):
    page = visit("/knowledge")
    page.get_by_text("Your documents and precedents").click()
    page.get_by_label("Manuals or post-mortems").set_input_files(
        {"name": "租约.md", "mimeType": "text/markdown", "buffer": RUNBOOK.encode()}
    )
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name="Lapsed <b>lease</b>")).to_be_visible()

    uploads = [service.upload({"train.log": ERROR.format(grant).encode()}) for grant in ("7f3a", "09c1")]
    first, second = (service.done(upload)["id"] for upload in uploads)
    feedback = {"correct": False, "category": "storage", "comment": "Reseat the <i>gateway</i>."}
    service.api.post(f"/diagnoses/{first}/feedback", json=feedback)
    page.goto(f"{service.url}/diagnoses/{second}")
    expect(page.locator(".section-similar")).to_contain_text("Reseat the <i>gateway</i>.")
    expect(page.locator(".section-similar a")).to_have_attribute("href", f"/diagnoses/{first}")
    expect(page.get_by_text("Restart leased.")).to_be_visible()

    page.goto(f"{service.url}/knowledge")
    page.get_by_text("Your documents and precedents").click()
    for words in ("Reseat", "租约.md"):
        item = page.locator(".library li", has_text=words)
        item.get_by_role("button", name="Delete").click()
        page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        expect(item).to_have_count(0)
    expect(page.get_by_role("heading", name="Lapsed <b>lease</b>")).to_have_count(0)


def test_an_export_shows_changes_and_risky_settings(open_export, write_logs):
    good, bad = (write_logs({"a.log": f"export HCCL_BUFFSIZE={it}\n"}, it) for it in ("200", "209715200"))
    page = open_export(loganalyzer.diagnose(bad, baseline=good))
    expect(page.get_by_role("row", name="HCCL_BUFFSIZE 200 209715200")).to_be_visible()
    expect(page.get_by_text("If bytes were meant")).to_be_visible()
