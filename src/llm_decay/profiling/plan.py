"""The jobs of a profile: those of each study that it names, and its report."""

from llm_decay.audit.manifest import published_runs
from llm_decay.errors import UserError
from llm_decay.layout import EVIDENCE, PACKAGE, RESULTS, WORKFLOW
from llm_decay.profiling.settings import scale_of
from llm_decay.workflow.config import Config
from llm_decay.workflow.jobs import Inputs, Job
from llm_decay.workflow.plan import plan_study

_FIGURES = ("generations.png", "interactions.png")


def plan_profile(config: Config) -> Job:
    if config.profile is None:
        raise UserError("The config names no model to profile. Use `llm-decay profile MODEL`.")
    own = config.model_copy(update={"scale": scale_of(config.profile.label)})
    plans = [plan_study(own, study) for study in config.profile.studies]
    inputs: Inputs = {
        "rows": [plan.rows for plan in plans],
        "estimates": [plan.estimates for plan in plans],
        "figure": [job for plan in plans for job in plan.figures if job.main in _FIGURES],
        "published": published_runs(WORKFLOW / EVIDENCE),
        "template": PACKAGE / "profiling" / "templates",
    }
    return Job("profile_report", RESULTS / own.scale / "report", settings=config.profile, inputs=inputs)
