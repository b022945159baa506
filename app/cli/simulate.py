"""``loganalyzer simulate``: writes a seeded Ascend job with an injected fault, and the truth beside it."""

import argparse
import sys
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path

from app.cli.errors import UsageError
from log_fixtures.simulator import FAULTS, STORIES, Scenario, ScenarioError, simulate, simulate_story
from log_fixtures.simulator.scenario import CHOICES, MAX_RANKS, MIN_RANKS, SOURCES, SWITCHES

_DEFAULT_FAULT = "hbm_ecc"
_OPTION_HELP = {
    "generation": "the CANN wording",
    "setup": "how communicators are created",
    "layout": "how the files are arranged",
    "launcher": "torchrun stops a host after its first failure; a script stops nobody",
    "heartbeats": "HCCL's LOST and STUCK events",
    "common_noise": "harmless errors on every rank",
    "rare_noise": "harmless errors on a few ranks",
    "clock_skew": "clocks that differ by seconds and by time zones",
    "container_pids": "pids that repeat across hosts and runs",
    "shifted_cards": "logical card ids that differ from the physical ones",
    "rotation": "run logs that have lost their identity lines",
    "missing_hosts": "hosts whose logs were not collected",
    "older_runs": "an earlier job's logs in the same folders",
    "alarms": "the form in which alarms are handed over",
    "metrics": "saved Prometheus replies, or npu_*_details.csv",
    "trace": "what shows whom the ranks wait for",
    "step_lines": "how the script logs its steps",
    "ending": "how far a slow job has come",
    "decoys": "old, harmless and other hosts' alarms",
    "topology": "a map of the hosts' switches, racks and storage",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, help="a new or empty folder for the job")
    parser.add_argument("--list", action="store_true", help="show the faults and stories, and exit")
    parser.add_argument("--fault", help=f"what goes wrong (default: {_DEFAULT_FAULT}, or the story's own)")
    parser.add_argument("--story", help="write several attempts of one job, such as a restart loop")
    parser.add_argument("--attempts", type=int, metavar="N", help="how many, if not the story's own number")
    parser.add_argument("--ranks", type=int, default=32, help=f"{MIN_RANKS} to {MAX_RANKS} (default: 32)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same logs (default: 0)")
    parser.add_argument("--nonsense", action="store_true", help="replace the cause's wording by nonsense")
    parser.add_argument(
        "--filler-bytes", type=int, default=0, metavar="N", help="pad each rank's run log with INFO lines"
    )
    parser.add_argument("--flight-recorder", action="store_true", help="write torch_npu's dumps at a timeout")
    seeded = parser.add_argument_group("chosen by the seed unless given")
    for role in ("tensor", "pipeline", "expert"):
        seeded.add_argument(
            f"--{role}", type=int, metavar="N", help=f"the size of the {role}-parallel groups"
        )
    for name, choices in (CHOICES | SOURCES).items():
        seeded.add_argument(_option(name), choices=list(dict.fromkeys(choices)), help=_OPTION_HELP[name])
    for name in (*SWITCHES, "decoys", "topology"):
        seeded.add_argument(_option(name), action=argparse.BooleanOptionalAction, help=_OPTION_HELP[name])


def run(args: argparse.Namespace) -> int:
    if args.list:
        width = max(map(len, FAULTS))
        print("\n".join(f"{name:{width}}  {fault.description}" for name, fault in FAULTS.items()))
        print("\nFor --story:")
        print("\n".join(f"{name:{width}}  {story.description}" for name, story in STORIES.items()))
        return 0
    try:
        scenario = _scenario(args)
        if args.story:
            _write_story(args, scenario)
        else:
            _write_job(args, scenario)
    except BrokenPipeError:
        raise
    except (ScenarioError, OSError) as error:
        raise UsageError(str(error)) from error
    return 0


def _scenario(args: argparse.Namespace) -> Scenario:
    folder: Path | None = args.folder
    if folder is None:
        raise UsageError("name a folder to write to, or use --list")
    for kind, name, known in (("fault", args.fault, FAULTS), ("story", args.story, STORIES)):
        if name is not None and name not in known:
            nearest = get_close_matches(name, known, 1)
            hint = f"did you mean {nearest[0]}?" if nearest else "--list shows them"
            raise UsageError(f"there is no {kind} named {name!r}; {hint}")
    if args.attempts is not None and not args.story:
        raise UsageError("--attempts needs a --story")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} exists and is not an empty folder")
    given = {field.name: getattr(args, field.name) for field in fields(Scenario)}
    given["fault"] = args.fault or (STORIES[args.story].fault if args.story else _DEFAULT_FAULT)
    return Scenario(**given)


def _write_job(args: argparse.Namespace, scenario: Scenario) -> None:
    truth = simulate(scenario, args.folder)
    for name, needed in FAULTS[truth.fault].constraints.items():
        if getattr(args, name) not in (None, needed):
            print(f"Ignored {_option(name)}: {truth.fault} fixes that choice.", file=sys.stderr)
    if args.nonsense and not truth.scenario["nonsense"]:
        print(f"Ignored --nonsense: {truth.fault} has no wording of its own.", file=sys.stderr)
    print(f"{truth.why}\nLogs:  {args.folder / 'logs'}\nTruth: {args.folder / 'expected.json'}")


def _write_story(args: argparse.Namespace, scenario: Scenario) -> None:
    for attempt in simulate_story(args.story, scenario, args.folder, attempts=args.attempts):
        print(f"{attempt.logs}  {attempt.truth.why}")


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")
