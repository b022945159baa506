"""What a route works with, and the FastAPI dependencies that provide it."""

from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request

from analysis.vocabulary import Language
from app.api.access import Bearer, authorise, entitled, team_of_request
from app.api.callers import Caller
from app.api.installation import Installation, TheInstallation
from app.api.later_facts import later_facts
from app.api.models import Diagnosis
from app.api.queries.reports import ReportSource
from app.api.queries.stored_secrets import mask_stored
from app.api.rights import Right
from app.site import Site
from app.store.approvals import ApprovalRow
from app.store.files import Folder
from app.store.tables import DiagnosisRow, State

_NOT_DONE = {
    State.QUEUED: "The diagnosis is still queued.",
    State.RUNNING: "The diagnosis is still running.",
    State.ERROR: "The diagnosis failed: {error}",
    State.CANCELLED: "The diagnosis was cancelled.",
}


class Service:
    """The installation as one caller sees it. Its storage, log roots and knowledge are one team's.

    With no ``team``, the storage holds every team's rows, and the rest is that of the caller's own team.
    """

    def __init__(self, installation: Installation, caller: Caller, team: str | None) -> None:
        self._installation, self.caller, self.team = installation, caller, team or caller.team
        self.settings = installation.settings.for_team(self.team)
        self.storage = installation.storage.of(team)
        self.intake = installation.intake(self.team)
        self.query_pool, self.slow_query_pool = installation.query_pool, installation.slow_query_pool

    def sites(self) -> list[Site]:
        """The knowledge of each team that it covers."""
        return [
            Site(self.settings.for_team(one))
            for one in self.settings.every_team()
            if self.storage.covers(one)
        ]

    def routed(self, namespace: str | None, account: str | None) -> "Service":
        """For the team that has this namespace or Slurm account, if one has."""
        if team := self.settings.team_having(namespace, account):
            return Service(self._installation, self.caller, entitled(self.caller, team, self.settings))
        return self

    def may_go_on(self) -> bool:
        """False once the server is stopping, or the caller's token has been revoked."""
        return not self._installation.stopping.is_set() and self._installation.callers.is_valid(self.caller)

    def takes_approvals(self) -> bool:
        return bool(self.settings.executor_url) and self._installation.callers.has_approver(self.storage.team)

    def check_targets(self, approval: ApprovalRow, *, restart: bool) -> None:
        """A plan's nodes and job id come from the sender of the logs, who may have made them up."""
        if self._installation.callers.is_fleet_wide(self.caller):
            return
        team = self.settings.every_team()[self.team]
        if node := next((one for one in approval.node_names if not team.has_node(one)), None):
            raise HTTPException(
                403, f"{node} is not among the nodes of the team {self.team}; ask a fleet-wide approver."
            )
        if restart and not team.has_job(approval.job_id):
            raise HTTPException(
                403, f"This job is not among the jobs of the team {self.team}; ask a fleet-wide approver."
            )

    def receipt(self, row: DiagnosisRow) -> Diagnosis:
        """A repeated request returns the first one's diagnosis, whose outcome a mere sender may not read."""
        hidden: dict[str, object] = {"verdict": None, "error": None, "ticket": None, "log_paths": []}
        return Diagnosis.of(row).model_copy(update=None if self.caller.may(Right.READ) else hidden)

    def report_source(self, diagnosis: DiagnosisRow, language: Language) -> ReportSource:
        folder = self.storage.files.folder(diagnosis.id)
        return ReportSource(folder, language, self.settings, later_facts(diagnosis, self.storage, language))


def authorised_service(request: Request, installation: TheInstallation, bearer: Bearer) -> Service:
    caller = authorise(request, installation, bearer)
    return Service(installation, caller, team_of_request(request, caller, installation))


TheService = Annotated[Service, Depends(authorised_service)]


def _diagnosis(service: TheService, id: Annotated[str, Path(examples=["5f0c9a1be2d34c77"])]) -> DiagnosisRow:
    if diagnosis := service.storage.diagnoses.get(id):
        return diagnosis
    raise HTTPException(404, f"There is no diagnosis {id}.")


TheDiagnosis = Annotated[DiagnosisRow, Depends(_diagnosis)]


async def _done(service: TheService, diagnosis: TheDiagnosis) -> DiagnosisRow:
    if diagnosis.state is not State.DONE:
        raise HTTPException(409, _NOT_DONE[diagnosis.state].format(error=diagnosis.error))
    folder = service.storage.files.folder(diagnosis.id)
    if not folder.masked.exists() and folder.path.exists():
        await service.query_pool.run(mask_stored, folder)
    return diagnosis


DoneDiagnosis = Annotated[DiagnosisRow, Depends(_done)]


async def _folder(service: TheService, diagnosis: DoneDiagnosis) -> Folder:
    return service.storage.files.folder(diagnosis.id)


DoneFolder = Annotated[Folder, Depends(_folder)]


def _report_source(service: TheService, diagnosis: DoneDiagnosis, lang: Language = "en") -> ReportSource:
    return service.report_source(diagnosis, lang)


TheReport = Annotated[ReportSource, Depends(_report_source)]
