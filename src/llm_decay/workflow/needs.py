"""`llm-decay needs`: what a scale takes, study by study, from the workflow's own plan."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from llm_decay.core.adapters import base_of, is_adapter
from llm_decay.core.cost import Work
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import files_of
from llm_decay.core.jobs import Job, walk
from llm_decay.core.sizes import Sizes, SourceSize, billions_in_gguf, load_sizes
from llm_decay.models.settings import RemoteModel
from llm_decay.studies import PAPERS, STUDIES
from llm_decay.workflow.config import Config
from llm_decay.workflow.plan import plan_study

_METHOD = """\
How each was estimated. config/sizes.yaml holds the assumptions, and each figure may be off by a factor of three.
  jobs       Counted in the workflow's plan.
  tokens     Each job's calls or steps, times a length: {item} for an item, {reply} for a reply,
             {chain_text} for a chain's text, {document:,} for a document and {distractors:,} for its distractors.
             Hidden reasoning comes on top.
  GPU hours  On H100s, none of which has been timed. A token takes 6 operations a parameter to train on
             and 2 to read, at {teraflops:g} TFLOP/s. Writing reads the weights at {terabytes_a_second:g} TB/s,
             for {replies_at_once} replies at once and at most {steps_a_second:g} times a second.
             Loading, scoring texts and the tests during training are left out.
  disk       2 bytes a parameter for each download, and 8 for each checkpoint: float32, and DVC's copy.
             A source counts in each study that uses it. Environments come on top.
`./run delegate_cost` works out that study's tokens and dollars from the real documents."""


def endpoint_of(job: Job) -> RemoteModel | None:
    """A judge's settings hold its model one level down."""
    settings: Any = getattr(job.settings, "judge", None) or job.settings
    model = getattr(settings, "model", None)
    return model if isinstance(model, RemoteModel) else None


def cost_of(job: Job, config: Config, sizes: Sizes) -> Work:
    study = STUDIES.get(job.step.removesuffix(f"_{job.place.name}"))
    return study.cost(job, config, sizes) if study else Work()


def billions_of(weights: Any, sizes: Sizes) -> float:
    """Of the model that a job runs: the download, or the user's folder in bf16, that its weights go back to."""
    if isinstance(weights, Path):
        if is_adapter(weights):
            base = base_of(weights)[0]
            if not isinstance(base, Path):
                raise UserError(
                    f"The estimate needs the size of {base}. Download it, and name that folder as the base."
                )
            weights = base
        return sum(
            billions_in_gguf(name, file.stat().st_size) if name.endswith(".gguf") else file.stat().st_size / 2e9
            for name, file in files_of(weights).items()
        )
    if weights.step == "fetch":
        return sizes.billions(weights.name)
    return billions_of(weights.inputs.get("weights") or weights.inputs["first"], sizes)


def billions_run(job: Job, work: Work, sizes: Sizes) -> float:
    """Of the model that a job builds or loads. 0 where it puts nothing through one."""
    return work.billions or (billions_of(job, sizes) if work != Work() else 0)


def amounts(job: Job, config: Config, sizes: Sizes) -> Iterator[tuple[str, float]]:
    yield "jobs", 1
    if job.step == "fetch":
        size = sizes.sources.get(str(job.name), SourceSize())
        yield "disk, GB", size.gigabytes + 2 * (size.billions or 0)
    elif (work := cost_of(job, config, sizes)) == Work():
        return
    elif endpoint_of(job):
        yield "API tokens in, millions", work.prompt_tokens / 1e6
        yield "API tokens out, millions", work.reply_tokens / 1e6
    else:
        billions = work.billions or billions_of(job, sizes)
        yield "GPU hours", work.gpu_seconds(billions, job.gpus, sizes) / 3600
        yield "disk, GB", 8 * billions * bool(work.trained_tokens)


def needs_of(config: Config, study: str) -> tuple[dict[str, float], list[str], list[str]]:
    """The amounts, the gated sources, and the variables that endpoints read."""
    planned, sizes = plan_study(config, study), load_sizes()
    jobs = walk([planned.metrics, *planned.figures])
    totals: dict[str, float] = defaultdict(float)
    for name, amount in (entry for job in jobs for entry in amounts(job, config, sizes)):
        totals[name] += amount
    fetched = (str(job.name) for job in jobs if job.step == "fetch")
    gated = [
        getattr(config.sources[name], "hub", name) for name in fetched if sizes.sources.get(name, SourceSize()).gated
    ]
    variables = {
        name for model in filter(None, map(endpoint_of, jobs)) for name in (model.api_key_env, model.base_url_env)
    }
    return totals, sorted(gated), sorted(filter(None, variables))


def describe_needs(config: Config) -> str:
    import pandas as pd  # The Snakefile reads this module, and may lack pandas.

    found = {study: needs_of(config, study) for study in PAPERS}
    columns = ["jobs", "GPU hours", "API tokens in, millions", "API tokens out, millions", "disk, GB"]
    table = pd.DataFrame({study: dict(totals) for study, (totals, _, _) in found.items()}).T
    table = table.reindex(columns=columns).fillna(0)
    table.loc["all"] = table.sum()
    lines = [f"The scale {config.scale} needs about:", "", table.to_string(float_format=_rounded), ""]
    for study, (_, gated, variables) in found.items():
        lines += [f"{study}:", f"  gated (HF_TOKEN): {', '.join(gated) or 'none'}"]
        lines += [f"  for endpoints: {', '.join(variables) or 'nothing'}"]
    return "\n".join([*lines, "", _METHOD.format_map(dict(load_sizes()))])


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"
