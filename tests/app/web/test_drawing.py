"""The views that the service and the exported file share, seen in the file."""

import random
import re
import subprocess
from datetime import timedelta

from playwright.sync_api import expect

from analysis.report import quantities
from analysis.report.document import NotGathered, Report
from analysis.report.investigation import Edge, ReasoningNode
from analysis.report.perspective import CommunicatorView, MemberView
from analysis.report.verdict import Culprit, Domain, Missing
from analysis.vocabulary import Category, Status
from app.render.outline import outline
from tests.app.harness import COMMAND, environment, wait_for

VIEWS = ("verdict", "communicators", "timelines", "logs", "investigation")
MARKUP = "</script><!--<img src=x onerror=alert(1)>"


def each_view(page):
    for key, view in enumerate(VIEWS, 1):
        page.keyboard.press(str(key))
        expect(page.locator(f".view-{view}")).to_be_visible()
        expect(page.locator("[aria-busy]")).to_have_count(0)
        yield view


def next_complaint(page, complaints):
    """Events reach the test only while it waits in Playwright."""
    wait_for(lambda: page.wait_for_timeout(10) or complaints, "the browser's complaint")
    return complaints.pop()


def group(name, ranks, absent=None):
    members = [
        MemberView(local_rank=local, rank=rank, host=f"node-{rank // 8}", device=rank % 8, state="ready")
        for local, rank in enumerate(ranks)
    ]
    if absent is not None:
        members = [
            MemberView(**member.model_dump() | {"state": "init_timeout", "waits_for": [absent]})
            for member in members
        ]
        members[absent] = MemberView(
            **members[absent].model_dump() | {"state": "init_not_issued", "waits_for": []}
        )
    return CommunicatorView(name=name, size=len(members), members=members)


def test_the_command_writes_a_file_with_the_context_of_piped_logs(open_page, tmp_path):
    log = (
        "".join(f"step {step} loss 2.3\n" for step in range(60))
        + "OSError: [Errno 28] No space left on device\n"
    )
    file = tmp_path / "report.html"
    command = [*COMMAND, "diagnose", "-", "--lang", "zh", "--output", file]
    subprocess.run(command, input=log.encode(), env=environment(home=tmp_path / "home"), check=True)
    page = open_page(file.as_uri())
    page.get_by_role("link", name="(标准输入):61").first.click()
    expect(page.locator(".line span").nth(-26)).to_have_text("step 35 loss 2.3")
    page.go_back()
    expect(page.locator(".headline")).to_contain_text("存储")


def test_markup_in_any_string_of_a_report_stays_text(open_export, report):
    closed = {"language", "status", "category", "confidence", "role", "when", "state", "kind", "fate"}
    closed |= {"time", "start", "end", "investigator", "by", "relation", "id", "source", "target"}
    closed |= {"implies", "action", "scheduler", "analyzer", "answer", "stance"}

    def spoil(value, key=None):
        if isinstance(value, dict):
            return {name: spoil(part, name) for name, part in value.items()}
        if isinstance(value, list):
            return [spoil(part, key) for part in value]
        return value + MARKUP if isinstance(value, str) and key not in closed else value

    page = open_export(Report.model_validate(spoil(report.model_dump(mode="json"))))
    expect(page.locator(".facts strong").first).to_contain_text(MARKUP)
    for view in each_view(page):
        expect(page.locator(f".view-{view}")).to_contain_text(MARKUP)
        expect(page.locator("main img")).to_have_count(0)


def test_the_policy_refuses_markup_even_from_the_page_s_own_script(open_export, visit, report, complaints):
    write = "() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }"
    for page in (open_export(report), visit()):
        expect(page.locator("h1")).to_be_visible()
        assert page.evaluate(write) == "TypeError"
        assert "trusted" in next_complaint(page, complaints).lower()


def test_the_file_s_policy_admits_only_its_own_modules(open_export, report, complaints):
    page = open_export(report)
    expect(page.locator("h1")).to_be_visible()
    load = "name => import(name).then(() => 'loaded', () => 'refused')"
    assert page.evaluate(load, "viewer/core/dom.js") == "loaded"
    assert page.evaluate(load, "data:text/javascript,export default 1") == "refused"
    assert "script-src" in next_complaint(page, complaints)


