"""`llm-decay score`: the study's measures, for anyone's texts."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from filelock import FileLock
from huggingface_hub import cached_assets_path

from llm_decay.core.errors import UserError
from llm_decay.core.files import replace_folder
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.planner import source_of
from llm_decay.core.records import read_records
from llm_decay.core.step import Step
from llm_decay.sources.fetch import fetch
from llm_decay.sources.settings import FetchSettings
from llm_decay.telephone.score.flags import without_hashtags
from llm_decay.telephone.score.measures import load_toxicity, measure
from llm_decay.telephone.score.properties import PROPERTIES, Property
from llm_decay.workflow.config import load_config


def parse_metrics(listed: str) -> list[Property]:
    names = [name.strip().casefold() for name in listed.split(",") if name.strip()]
    known: dict[str, Property] = {name: name for name in PROPERTIES}
    if unknown := [name for name in names or [""] if name not in known]:
        raise UserError(f"There is no metric '{unknown[0]}'. Choose from {', '.join(PROPERTIES)}.")
    return [known[name] for name in dict.fromkeys(names)]


def score_file(
    file: Path, metrics: Sequence[Property] = PROPERTIES, column: str = "text", strip_hashtags: bool = False
) -> pd.DataFrame:
    """A row for each record, in the file's order. The whole file is read before any model is."""
    texts = [record.verbatim(column) for record in read_records(file, [column], verbatim=True)]
    if not texts:
        raise UserError(f"{file.name} holds no text. Add at least one row.")
    if strip_hashtags:
        texts = list(map(without_hashtags, texts))
    return measure(texts, load_toxicity(_toxicity_weights()) if "toxicity" in metrics else None, metrics)


def _toxicity_weights() -> Path:
    """The workflow's copy if it has one. Otherwise they are fetched once, into the Hugging Face hub's cache."""
    config = load_config({})
    job = source_of(config, config.telephone.toxicity_model)
    if isinstance(job, Path):
        return job
    if (WORKFLOW / job.receipt).exists():
        return WORKFLOW / job.folder
    cache = cached_assets_path("llm-decay", job.folder.name)
    with FileLock(cache / "lock"):
        if not (cache / "weights").exists():
            fetch(FetchSettings.model_validate(job.settings), step := Step.within(cache))
            replace_folder(step.out, cache / "weights")
    return cache / "weights"
