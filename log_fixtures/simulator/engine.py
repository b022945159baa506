"""Plays a run: which collectives complete, which ranks wait or time out, and which the launchers stop.

Every rank creates its communicators, and then calls one collective in each of its groups a step: tensor,
expert, pipeline, data and world. A call completes when all members have issued the same one in time.
Otherwise those who came wait until the job's own timeout, and ranks that need them wait in turn. torchrun
stops a host a few seconds after its first failure, so some victims never report. Heartbeats report the dead
after 30 s.
"""

import heapq

from log_fixtures.simulator.model import (
    NEVER,
    WORLD,
    IssuedCall,
    Launcher,
    SimCollective,
    SimHeartbeat,
    SimProcess,
    SimRun,
    SimStage,
    SimStop,
)

SIGTERM_EXIT = -15
HEARTBEAT_SILENCE = 30  # seconds before a neighbour is reported lost
_MOST_LOST_REPORTS = 16


def play(run: SimRun) -> None:
    """Fill in every process's issued calls and end, and the run's heartbeat events."""
    arrivals = [(_next_arrival(run, process, run.started), process.rank) for process in run.processes]
    heapq.heapify(arrivals)
    while arrivals:
        time, rank = heapq.heappop(arrivals)
        for process, left in _arrive(run, run.processes[rank], time):
            process.issued_calls[-1].left = left
            if len(process.issued_calls) < len(process.program):
                heapq.heappush(arrivals, (_next_arrival(run, process, left), process.rank))
            else:
                process.ended, process.exit_code = left + run.rng.uniform(8, 10), 0
    for collective in run.collectives.values():
        _expire(run, collective)
    for launcher in run.launchers:
        _tear_down(run, launcher)
    _report_heartbeats(run)


def _next_arrival(run: SimRun, process: SimProcess, now: float) -> float:
    call = process.program[len(process.issued_calls)]
    if call.stage is not SimStage.CREATE:
        return now + call.pause + run.rng.uniform(0, 0.2)
    is_root = process.memberships[call.role][1] == 0  # the others need its root info first
    return now + call.pause + (0 if is_root else run.rng.uniform(0.5, 0.6))


def _arrive(run: SimRun, process: SimProcess, time: float) -> list[tuple[SimProcess, float]]:
    """Let a process issue its next call, and return who can go on, and when."""
    if time >= process.launcher.stops_at:
        return []
    position = len(process.issued_calls)
    call = process.program[position]
    collective = run.collective(process.memberships[call.role][0], call.stage)
    issued = IssuedCall(call, collective, time)
    if process.stop and process.stop.position == position:
        if process.stop.inside_call:
            process.issued_calls.append(issued)
        _halt(run, process, process.stop, time + 0.05)
        return []
    process.issued_calls.append(issued)
    collective.issued_calls[process] = issued
    if call.stage is SimStage.CREATE and run.features.setup == "rank_table":
        return [(process, time + 0.3)]  # the table stands in for the rendezvous
    if len(collective.issued_calls) == collective.group.size and _completes(run, collective, issued):
        return [(member, time + 0.3) for member in collective.group.members]
    return []


def _completes(run: SimRun, collective: SimCollective, last: IssuedCall) -> bool:
    asked = {
        (issued.call.operator, issued.call.elements, issued.call.sequence)
        for issued in collective.issued_calls.values()
    }
    return len(asked) == 1 and not collective.blocked and not _absent(run, collective, last.entered)


def _absent(run: SimRun, collective: SimCollective, now: float) -> list[SimProcess]:
    """The members that never came, came too late, cannot be reached, or are dead by now."""
    members = collective.group.members
    first = next(iter(collective.issued_calls.values()))
    closes = first.entered + run.timeout(first.call.stage)
    return [
        member
        for member in members
        if member not in collective.issued_calls
        or collective.issued_calls[member].entered > closes
        or (member.cut_off and collective.group.spans_hosts)
        or member.launcher.stops_at <= now
    ]


def _halt(run: SimRun, process: SimProcess, stop: SimStop, time: float) -> None:
    process.stopped = time
    if process.launcher.vanished:
        process.ended = time
    elif stop.exit_code is not None:
        _exit(run, process, time, stop.exit_code)


def _exit(run: SimRun, process: SimProcess, failed: float, code: int) -> None:
    """A signal ends a process at once; after an exception, Python takes a moment to shut down."""
    process.ended = failed + (0.01 if code < 0 else run.rng.uniform(1.5, 3))
    process.exit_code = code
    if run.features.launcher == "torchrun":
        noticed = process.ended + run.rng.uniform(0.1, 2)
        process.launcher.stops_at = min(process.launcher.stops_at, noticed)


def _expire(run: SimRun, collective: SimCollective) -> None:
    waiting = {process: issued for process, issued in collective.issued_calls.items() if issued.left == NEVER}
    if not waiting:
        return
    opened = next(iter(waiting.values())).entered
    collective.absent = _absent(run, collective, opened)
    absent = set(collective.absent)
    for process, issued in waiting.items():
        timeout = run.timeout(issued.call.stage)
        if issued.call.stage is not SimStage.CREATE:
            process.timed_out = issued.entered + timeout + run.rng.uniform(0, 1.5)
        elif process in absent or process is collective.group.members[0]:
            process.timed_out = issued.entered + timeout
        else:  # the root notifies the members that arrived
            process.timed_out = opened + timeout + run.rng.uniform(0.1, 1)


def _tear_down(run: SimRun, launcher: Launcher) -> None:
    for process in launcher.processes:
        if process.fails:
            process.timed_out = NEVER
            _exit(run, process, process.fails.time, code=1)
    waiting = [process for process in launcher.processes if process.timed_out < NEVER]
    last_report = max((process.timed_out for process in waiting), default=0)
    for process in sorted(waiting, key=lambda process: process.timed_out):
        if process.timed_out < launcher.stops_at:
            _exit(run, process, last_report if run.launchers_wait else process.timed_out, code=1)
        else:
            process.timed_out = NEVER
    for process in launcher.processes:
        if process.ended > launcher.stops_at:
            process.ended = launcher.stops_at + run.rng.uniform(0.05, 0.5)
            process.exit_code = SIGTERM_EXIT


def _report_heartbeats(run: SimRun) -> None:
    """Heartbeats run over a communicator's links, so there are none until the world exists."""
    world = run.collective(run.processes[0].memberships[WORLD][0], SimStage.CREATE)
    if not run.features.heartbeats or world.absent or len(world.issued_calls) < len(run.processes):
        run.heartbeats.clear()
        return
    dead = (process for process in run.processes if process.ended < NEVER and process.exit_code != 0)
    for process in heapq.nsmallest(_MOST_LOST_REPORTS, dead, key=lambda process: process.ended):
        noticed = process.ended + HEARTBEAT_SILENCE
        if informer := _living_neighbour(run, process, noticed):
            run.heartbeats.append(SimHeartbeat(noticed, "LOST", process, informer))
    for process in run.processes:
        if run.stuck_detection and process.stop and process.stop.exit_code is None:
            noticed = process.stopped + run.exec_timeout / 3 * run.rng.uniform(1, 2)
            if noticed < process.ended:
                run.heartbeats.append(SimHeartbeat(noticed, "STUCK", process, process))
    run.heartbeats.sort(key=lambda event: event.time)


def _living_neighbour(run: SimRun, process: SimProcess, time: float) -> SimProcess | None:
    same_card = run.processes[process.device :: len(run.launchers[0].processes)]
    return next((other for other in (*process.launcher.processes, *same_card) if other.ended > time), None)
