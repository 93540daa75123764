"""What the study needs of the machine: a sandbox."""

from collections.abc import Iterator

from llm_decay.core.config import BaseConfig
from llm_decay.core.findings import Finding, Level
from llm_decay.core.jobs import Job
from llm_decay.delegate.run.sandbox import why_no_sandbox
from llm_decay.delegate.settings import Relays

_REMEDY = "Install bubblewrap and allow user namespaces"


def _runs_code(job: Job) -> bool:
    has_tools = isinstance(job.settings, Relays) and job.settings.protocol.editor != "rewrite"
    return has_tools or job.step == "delegate_behaviour"


def requirements(due: list[Job], config: BaseConfig) -> Iterator[Finding]:
    if config.delegate.without_sandbox == "skip" and (reason := why_no_sandbox()):
        yield Finding(Level.WARNING, "sandbox", f"Tools and the tests of Python are left out, as {reason}. {_REMEDY}.")
    elif not any(map(_runs_code, due)):
        return
    elif reason := why_no_sandbox():
        remedy = f"{_REMEDY}, or set delegate.without_sandbox to skip."
        yield Finding(Level.STOP, "sandbox", f"Tools and the tests of Python need it, and {reason}. {remedy}")
    else:
        yield Finding(Level.FINE, "sandbox", "Python runs inside bubblewrap.")
