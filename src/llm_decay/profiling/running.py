"""Runs a prepared profile through the workflow, within its time budget."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import yaml

from llm_decay.core.errors import UserError
from llm_decay.core.layout import CACHE, RESULTS
from llm_decay.core.processes import as_owner
from llm_decay.core.runs import scale_of
from llm_decay.profiling.request import Prepared
from llm_decay.workflow.environments import home
from llm_decay.workflow.installed import launcher

_CARRIES_ON = "Every reply is saved, and the same command carries on."


def work_folder(label: str) -> Path:
    return home() / RESULTS / scale_of(label)


def run_profile(prepared: Prepared, minutes: float | None) -> Path:
    """Returns the folder that holds profile.html and profile.json."""
    config = home() / CACHE / "profiles" / f"{prepared.label}.yaml"
    config.write_text(yaml.safe_dump(prepared.overrides), encoding="utf-8")
    # Set-up and downloads log elsewhere, so the budget's clock starts when this folder appears.
    logs = home() / "logs" / scale_of(prepared.label)
    shutil.rmtree(logs, ignore_errors=True)
    command, variables = launcher(home())
    command += ["one-process", str(config)]
    with subprocess.Popen(command, env=variables | as_owner(), start_new_session=True) as workflow:
        # In a session of its own, the workflow would outlive a closed terminal or a cancelled job.
        handlers = {name: signal.signal(name, signal.default_int_handler) for name in (signal.SIGTERM, signal.SIGHUP)}
        try:
            while workflow.poll() is None and not logs.exists():
                time.sleep(0.2)
            status = workflow.wait(minutes and 60 * minutes)
        except subprocess.TimeoutExpired as error:
            raise UserError(
                f"The {minutes:g} minutes are up, and the profile is not finished. {_CARRIES_ON}"
            ) from error
        except KeyboardInterrupt as error:
            raise UserError(f"Stopped. {_CARRIES_ON}") from error
        finally:
            with suppress(ProcessLookupError):
                os.killpg(workflow.pid, signal.SIGKILL)
            for name, handler in handlers.items():
                signal.signal(name, handler)
    if status == -signal.SIGKILL:
        raise UserError(f"The profile was killed, most likely for want of memory. {_CARRIES_ON}")
    if status or not (work_folder(prepared.label) / "report" / "profile.html").exists():
        raise UserError("The profile is not finished, for the reason above.")
    return work_folder(prepared.label) / "report"
