"""The rules of approvals, on both databases and under racing writers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from app.service_settings import ServiceSettings
from app.store.approvals import ApprovalRow, ApprovalState, AuditEvent, AuditRow
from app.store.rows import Conflict, new_id
from app.store.storage import Storage


@pytest.fixture
def isolations(tmp_path, database_url):
    storage = Storage(ServiceSettings(home=tmp_path, database_url=database_url))
    yield storage.isolations
    storage.engine.dispose()


def approve(isolations, key, *hosts, time_limit_s=600):
    nodes = [{"name": host, "methods": []} for host in hosts]
    fields = {"diagnosis_id": "d", "name": "job", "titles": {}, "plan": "p", "approver": "on-call"}
    approval = ApprovalRow(id=new_id(), key=key, nodes=nodes, restart=True, **fields)
    return isolations.approve(approval, "", [], max_nodes=3, time_limit_s=time_limit_s)


def undo(isolations, approval):
    return isolations.undo(approval.id, "on-call", "", by_hand=False, time_limit_s=600)


def answer(isolations, event=AuditEvent.RECEIPT):
    claimed = isolations.claim(600)
    isolations.record(claimed, AuditRow(event=event), 0)
    return claimed.order["data"]


def race(work, count=8):
    def unless_refused(number):
        with suppress(Conflict):
            return work(number)

    with ThreadPoolExecutor(count) as pool:
        return list(filter(None, pool.map(unless_refused, range(count))))


def test_racing_writers_make_one_approval_one_try_and_one_undo(isolations):
    approvals = race(lambda _: approve(isolations, "same", "n1"))
    assert (len(approvals), len({one.id for one in approvals})) == (8, 1)
    [claimed] = race(lambda _: isolations.claim(600))
    isolations.record(claimed, AuditRow(event=AuditEvent.RECEIPT), 0)
    assert len({one.order_id for one in race(lambda _: undo(isolations, claimed))}) == 1


def test_racing_writers_keep_the_cap(isolations):
    assert len(race(lambda number: approve(isolations, str(number), f"n{number}"))) == 3
    assert len(isolations.held()) == 3
    assert approve(isolations, "a node that is out already", min(isolations.held()))
    assert approve(isolations, "a mere restart")


def test_a_node_is_released_with_the_last_approval_that_holds_it(isolations):
    first, second = approve(isolations, "1", "n1", "n2"), approve(isolations, "2", "n2")
    with pytest.raises(Conflict, match="not answered"):
        undo(isolations, first)
    answer(isolations), answer(isolations)
    undo(isolations, first)
    with pytest.raises(Conflict, match="n1 is being released"):
        approve(isolations, "3", "n1")
    undo(isolations, second)
    released = [[node["name"] for node in answer(isolations)["release"]] for _ in range(2)]
    assert (released, isolations.held()) == ([["n1"], ["n2"]], set())


def test_a_failed_undo_keeps_the_node_and_may_be_repeated(isolations):
    approval = approve(isolations, "1", "n1")
    answer(isolations)
    undo(isolations, approval)
    answer(isolations, AuditEvent.REFUSED)
    assert (isolations.newest()[0].state, isolations.held()) == (ApprovalState.UNDO_FAILED, {"n1"})
    undo(isolations, approval)
    answer(isolations)
    assert isolations.held() == set()


def test_a_lost_try_is_repeated_and_its_late_answer_changes_no_later_order(isolations):
    approval = approve(isolations, "1", "n1")
    lost = isolations.claim(lease_s=0)
    assert answer(isolations) == lost.order["data"]
    undo(isolations, approval)
    isolations.record(lost, AuditRow(event=AuditEvent.RECEIPT), 0)
    assert isolations.newest()[0].state is ApprovalState.UNDOING


def test_a_stale_order_is_never_sent(isolations):
    approve(isolations, "1", "n1", time_limit_s=0)
    assert isolations.claim(600) is None
    isolations.give_up_overdue()
    [approval] = isolations.newest()
    assert (approval.state, approval.audit[-1].event) == (ApprovalState.FAILED, AuditEvent.GAVE_UP)
