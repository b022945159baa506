"""Each entry of features.yaml is a small job, and says for some of its lines which features hold or do not."""

from pathlib import Path

import pytest
import yaml

from analysis.diagnosis.features import dismissals, lookups, messages, order, waits
from analysis.diagnosis.features.registry import EVENT_FEATURES, FEATURES
from analysis.diagnosis.scoring import shipped_weights
from analysis.messages.catalogue import Catalogue
from app.pipeline import investigating
from knowledge.catalog import load_signatures
from knowledge.known_faults import nearest_faults

JOBS = yaml.safe_load(Path(__file__).with_name("features.yaml").read_text(encoding="utf-8"))
OF_LOGS = {
    function.__name__: function
    for function in (
        *FEATURES.values(),
        *EVENT_FEATURES.values(),
        *dismissals.OF_PROCESSES,
        *dismissals.OF_HOST_RECORDS,
        *lookups.OF_NEAR_FAULTS,
        lookups.first_seen_before_last_step,
    )
    if function.__module__ in {module.__name__ for module in (dismissals, lookups, messages, order, waits)}
}


@pytest.mark.parametrize("name", JOBS)
def test_features(name, write_logs):
    job = JOBS[name]
    baseline = write_logs(job["baseline"], "good") if "baseline" in job else None
    with investigating([write_logs(job["files"])], baseline=baseline) as (_, case, _):
        ranked = case.attempts.chosen.ranked
    for text, expected in job["features"].items():
        found = {name for one in ranked if text in one.evidence[0].text for name in one.features}
        wanted = expected.split()
        assert found, f"no candidate opens with {text!r}"
        assert [one for one in wanted if (one.removeprefix("!") in found) == one.startswith("!")] == [], text


@pytest.mark.parametrize(
    ("message", "feature"),
    [
        ("the DataLoader worker has exited, and unexpectedly so", lookups.resembles_known_symptom),
        ("the hostname of the client's socket cannot be retrieved", lookups.resembles_known_noise),
        ("the device has no space left", lookups.resembles_known_cause),
    ],
)
def test_a_reworded_message_resembles_its_own_kind_alone(message, feature):
    nearest = nearest_faults(message, load_signatures(), 3)
    assert [one for one in lookups.OF_NEAR_FAULTS if one(nearest) > 0] == [feature]


def test_every_feature_has_a_docstring_a_weight_a_sentence_and_a_test():
    tested = {name for job in JOBS.values() for names in job["features"].values() for name in names.split()}
    assert OF_LOGS.keys() - tested == {one.__name__ for one in lookups.OF_NEAR_FAULTS}
    assert OF_LOGS.keys() <= shipped_weights().keys()
    assert all(function.__doc__ for function in OF_LOGS.values())
    for name in (name for name in shipped_weights() if not name.startswith("kind.")):
        assert Catalogue("en")(f"feature.{name}")
