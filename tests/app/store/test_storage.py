import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from app.jobs.retention import apply_retention
from app.service_settings import ServiceSettings
from app.settings_file import SettingsError
from app.store.files import Files
from app.store.job_history import job_key
from app.store.storage import Storage
from app.store.tables import DeliveryRow, DiagnosisRow, State, Table, Trigger, now


@pytest.fixture
def settings(tmp_path, database_url):
    return ServiceSettings(home=tmp_path / "home", database_url=database_url)


@pytest.fixture
def storage(settings):
    storage = Storage(settings)
    yield storage
    storage.engine.dispose()


def add(storage, id, **columns):
    return storage.diagnoses.add(DiagnosisRow(id=id, name=id, trigger=Trigger.UPLOAD, **columns))


def at_once(work):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(work, range(8)))


def test_the_migrations_make_the_tables_that_the_code_expects(storage):
    with storage.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Table.metadata) == []


def test_a_database_from_a_later_version_is_refused(storage, settings):
    with storage.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(SettingsError, match="later LogAnalyzer"):
        Storage(settings)


def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    with pytest.raises(SettingsError, match=r"needs 3\.35"):
        Storage(ServiceSettings(home=tmp_path))


def announce(storage, id, deliveries):
    """Under a lock that nobody else asks for, so that only the row decides a race."""
    with storage.incidents.writing(job_key(deliveries[0].id)) as job_history:
        if finished := job_history.diagnoses.finish(id, State.DONE):
            job_history.session.add_all(deliveries)
    return finished


def test_racing_writers_agree_on_one_diagnosis_one_outcome_and_one_sender(storage):
    [id] = set(at_once(lambda n: add(storage, f"d{n}", key="same").id))

    def finish(n):
        deliveries = [DeliveryRow(id=f"m{n}", diagnosis_id=id, destination="webhook", event={})]
        return announce(storage, id, deliveries)

    assert sum(map(bool, at_once(finish))) == len(storage.outbox.of(id)) == 1
    assert sum(map(bool, at_once(lambda _: storage.outbox.claim("webhook", lease_s=600, spacing_s=0)))) == 1
    storage.delete(id)
    assert storage.outbox.of(id) == []


def test_a_bot_s_messages_are_spaced(storage):
    deliveries = [DeliveryRow(id=id, diagnosis_id="d", destination="wecom", event={}) for id in "ab"]
    announce(storage, add(storage, "d").id, deliveries)
    claims = [storage.outbox.claim("wecom", lease_s=600, spacing_s=spacing) for spacing in (600, 600, 0)]
    assert list(map(bool, claims)) == [True, False, True]


def test_retention_goes_by_age_and_spares_unfinished_work(storage, settings):
    ages = {"fresh": 1, "old": 20, "ancient": 400}
    for id in (*ages, "waiting"):
        finished = now() - timedelta(days=ages[id]) if id in ages else None
        add(storage, id, created_at=now() - timedelta(days=500), finished_at=finished)
        storage.files.folder(id).logs.mkdir(parents=True)
        storage.files.folder(id).digest.touch()
    abandoned, in_use = storage.files.new_scratch(), storage.files.new_scratch()
    os.utime(abandoned, (0, 0))

    apply_retention(storage, settings.model_copy(update={"keep_reports_days": 365}))
    kept = {
        str(path.relative_to(settings.home / "diagnoses")) for path in settings.home.glob("diagnoses/*/*")
    }
    assert kept == {"fresh/logs", "fresh/digest", "old/digest", "waiting/logs", "waiting/digest"}
    assert storage.diagnoses.get("ancient") is None
    assert (abandoned.exists(), in_use.exists()) == (False, True)


@pytest.mark.parametrize("name", ["sessions", "entrance"])
def test_a_home_that_holds_only_our_files_is_made_private(tmp_path, name):
    (folder := tmp_path / name).mkdir()
    for path in (tmp_path, folder):
        path.chmod(0o755)
    Files(tmp_path)
    assert [path.stat().st_mode & 0o777 for path in (tmp_path, folder)] == [0o700, 0o700]
