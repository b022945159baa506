import json

import pytest

from analysis.report.document import Report
from app.render.formats import FORMATS
from knowledge.error_codes import is_code_id


@pytest.fixture
def get(service, diagnosed):
    return lambda route, **query: service.api.get(f"/diagnoses/{diagnosed['id']}/{route}", params=query)


def test_the_verdict_is_the_injected_fault(diagnosed, simulated_job, get):
    simulated_job.check(diagnosed["verdict"])
    simulated_job.check(get("report").json()["root_cause"])


def test_both_languages_come_from_one_investigation(get):
    english, chinese = (Report.model_validate(get("report", lang=lang).json()) for lang in ("en", "zh"))
    assert (english.language, chinese.language) == ("en", "zh")
    assert english.root_cause.evidence == chinese.root_cause.evidence
    assert english.root_cause.title != chinese.root_cause.title


@pytest.mark.parametrize("format", FORMATS)
def test_the_report_comes_in_every_format(get, simulated_job, format):
    response = get("report", format=format, download=True)
    assert simulated_job.truth.culprits[0].host in response.text
    assert response.headers["content-disposition"].endswith(f'{FORMATS[format].suffixes[0]}"')


def test_a_citation_opens_in_its_context(get, simulated_job):
    cited = get("report").json()["root_cause"]["evidence"][0]
    raw = (simulated_job.logs / cited["file"]).read_text().splitlines()
    passage = get("lines", file=cited["file"], line=cited["line"], before=0, after=1).json()
    assert [line["text"] for line in passage["lines"]] == raw[cited["line"] - 1 : cited["line"] + 1]
    assert (passage["origin"], passage["line_count"]) == ("raw", len(raw))


def test_next_error_leads_to_an_error(get, simulated_job):
    file = next(one["name"] for one in get("files", q="debug/plog").json()["items"])
    raw = (simulated_job.logs / file).read_text().splitlines()
    number = get("lines", file=file, line=1).json()["next_error"]
    assert number > 1 and raw[number - 1].startswith("[ERROR]")
    assert get("lines", file=file, line=number).json()["previous_error"] == 1


@pytest.mark.parametrize("file", ["../../service.sqlite", "/etc/hostname", "nothing.log"])
def test_only_the_diagnosis_s_own_files_are_served(get, file):
    assert get("lines", file=file).status_code == 404


def test_search_finds_what_grep_finds(get, simulated_job):
    expected = {
        (str(path.relative_to(simulated_job.logs)), number)
        for path in simulated_job.logs.rglob("*.log")
        for number, line in enumerate(path.read_text().split("\n"), 1)
        if "SIGTERM" in line
    }
    found = get("search", q="sig(term)", regex=True, ignore_case=True, files="*.log").json()
    assert expected and {(hit["file"], hit["line"]) for hit in found["hits"]} == expected
    assert found["caveat"] is None
    assert get("search", q="SIGTERM", limit=1).json()["truncated"]
    assert "pattern" in get("search", q="(", regex=True).json()["detail"]


def test_timelines_put_the_suspect_first_and_cover_every_rank(get, simulated_job):
    processes = get("timelines").json()["items"]
    assert (processes[0]["rank"], processes[0]["suspect"]) == (simulated_job.truth.culprits[0].rank, True)
    assert {one["rank"] for one in processes} >= set(range(16))
    chosen = get("timelines", rank=[2, 3], lang="zh").json()
    assert {one["rank"] for one in chosen["items"]} == {2, 3}
    assert all(one["timeline"] for one in chosen["items"])


def test_communicators_can_be_filtered(get, simulated_job):
    rank = simulated_job.truth.culprits[0].rank
    views = get("communicators", rank=rank, troubled=True).json()["items"]
    assert views and all(rank in [member["rank"] for member in view["members"]] for view in views)
    assert get("communicators", name="none such").json() == {"items": [], "total": 0}


def test_templates_count_lines_and_writers(get, simulated_job):
    [common] = get("templates", q="drvGetDevInfo").json()["items"]
    written = sum(path.read_text().count("drvGetDevInfo") for path in simulated_job.logs.rglob("*.log"))
    assert (common["count"], common["processes"], common["ranks"]) == (written, 16, "0-15")
    assert sum(onset["count"] for onset in common["onsets"]) == common["files"]
    assert get("templates", order="rare", level="error").json()["items"][0]["processes"] == 1


def test_pages_join_up(get):
    whole = get("files", limit=5000).json()
    pages = [get("files", offset=offset, limit=25).json() for offset in range(0, whole["total"], 25)]
    assert [file for page in pages for file in page["items"]] == whole["items"]
    assert whole["total"] == get("report").json()["coverage"]["files"]


def test_an_unknown_route_is_named_with_the_place_of_the_api(service):
    response = service.client().post(f"{service.url}/hooks/job-interrupted", json={})
    assert (response.status_code, response.json()["detail"]) == (
        404,
        "There is no route POST /hooks/job-interrupted; the API is under /api/v1, and /docs lists it.",
    )


def test_cited_knowledge_can_be_read_and_searched(get, service):
    # An error code's entry is found by the code, not by its title.
    cited = next(one for one in get("report", lang="zh").json()["knowledge"] if not is_code_id(one["id"]))
    assert (
        service.api.get(f"/knowledge/{cited['id']}", params={"lang": "zh"}).json()["title"] == cited["title"]
    )
    assert service.api.get("/knowledge", params={"q": cited["title"]}).json()["items"][0]["id"] == cited["id"]
    assert service.api.get("/knowledge/none-such").status_code == 404


def test_the_demo_can_be_followed_live_and_is_not_announced(service):
    id = service.api.post("/demo").json()["id"]
    with service.api.stream("GET", f"/diagnoses/{id}/events") as stream:
        events = [json.loads(line.removeprefix("data: ")) for line in stream.iter_lines() if line]
    assert events[-1]["verdict"]["category"] == "hardware"
    assert all(event["progress"] for event in events[:-1])
    assert service.api.get(f"/diagnoses/{id}/deliveries").json()["items"] == []


def test_a_follow_up_question_is_answered_in_its_language(service, diagnosed, simulated_job):
    def ask(question):
        return service.api.post(f"/diagnoses/{diagnosed['id']}/questions", json={"question": question})

    rank = simulated_job.truth.culprits[0].rank
    english, chinese = ask(f"What happened on rank {rank}?").json(), ask(f"rank {rank} 发生了什么？").json()
    assert str(rank) in english["text"] and english["text"] != chinese["text"]
    cited = english["evidence"][0]
    assert cited["file"].startswith(simulated_job.truth.culprits[0].host)
    assert ask("  ").status_code == 422
