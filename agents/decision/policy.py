"""When a job may simply be restarted, and when a node is sure enough to be taken out of service."""

from typing import NamedTuple

from agents.decision.methods import is_node_name
from agents.explanation import Explanation
from analysis.messages import Message
from analysis.report.decision import Course
from analysis.report.perspective import HostView, JobView
from analysis.report.quantities import first_few
from analysis.report.verdict import Cause
from analysis.vocabulary import Category, Confidence, Status

# Any other fault goes wherever the job goes.
_MAY_BE_THE_NODE = (Category.HARDWARE, Category.NETWORK, Category.STORAGE, Category.STALL)
_MOST_NAMED = 4
# "Fix first" needs something to fix, and "Restart as is" a job that has ended.
_TITLES = {
    "still_hangs": "inspect_then_restart",
    "category.external": "ask_why",
    **dict.fromkeys(("category.unknown", "category.stall", "restarts_failed", "unsure"), "investigate"),
}


class Choice(NamedTuple):
    action: Course
    reason: Message
    nodes: tuple[tuple[str, str], ...] = ()
    """Each host to isolate, with its node's name."""
    pods: tuple[str, ...] = ()
    """Those whose nodes are suspected, and not known."""
    title: Message | None = None


def choose(found: Explanation, job: JobView, max_nodes: int) -> Choice:
    cause = found.cause
    if found.status is Status.HEALTHY:
        return _choice("none", "healthy")
    if _has_moved_on(job):
        return _choice("none", "moved_on")
    if cause is None:
        return _choice("fix_first", "category.unknown")
    if cause.domain:
        kind = Message(f"decision.domain_kind.{cause.domain.kind}")
        return _choice("fix_first", "domain", kind=kind, name=cause.domain.name)
    advised = {advice.implies for advice in found.actions}
    if _blames_a_node(cause, advised):
        return _about_nodes(cause, job.hosts, max_nodes)
    if "restart" in advised:
        if any(attempt.same_incident and not attempt.diagnosed for attempt in job.attempts):
            return _choice("fix_first", "restarts_failed")
        if found.status is Status.HUNG:
            return _choice("restart", "still_hangs")
        return _choice("restart", "external" if cause.category is Category.EXTERNAL else "passing")
    return _choice("fix_first", "slow" if found.status is Status.DEGRADED else f"category.{cause.category}")


def _has_moved_on(job: JobView) -> bool:
    """The job's last start is not the one that failed, nor a restart that failed after it."""
    return any(
        not last.diagnosed and (last.status is Status.HEALTHY or not last.same_incident)
        for last in job.attempts[-1:]
    )


def _blames_a_node(cause: Cause, advised: set[Course | None]) -> bool:
    if "isolate_and_restart" in advised:
        return cause.category in _MAY_BE_THE_NODE
    return cause.category is Category.HARDWARE and "restart" not in advised


def _about_nodes(cause: Cause, views: list[HostView], max_nodes: int) -> Choice:
    hosts = sorted({culprit.host or "" for culprit in cause.culprits})
    if not hosts or not all(hosts):
        return _choice("fix_first", "unplaced")
    nodes = {view.name: view.node for view in views if view.node}
    if not all(is_node_name(nodes.get(host, host)) for host in hosts):
        return _choice("fix_first", "unsafe_name")
    unknown = [host for host in hosts if host not in nodes]
    pods = {view.name: view.pod for view in views if view.pod and view.name in unknown}
    named = _listed(hosts)
    # A stall is sure of where at best: the job's own work on that node may be why.
    if cause.confidence is not Confidence.HIGH or cause.category is Category.STALL:
        choice = _choice("fix_first", "unsure", hosts=named)
    elif len(hosts) > max_nodes:
        why = "too_many" if max_nodes else "switched_off"
        choice = _choice("fix_first", why, hosts=named, count=len(hosts), most=max_nodes)
    elif pods and len(pods) == len(unknown):
        choice = _choice("fix_first", "only_pod", pods=_listed(sorted(pods.values())))
    elif unknown:
        choice = _choice("fix_first", "unconfirmed_name", hosts=_listed(unknown))
    else:
        by_node = {nodes[host]: host for host in hosts}
        reason = Message("decision.isolate", hosts=_listed(list(by_node)))
        return Choice("isolate_and_restart", reason, tuple((host, node) for node, host in by_node.items()))
    return choice._replace(pods=tuple(sorted(pods.values())[:_MOST_NAMED]))


def _listed(names: list[str]) -> str:
    return ", ".join(first_few(names, _MOST_NAMED))


def _choice(action: Course, why: str, **values: Message | str | int) -> Choice:
    title = Message(f"decision.title.{_TITLES[why]}") if why in _TITLES else None
    return Choice(action, Message(f"decision.{why}", **values), title=title)
