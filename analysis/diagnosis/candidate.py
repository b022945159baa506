"""A possible answer to "why did the job stop?", free of any wording."""

from dataclasses import dataclass, field
from enum import StrEnum

from analysis.diagnosis.findings import Finding
from analysis.diagnosis.signature import Signature, Text
from analysis.job.line import Line
from analysis.job.model import Communicator, Process, ProcessKind
from analysis.signals.anomaly import Anomaly
from analysis.signals.domains import SharedDomain
from analysis.signals.groups import AnomalyGroup
from analysis.vocabulary import Category, Confidence
from analysis.waits.mechanism import Mechanism

ESTABLISHED = "established"
"""The feature of a candidate for a failure that an investigation kept, or for a measured slowdown."""


class Grounds(StrEnum):
    """Why the confidence is what it is."""

    KNOWN_MESSAGE = "known_message"
    ERROR_AND_WAITS = "error_and_waits"
    WAITS_CONVERGE = "waits_converge"
    LIKELY_MESSAGE = "likely_message"
    UNKNOWN_MESSAGE = "unknown_message"
    CONFIRMED_BEFORE = "confirmed_before"
    RETRIEVED = "retrieved"
    REPORTED = "reported"
    KNOWN_CODE = "known_code"
    RIVAL = "rival"
    SEVERAL_SUSPECTS = "several_suspects"
    LOGS_MISSING = "logs_missing"
    EXCERPT = "excerpt"
    INDIRECT = "indirect"
    HOST_RECORD = "host_record"
    STACKS_AGREE = "stacks_agree"
    STACKS_DIFFER = "stacks_differ"
    MAY_BE_BUSY = "may_be_busy"
    LAST_LINES = "last_lines"
    NO_LEAD = "no_lead"
    CONFIRMED_BY_SIGNAL = "confirmed_by_signal"
    PLACE_AND_TIME = "place_and_time"
    PLACE_ALONE = "place_alone"
    SLOWED_FIRST = "slowed_first"
    TIME_ALONE = "time_alone"
    NOTICED_LATE = "noticed_late"
    UNTIMED = "untimed"
    ONE_CARD = "one_card"
    SEEN_TWICE = "seen_twice"
    SHARED_DOMAIN = "shared_domain"
    SHARED_IN_LOGS = "shared_in_logs"
    DISPUTES_LOGS = "disputes_logs"
    STEP_TIMES_ALONE = "step_times_alone"
    UNEXPLAINED_SLOWDOWN = "unexplained_slowdown"
    MODEL = "model"


class CandidateKind(StrEnum):
    """Where a candidate comes from. ``weights.yaml`` gives each kind its starting score."""

    ERROR = "error"
    WARNING = "warning"
    EXIT = "exit"
    WRAPPER = "wrapper"
    CONNECTION_ERROR = "connection_error"
    """A timeout or a reset that names no peer, and so may concern something else than a rank."""
    LAST_LINE = "last_line"
    """A suspect's last line, though nothing in it looks like an error."""
    PRECEDENT = "precedent"
    """The line that a correction named, where the analysis is about to make the same mistake again."""
    STOP_REQUEST = "stop_request"
    AWAITED = "awaited"
    """The processes at the end of the waits."""
    WEAKLY_AWAITED = "weakly_awaited"
    SECOND_AWAITED = "second_awaited"
    ODD_STACK = "odd_stack"
    SEVERAL_ODD_STACKS = "several_odd_stacks"
    FELL_SILENT = "fell_silent"
    STANDSTILL = "standstill"
    WAIT_LOOP = "wait_loop"
    CROSSED_CALLS = "crossed_calls"
    ALL_WAIT = "all_wait"
    VICTIMS_ONLY = "victims_only"
    FAILED_LINK = "failed_link"
    LINK_TO_DEAD_PEER = "link_to_dead_peer"
    PORT_DOWN = "port_down"
    UNCONFIRMED_PORT_DOWN = "unconfirmed_port_down"
    TLS_MISMATCH = "tls_mismatch"
    SIGNAL = "signal"
    """A group of anomalies in alarms, metrics or step times."""
    SLOWDOWN = "slowdown"
    """The straggler, or the slowdown itself, in a job that did not fail."""


@dataclass(frozen=True)
class ModelWording:
    """A language model's own words, as far as they were verified."""

    title: Text
    explanation: Text


@dataclass(eq=False, kw_only=True)
class Candidate:
    kind: CandidateKind
    mechanism: Mechanism
    category: Category
    confidence: Confidence
    """As proposed, the most that its evidence allows. In a verdict, also limited by its rivals."""
    grounds: Grounds
    evidence: list[Line]
    """Most telling first."""
    culprits: list[Process] = field(default_factory=list)
    whole_host: bool = False
    """The culprits are all the ranks of their host, so the host is blamed."""
    origins: list[Process] = field(default_factory=list)
    """Where the fault showed first, even if it is job-wide and nobody is blamed."""
    device: int | None = None
    """The card that the message names, for a culprit that has none of its own."""
    communicator: Communicator | None = None
    signature: Signature | None = None
    lead: Line | None = None
    """An unusual line that proves nothing, but is the best place to look next."""
    values: dict[str, str] = field(default_factory=dict)
    """Details for the wording, taken from the logs."""
    precedent: str | None = None
    """The precedent that had the same message."""
    reported_failure: str | None = None
    """The id of a public project's reported failure that its error matches."""
    articles: tuple[str, ...] = ()
    """Ids of those that closely match its lines."""
    statement: ModelWording | None = None
    """Takes the place of the usual title and explanation."""

    findings: list[Finding] = field(default_factory=list)
    """The alike events that it stands for, one for each process, the earliest first."""
    anomalies: AnomalyGroup | None = None
    """The alarms or metrics that it stands for, or that confirm a candidate from the logs."""
    effects: tuple[Anomaly, ...] = ()
    """The slowdown and the slow ranks that it accounts for."""
    domain: SharedDomain | None = None
    """What is blamed in place of the culprits."""
    features: dict[str, float] = field(default_factory=dict)
    """Those that are not zero."""
    score: float = 0.0
    """The log-odds against "no failure", once a verdict has scored it."""

    @property
    def is_own_error(self) -> bool:
        return self.mechanism in (Mechanism.ERROR, Mechanism.DIED)

    @property
    def logged_event(self) -> Finding | None:
        """Its first event, if one of the job's own processes logged that, and not a launcher or a host."""
        first = (one for one in self.findings[:1] if one.process.kind is not ProcessKind.HOST_LOG)
        return next((one for one in first if not one.exit), None)

    @property
    def is_from_logs(self) -> bool:
        return self.kind not in (CandidateKind.SIGNAL, CandidateKind.SLOWDOWN)

    @property
    def is_established(self) -> bool:
        return ESTABLISHED in self.features

    def shows_same_fault(self, other: "Candidate") -> bool:
        """For the candidates of one symptom. The symptom's own candidate is an effect of any other."""
        if self.anomalies is None or self.kind is CandidateKind.SLOWDOWN:
            return True
        return other.anomalies is not None and self.anomalies.is_part_of(other.anomalies)

    @property
    def rests_on_excerpt(self) -> bool:
        """Its evidence or its culprit's log is the output of ``grep``, which may have left any line out."""
        logs = (self.evidence, *(process.lines for process in self.culprits))
        return any(line.writer_id.path for lines in logs for line in lines)
