"""Anomalies for what slows a job: a rank, a link, its experts, its messages or its data."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from analysis.job.line import Line
from analysis.job.model import Process
from analysis.messages import Message, verbatim
from analysis.report.decision import Course
from analysis.report.quantities import duration, few_ranges
from analysis.signals.anomaly import Anomaly, AnomalyAdvice, Harm, Location
from analysis.signals.step_times.links import SlowLink
from analysis.signals.step_times.stragglers import Straggler
from analysis.signals.step_times.summary import StepTimeSummary
from analysis.vocabulary import Category

_CLEAR, _LIKELY = 0.9, 0.6
_MOST_CITED = 3
_CURES = frozenset({"workers", "save_less", "lower_rate", "overflow"})
_IMPLIES: dict[str, Course] = {"bus": "isolate_and_restart"}


def causes(summary: StepTimeSummary) -> Iterator[Anomaly]:
    """The most specific first."""
    if summary.slow_link:
        yield _slow_link(summary.slow_link)
    if heavy := summary.imbalance:
        figures = {"ratio": f"{heavy.ratio:.1f}", "share": _percent(heavy.share)}
        anomaly = _anomaly(
            "expert_imbalance", Category.USER_CODE, [heavy.line], who=_who([heavy.heaviest]), **figures
        )
        yield replace(anomaly, advice=advice("balance"))
    if summary.straggler:
        yield _slow_rank(summary.straggler)
    if small := summary.small_messages:
        figures = {"of_calls": _percent(small.of_calls), "of_time": _percent(small.of_time)}
        anomaly = _anomaly(
            "small_messages", Category.USER_CODE, [small.line], count=small.in_a_step, **figures
        )
        yield replace(anomaly, advice=advice("fuse"), strength=_LIKELY)
    if (wait := summary.data_wait) and summary.has_slowed:
        anomaly = _anomaly(
            "slow_data", Category.STORAGE, [], before=duration(wait.before_s), slow=duration(wait.slow_s)
        )
        anomaly = replace(anomaly, advice=advice("storage", "workers"), strength=_LIKELY)
        yield (
            _placed(anomaly, summary.straggler.processes, is_whole_host=True)
            if summary.straggler
            else anomaly
        )
    if saves := summary.slow_saves:
        figures = {"before": duration(saves.before_s), "slow": duration(saves.slow_s)}
        anomaly = _anomaly(
            "slow_saves", Category.STORAGE, saves.lines, share=_percent(saves.share), **figures
        )
        yield replace(anomaly, advice=advice("storage", "save_less"), start=saves.start, strength=_LIKELY)


def advice(*keys: str) -> list[AnomalyAdvice]:
    return [
        AnomalyAdvice(Message(f"step_times.advice.{key}"), is_cure=key in _CURES, implies=_IMPLIES.get(key))
        for key in keys
    ]


def cited(lines: Iterable[Line]) -> list[Line]:
    return list(dict.fromkeys(lines))[:_MOST_CITED]


def _slow_rank(straggler: Straggler) -> Anomaly:
    anomaly = _anomaly(
        "slow_rank",
        Category.STALL,
        straggler.lines,
        who=_who(straggler.processes, straggler.is_whole_host),
        share=_percent(straggler.share),
        proof=Message(f"step_times.shown_by.{straggler.source}"),
    )
    steps = advice("host" if straggler.is_whole_host else "card", "move")
    if straggler.only_in_all_to_all:
        steps += advice("experts_or_card")
    # A host's ranks often share a part of the model too, so the fault may go where they go.
    is_doubtful = straggler.only_in_all_to_all or straggler.is_whole_host
    anomaly = replace(anomaly, advice=steps, strength=_LIKELY if is_doubtful else _CLEAR)
    return _placed(anomaly, straggler.processes, straggler.is_whole_host)


def _slow_link(link: SlowLink) -> Anomaly:
    figures = {
        "bandwidth": f"{link.bandwidth:.3g}",
        "usual": f"{link.usual:.3g}",
        "transport": link.transport,
    }
    is_network = link.transport == "RDMA"
    anomaly = _anomaly("slow_link", Category.NETWORK, link.lines, who=_who(link.ends), **figures)
    steps, card = advice("port" if is_network else "bus"), link.ends[0].best_card
    if is_network and card is not None and len(link.ends) == 1:
        steps[0] = replace(steps[0], command=f"hccn_tool -i {card} -stat -g")
    anomaly = replace(anomaly, advice=steps, strength=_CLEAR if len(link.ends) == 1 else _LIKELY)
    if len({end.host for end in link.ends}) == 1:
        return _placed(anomaly, link.ends, is_whole_host=len(link.ends) > 1)
    return replace(anomaly, ends=[Location(end.host, end.best_card) for end in link.ends])


def _anomaly(kind: str, category: Category, lines: Iterable[Line], **figures: Message | str | int) -> Anomaly:
    return Anomaly(
        kind=kind,
        category=category,
        harm=Harm.SLOWS,
        title=Message(f"step_times.{kind}.title"),
        explanation=Message(f"step_times.{kind}.explanation", **figures),
        strength=_CLEAR,
        evidence=cited(lines),
    )


def _placed(anomaly: Anomaly, processes: Sequence[Process], is_whole_host: bool) -> Anomaly:
    first = processes[0]
    if is_whole_host:
        return replace(anomaly, host=first.host)
    return replace(anomaly, host=first.host, card=first.best_card, process=first)


def _who(processes: Sequence[Process], is_whole_host: bool = False) -> Message:
    ranks, host = [one.rank for one in processes if one.rank is not None], processes[0].host.name
    if host and (is_whole_host or not ranks):
        return verbatim(host)
    if not ranks:
        return Message("step_times.someone")
    return Message("step_times.rank" if len(ranks) == 1 else "step_times.ranks", ranks=few_ranges(ranks))


def _percent(share: float) -> str:
    return f"{share:.0%}"
