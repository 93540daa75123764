"""What a variation reuses, and what the rest would take."""

import math
import os
from collections.abc import Mapping
from statistics import fmean

from llm_decay.audit.evidence import PublishedRun
from llm_decay.core.cost import Work
from llm_decay.core.errors import UserError
from llm_decay.core.jobs import Job, walk
from llm_decay.core.sizes import Sizes, SourceSize, load_sizes
from llm_decay.workflow.config import Config
from llm_decay.workflow.currency import Currency
from llm_decay.workflow.due import due_jobs
from llm_decay.workflow.environments import uses_gpus
from llm_decay.workflow.needs import billions_run, cost_of, endpoint_of


def describe_cost(rows: Job, config: Config, added: Mapping[str, SourceSize], published: PublishedRun) -> str:
    """Whatever store/ has must be in results/ already."""
    sizes = load_sizes().model_copy(update={"sources": load_sizes().sources | dict(added)})
    jobs = [job for job in walk([rows]) if job.is_costly]
    due = [job for job in due_jobs([rows], Currency()) if job.is_costly]
    lines = [f"Jobs reused: {len(jobs) - len(due)} of {len(jobs)}."]
    if due and not any(part.outputs for part in published.manifest.parts):
        lines.append(f"{published.manifest.run} was published without its jobs, so only those in results/ are reused.")
    try:
        works = [(job, _at_published_lengths(job, cost_of(job, config, sizes), published)) for job in due]
        seconds = sum(_seconds(job, work, sizes, published) for job, work in works if not endpoint_of(job))
    except UserError as error:
        return "\n".join([*lines, f"Their cost is not known. {error}"])
    if due:
        minutes = max(1, math.ceil(seconds / 60))
        lines.append(f"Time: about {minutes:,} minutes on this machine, after any set-up. Saved replies shorten that.")
    if hosted := [(model.prices, work) for job, work in works if (model := endpoint_of(job))]:
        total = sum((work for _, work in hosted), Work())
        is_priced = all(prices for prices, _ in hosted)
        dollars = f"about ${sum(work.dollars(prices) for prices, work in hosted):,.2f}" if is_priced else "no --prices"
        lines.append(
            f"The endpoint comes on top: {total.calls:,.0f} calls, {total.prompt_tokens:,.0f} tokens in and "
            f"{total.reply_tokens:,.0f} out ({dollars})."
        )
    return "\n".join(lines)


def _at_published_lengths(job: Job, work: Work, published: PublishedRun) -> Work:
    """Prompts and replies are taken to be as long as those of the same step were."""
    same = (one.facts for one in published.receipts.values() if one.step == job.step)
    facts = [one for one in same if one.keys() >= {"statuses", "prompt_tokens", "reply_tokens"}]
    if not (calls := sum(sum(one["statuses"].values()) for one in facts)):
        return work
    return Work.of(work.calls, *(sum(one[key] for one in facts) / calls for key in ("prompt_tokens", "reply_tokens")))


def _seconds(job: Job, work: Work, sizes: Sizes, published: PublishedRun) -> float:
    if uses_gpus():
        return work.gpu_seconds(billions_run(job, work, sizes), job.gpus, sizes)
    cores = len(os.sched_getaffinity(0))
    # The speeds in sizes.yaml are those of language models, so a tiny one that the job builds goes by our receipts.
    if work.billions and (same := [one.work for one in published.receipts.values() if one.step == job.step]):
        return fmean(same) / min(cores, 2)
    return work.cpu_seconds(billions_run(job, work, sizes), cores, sizes)
