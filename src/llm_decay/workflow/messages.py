"""What a run says while it goes, and when it ends."""

import logging
import os
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from llm_decay.core.jobs import Job
from llm_decay.core.layout import CACHE, RESULTS
from llm_decay.core.logs import QUIET
from llm_decay.core.runs import RELEASE

# Failed jobs leave their messages here.
FAILED = CACHE / "failures"
_HIDDEN_EVENTS = ("job_info", "job_started", "job_finished", "run_info", "resources_info", "workflow_started")
_HIDDEN = (
    "Select jobs",
    "Activating conda",
    "Assuming unrestricted",
    "Using ",
    "host: ",
    "Downloading and",
    "Cleaning up",
    # ./run does set them, by a variable that Snakemake does not read.
    "Your conda installation is not configured to use strict channel",
)
# With more figures than this, their folders are listed.
_MOST_LISTED = 25


def show_progress() -> None:
    """On the terminal, a line for each model's job and each twentieth of the run. .snakemake/log keeps the rest."""
    os.environ[QUIET] = "1"
    names: dict[int, str] = {}
    finished: list[str] = []

    def shown(record: Any) -> bool:
        event = str(getattr(record, "event", ""))
        if event == "job_info" and record.priority:
            names[record.jobid] = f"{record.rule_name} {record.wildcards.get('job', '').rpartition('-')[0]}"
        elif event == "job_finished":
            finished[:] = [names.get(record.job_id, "")]
        elif event == "progress" and (any(finished) or record.done % max(1, record.total // 20) == 0):
            print(f"[{record.done} of {record.total} jobs]", *filter(None, finished), file=sys.stderr, flush=True)
        return event not in (*_HIDDEN_EVENTS, "progress") and not str(record.msg).startswith(_HIDDEN)

    for handler in logging.getLogger("snakemake.logging").handlers:
        if not isinstance(handler, logging.FileHandler):
            handler.filters.insert(0, shown)


def say_what_failed() -> None:
    messages = FAILED.read_text(encoding="utf-8").split("\0") if FAILED.exists() else []
    cause = "".join(dict.fromkeys(messages)) or "A job failed or was stopped: see above, and in logs/."
    print(f"\n{cause}\nFinished work is kept, and the same command carries on.", file=sys.stderr)


def say_where_to_look(made: list[Job]) -> None:
    folders: dict[Path, list[Path]] = defaultdict(list)
    for job in (job for job in made if job.main):
        folders[job.folder].append(job.product)
    are_many = sum(map(len, folders.values())) > _MOST_LISTED
    lines: list[object] = []
    for folder, files in sorted(folders.items()):
        lines += [f"{folder}/ has {len(files)} figures"] if are_many and len(files) > 1 else files
    for job in made:
        if job.step == "rows" and job.place.is_relative_to(RESULTS / RELEASE):
            lines.append(
                f"{job.folder} holds a reanalysis, for `llm-decay publish NAME --reanalysis {job.place.parent.name}`"
            )
        elif job.step == "estimates":
            lines.append(f"{job.folder.parent}/rows and /estimates hold its tables")
        elif job.name == "cost":
            lines.append(job.folder / "cost.csv")
    print("\nDone. Where to look:", *(f"  {line}" for line in lines), sep="\n", file=sys.stderr)
