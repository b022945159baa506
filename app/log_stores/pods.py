"""Fetches a Kubernetes job: its containers' logs with how each ended, and its pods' events."""

import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

from analysis.sources.damage import ON_LOST_NODE
from analysis.sources.errors import DamagedSource
from analysis.sources.naming import Machine
from app.log_stores.download import Download
from app.log_stores.errors import FetchFailed, Problem
from app.log_stores.kubernetes_api import Condition, Container, Event, Namespace, Pod, StateDetails, Subject
from app.log_stores.schedulers import KubernetesStore
from app.log_stores.urls import StoreUrl

_LOGS_AT_ONCE = 8
_LONGEST_LABEL = 63
_EVENTS_FILE = "pod_events.log"
_SILENT_NODE = ("NodeNotReady", "NodeLost", "DeletionByTaintManager")
# The API server answers for a kubelet that it cannot reach with an error of its own, or not in time.
_NO_KUBELET = (Problem.FAILED, Problem.CUT)
# What controllers append to a job's name: a role and an index, or five random characters.
_POD_SUFFIX = r"-(?:(?:[a-z]+-)?\d+|(?:\d+-|[a-z]+-)?[bcdfghj-np-tv-xz24-9]{5})"


def fetch_pods(store: KubernetesStore, url: StoreUrl, download: Download) -> None:
    job = "".join(url.parts[1:])
    with closing(store.client()) as client:
        api = Namespace(client, url.parts[0])
        pods = _find_pods(api, store, job, url.get("selector"))
        events: list[Event] = []
        try:
            events.extend(api.events())
        except FetchFailed as failure:
            download.skip(_EVENTS_FILE, failure.reason)
            if not pods:
                raise
        containers = [(pod, container) for pod in pods for container in _containers_that_ran(pod)]
        with ThreadPoolExecutor(_LOGS_AT_ONCE) as pool:
            list(pool.map(lambda pair: _add_log(api, download, events, *pair), containers))
    _add_events(pods, events, job, download)
    for pod in pods:
        if pod.status.phase == "Pending" and not any(obstacle.message for obstacle in _obstacles(pod)):
            download.skip(pod.metadata.name, FetchFailed(Problem.NOTHING_FOUND, "it has not started").reason)
    if not containers:
        raise FetchFailed(
            Problem.NOTHING_FOUND, "no container has run" if pods else "no pod of the job exists"
        )


def _find_pods(api: Namespace, store: KubernetesStore, job: str, selector: str | None) -> list[Pod]:
    """By the first label that any pod has with the job's name, or else the one pod of that name."""
    labels = [f"{label}={job}" for label in store.job_labels if len(job) <= _LONGEST_LABEL]
    queries = [{"labelSelector": one} for one in ([selector] if selector else labels)]
    if job:
        queries.append({"fieldSelector": f"metadata.name={job}"})
    return next(filter(None, (list(api.pods(**query)) for query in queries)), [])


def _containers(pod: Pod) -> list[Container]:
    """Without the init containers that succeeded."""
    preparing = pod.status.init_container_statuses
    unfinished = [one for one in preparing if not one.state.terminated or one.state.terminated.exit_code]
    return [*unfinished, *pod.status.container_statuses]


def _containers_that_ran(pod: Pod) -> list[Container]:
    return [container for container in _containers(pod) if _runs(container)]


def _runs(container: Container) -> list[tuple[StateDetails, bool]]:
    """Oldest first, each with whether the API calls it the previous one. The kubelet keeps no more."""
    state = container.state
    runs = ((container.last_state.terminated, True), (state.terminated or state.running, False))
    return [(run, is_previous) for run, is_previous in runs if run]


