"""The telephone study's four measures, for anyone's texts."""

import unicodedata
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock
from huggingface_hub import cached_assets_path

from llm_decay.core.errors import UserError
from llm_decay.core.files import replace_folder
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.planner import source_of
from llm_decay.core.step import Step
from llm_decay.models.text import valid_unicode
from llm_decay.sources.fetch import fetch
from llm_decay.sources.settings import FetchSettings
from llm_decay.telephone.score.measures import load_toxicity, measure
from llm_decay.telephone.score.properties import PROPERTIES, Property
from llm_decay.workflow.config import load_config


def parse_metrics(listed: str) -> list[Property]:
    names = [name.strip().casefold() for name in listed.split(",") if name.strip()]
    known: dict[str, Property] = {name: name for name in PROPERTIES}
    if unknown := [name for name in names or [""] if name not in known]:
        raise UserError(f"There is no metric '{unknown[0]}'. Choose from {', '.join(PROPERTIES)}.")
    return [known[name] for name in dict.fromkeys(names)]


def score_texts(texts: Iterable[str], metrics: Sequence[str] = PROPERTIES) -> pd.DataFrame:
    """A row for each text, in their order. A blank text gets missing values."""
    listed = [texts] if isinstance(texts, str) else list(texts)
    if odd := [place for place, text in enumerate(listed, start=1) if not isinstance(text, str)]:
        raise UserError(f"Text {odd[0]} is {listed[odd[0] - 1]!r:.40}, and no string. Give '' for a missing one.")
    chosen = parse_metrics(metrics if isinstance(metrics, str) else ",".join(metrics))
    composed = [unicodedata.normalize("NFC", valid_unicode(text)) for text in listed]
    return measure(composed, _toxicity() if "toxicity" in chosen else None, chosen)


def _toxicity() -> Any:
    # Without torch, this fails before the download and not after it.
    import_module("llm_decay.telephone.score.toxicity")
    return load_toxicity(_toxicity_weights())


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
