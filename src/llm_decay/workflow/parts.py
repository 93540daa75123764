"""A study's jobs, grouped into the parts in which it is run and published: its seeds, say, or its models."""

from llm_decay.core.jobs import Job
from llm_decay.studies import named
from llm_decay.workflow.sharing import behind


def parts_of(rows: Job, study: str) -> dict[str, list[Job]]:
    """The jobs that `rows` gathers, by part. The order follows the config's lists, which a frozen design holds."""
    jobs = rows.upstream()
    stated = {job.receipt: name for job in jobs if (name := named(study).part_of(job))}
    names = list(dict.fromkeys(stated.values())) or [study]
    parts: dict[str, list[Job]] = {name: [] for name in names}
    for job in jobs:
        read = [stated[one.receipt] for one in behind(job) if one.receipt in stated]
        parts[max(read, key=names.index, default=names[0])].append(job)
    return parts


def first_parts(rows: Job, study: str, count: int) -> list[Job]:
    """In the order of `rows`, so that an early part's rows stay as they are in the whole."""
    taken = {job.receipt for jobs in list(parts_of(rows, study).values())[:count] for job in jobs}
    return [job for job in rows.upstream() if job.receipt in taken]