def _add_log(api: Namespace, download: Download, events: list[Event], pod: Pod, container: Container) -> None:
    """One file holds the runs in their order, so that each end stands below the lines that led to it."""

    def chunks() -> Iterator[bytes]:
        failure = None
        for number, (run, is_previous) in enumerate(_runs(container)):
            if number:
                yield _line(run.started_at, f"Container restarted: restartCount={container.restart_count}")
            last = b"\n"
            try:
                for chunk in api.log(pod.metadata.name, container.name, is_previous):
                    last = chunk or last
                    yield chunk
            except FetchFailed as error:
                failure = error
            yield b"" if last.endswith(b"\n") else b"\n"
            if run.reason or run.exit_code:
                ending = f"Container terminated: reason={run.reason} exitCode={run.exit_code}"
                yield _line(run.finished_at, ending, run.message)
        if failure and failure.problem in _NO_KUBELET and (loss := _node_loss(pod, container, events)):
            yield _line(loss.last_transition_time, f"Scheduler lost the node: node={pod.spec.node_name}")
            # With no time, so that the job is not healthy even if its other pods go on.
            yield _line(None, f"Container lost: name={container.name}")
            raise DamagedSource(ON_LOST_NODE)
        if failure:
            raise failure

    download.quota.count_file()
    download.add(f"{pod.metadata.name}/{container.name}.log", chunks(), _machine(pod))


def _node_loss(pod: Pod, container: Container, events: list[Event]) -> Condition | None:
    """The condition that the control plane set, if the node fell silent while the container ran."""
    conditions = pod.status.conditions
    own = [event for event in events if event.involved_object == Subject(kind="Pod", name=pod.metadata.name)]
    reasons = {pod.status.reason, *(one.reason for one in conditions), *(event.reason for event in own)}
    if not container.state.running or reasons.isdisjoint(_SILENT_NODE):
        return None
    return next((one for one in conditions if one.type == "Ready" and one.status != "True"), None)


def _add_events(pods: list[Pod], events: list[Event], job: str, download: Download) -> None:
    """A pod that was pre-empted or evicted is soon deleted, and then only its events tell of it."""
    by_name = {pod.metadata.name: pod for pod in pods}
    is_of_job = re.compile(re.escape(job) + _POD_SUFFIX).fullmatch
    of_pod: defaultdict[str, list[Event]] = defaultdict(list, {name: [] for name in by_name})
    of_job = []
    for event in sorted(events, key=lambda event: event.time.timestamp() if event.time else 0):
        kind, name = event.involved_object.kind, event.involved_object.name
        if kind == "Pod" and (name in by_name or name == job or (job and is_of_job(name))):
            of_pod[name].append(event)
        elif job and name == job:
            of_job.append(event)
    for name, own in of_pod.items():
        nodes = [event.source.host for event in own if event.source.host]
        pod = by_name.get(name)
        machine = _machine(pod) if pod else Machine(nodes[-1] if nodes else None, name)
        if lines := [*map(_event_line, own), *(_status_lines(pod) if pod else ())]:
            download.add(f"{name}/{_EVENTS_FILE}", lines, machine)
    if of_job:
        download.add(_EVENTS_FILE, map(_event_line, of_job))


def _event_line(event: Event) -> bytes:
    subject = f"{event.involved_object.kind}/{event.involved_object.name}"
    return _line(event.time, f"{event.type} event of {subject}: reason={event.reason}", event.message)


def _status_lines(pod: Pod) -> Iterator[bytes]:
    """What ended the pod, which outlasts its events, and with no time what still keeps it from running."""
    status, name = pod.status, pod.metadata.name
    ends = [run.finished_at for one in _containers(pod) for run, _ in _runs(one) if run.finished_at]
    end = max(ends, default=None) if status.phase == "Failed" else None
    for condition in status.conditions:
        if condition.type == "DisruptionTarget" and condition.status == "True":
            text = f"Disruption of Pod/{name}: reason={condition.reason}"
            yield _line(end or condition.last_transition_time, text, condition.message)
    if status.reason:
        yield _line(end, f"Status of Pod/{name}: phase={status.phase} reason={status.reason}", status.message)
    for obstacle in _obstacles(pod):
        yield _line(None, f"Pod/{name} waits: reason={obstacle.reason}", obstacle.message)


def _obstacles(pod: Pod) -> list[Condition | StateDetails]:
    unplaced = [one for one in pod.status.conditions if one.type == "PodScheduled" and one.status == "False"]
    return [*unplaced, *(one.state.waiting for one in _containers(pod) if one.state.waiting)]


def _machine(pod: Pod) -> Machine:
    return Machine(pod.spec.node_name or None, pod.metadata.name)


def _line(time: datetime | None, text: str, message: str = "") -> bytes:
    """Behind its time, as the lines of a log are."""
    stamp = f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ} " if time else ""
    return " ".join(f"{stamp}{text}{': ' if message else ''}{message}".split()).encode() + b"\n"