def test_the_page_lays_out_the_outline_in_its_order_after_the_evidence(open_export, report):
    report.root_cause.reasons = ["The waits end here.", "No step follows."]
    report.missing[:] = [Missing(what="The device log", why="it names the bank")]
    page = open_export(report)
    expect(page.locator(".facts .reasons li")).to_have_text(report.root_cause.reasons)
    titles = [one.title for one in outline(report).sections if one.part in ("action", "proof", "context")]
    assert {"Decision", "Evidence", "Propagation", "Missing"} <= set(titles)
    titles.sort(key=lambda title: title != "Evidence")
    expect(page.locator(":is(.opening, .columns > div) section > h2")).to_have_text(titles)


def test_the_scripts_write_quantities_as_python_does(open_export, report):
    rng = random.Random(1)
    figures = [0, 0.1, 59.99, 3600, *(rng.random() * 10 ** rng.randint(-2, 7) for _ in range(200))]
    sizes = [0, 999, 1000, *(rng.randrange(10 ** rng.randint(1, 16)) for _ in range(200))]
    lists = [list(range(3, 2048, 8)), *(rng.sample(range(40), rng.randrange(30)) for _ in range(200))]
    page = open_export(report)
    run = "([name, values]) => import('viewer/core/format.js').then(format => values.map(one => format[name](one)))"
    for name, write, values in [
        ("duration", quantities.duration, figures),
        ("size", quantities.size, sizes),
        ("ranges", quantities.few_ranges, lists),
    ]:
        assert page.evaluate(run, [name, values]) == list(map(write, values))


def test_the_verdict_names_slowness_heads_table_rows_and_tells_what_was_not_gathered(open_export, report):
    report = report.model_copy(update={"status": Status.DEGRADED})
    report.root_cause.category = Category.STALL
    report.root_cause.evidence[0].header = "time,temp"
    report.coverage.not_gathered = [NotGathered(what=f"n{n}/dmesg", reason="no right") for n in (1, 2)]
    page = open_export(report)
    expect(page.locator(".headline .badge")).to_have_text(["Degraded", "Slowness"])
    expect(page.locator(".quote pre").first).to_have_text("time,temp")
    expect(page.locator(".notes li")).to_have_text(["n1/dmesg, n2/dmesgno right"])


def test_each_link_of_the_chain_opens_its_evidence(open_export, report):
    page = open_export(report)
    expect(page.locator(".chain .arrows g")).to_have_count(len(report.chain) - 1)
    for at, link in enumerate(report.chain):
        page.locator(".link").nth(at).click()
        expect(page.locator(".proof pre")).to_have_text([cited.text for cited in link.evidence])


def test_a_large_job_folds_around_the_member_that_never_came(open_export, report):
    tensor = [group(f"tensor_{host}", range(host * 8, host * 8 + 8)) for host in range(256)]
    report.communicators[:] = [
        *tensor,
        group("pair", (0, 8), absent=1),
        group("world", range(2048), absent=1003),
    ]
    report.root_cause.culprits[0].rank = 1003
    page = open_export(report)
    page.get_by_role("link", name="Communicators").click()

    expect(page.locator(".choice strong")).to_have_text(
        ["Whole job", "world", "pair", "tensor_125", "tensor_0"]
    )
    expect(page.locator(".host b")).to_have_text(["node-125", "▸ 255 hosts"])
    expect(page.locator(".legend")).to_contain_text(
        re.compile("Creation never issued1.*Creation timed out2,047")
    )
    expect(page.locator(".cell.culprit")).to_have_css("background-color", "rgb(255, 212, 59)")
    expect(page.locator(".grid .arrows g")).to_have_count(7 + 8)
    expect(page.get_by_text("Ranks 0-1002, 1004-2047 wait for")).to_be_visible()

    page.get_by_role("button", name="255 hosts").click()
    page.locator(".cell.culprit").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog h2").first).to_have_text("node-0 · card 4 · rank 4")


def test_the_grid_marks_a_card_or_a_switch_that_is_named_without_ranks(open_export, report):
    report.communicators[:] = [group("world", range(16))]
    report.root_cause.culprits = [Culprit(host="node-0", device=3)]
    report.root_cause.domain = Domain(kind="switch", name="leaf-7", hosts=["node-1"])
    page = open_export(report)
    page.get_by_role("link", name="Communicators").click()
    expect(page.locator(".cell.culprit")).to_have_text("✓3")
    expect(page.locator(".host")).to_have_text(["node-0", "node-1leaf-7"])


def test_timelines_count_from_the_fault_zoom_and_show_corrected_clocks(open_export, report):
    report.job.hosts[0].clock_offset_s = 8 * 3600
    page = open_export(report, timezone_id="America/Denver")
    page.get_by_role("link", name="Timelines").click()
    expect(page.locator(".section-clocks")).to_contain_text(f"8 h ahead{report.job.hosts[0].name}")
    page.get_by_role("button", name="Around the fault").click()
    expect(page.locator(".tick.fault")).to_have_text(f"0 s{report.chain[0].time:%H:%M:%S}")
    expect(page.locator(".pinned .milestone.anomaly").first).to_be_visible()
    ticks = page.locator(".axis").inner_text()
    page.keyboard.press("+")
    expect(page.locator(".axis")).not_to_have_text(ticks, use_inner_text=True)


def test_timelines_open_on_the_ranks_when_a_hosts_log_reaches_back_days(open_export, report):
    cohort = report.job.cohorts[-1]
    entry = cohort.timeline[0].model_copy(update={"time": report.chain[0].time - timedelta(days=5)})
    report.job.cohorts.append(cohort.model_copy(update={"ranks": "", "timeline": [entry]}))
    page = open_export(report)
    page.get_by_role("link", name="Timelines").click()
    expect(page.locator(".pinned .milestone").first).to_be_visible()
    old = page.locator(".lane").last.locator(".milestone")
    expect(old).to_have_count(0)
    page.get_by_role("button", name="Whole run").click()
    expect(old).to_have_count(1)


def test_a_rejected_hypothesis_is_drawn_with_the_step_that_refuted_it(open_export, report):
    reasoning = report.investigation.reasoning
    reasoning.nodes.append(
        ReasoningNode(id="H99", kind="hypothesis", label="A cable is loose", fate="rejected")
    )
    reasoning.edges.append(Edge(source="C1", relation="contradicts", target="H99", reason="The link held."))
    page = open_export(report)
    page.get_by_role("link", name="Investigation").click()
    expect(page.locator(".hypothesis.rejected").last).to_contain_text("A cable is loose")
    expect(page.locator(".arrows .contradicts").last).to_be_attached()
    page.locator(".step summary").first.click()
    expect(page.get_by_text("The link held.")).to_be_visible()


def test_a_healthy_report_with_nothing_in_it_has_every_view(open_export, report):
    bare = report.model_dump(include={"coverage"}) | {"job": {"processes": 0}, "root_cause": None}
    bare |= {
        "status": "healthy",
        "summary": "No failure. Its errors were handled.",
        "investigation": {"investigator": "offline", "steps": []},
    }
    page = open_export(Report.model_validate(bare))
    expect(page.locator("h1")).to_have_text("No failure")
    expect(page.locator(".lead")).to_have_text("Its errors were handled.")
    for view in each_view(page):
        expect(page.locator(".state h2")).to_have_count(0 if view == "verdict" else 1)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_every_view_fits_a_phone_and_the_theme_can_be_switched(open_export, report):
    page = open_export(report, viewport={"width": 375, "height": 700}, color_scheme="dark")
    expect(page.locator(".facts")).to_be_in_viewport()
    for view in each_view(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, view
    dark, light = "rgb(16, 19, 25)", "rgb(247, 248, 250)"
    # Firefox cannot be told to prefer a dark page.
    is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    for colour in (dark, light) if is_dark else (light, dark):
        expect(page.locator("html")).to_have_css("background-color", colour)
        page.get_by_label("Switch between light and dark").click()
