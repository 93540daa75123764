"""How much of its starting text's meaning each text of a chain keeps."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.devices import choose_device, device_name
from llm_decay.models.embedders import load_embedder

_CHAIN = ["model", "task", "start", "repeat"]


def measure_meaning(chains: list[Path], embedder: Path, step: Step) -> None:
    """Write compounding_meanings.csv: the cosine similarity of each usable text to its chain's start."""
    device = choose_device()
    model = load_embedder(embedder, device)
    links = pd.DataFrame(link for folder in chains for link in read_written(folder / "chains.jsonl"))
    table = meanings(links, lambda texts: model.encode(texts, normalize_embeddings=True))
    write_table(table, step.out / "compounding_meanings.csv", digits=4)
    step.facts |= {"device": device_name(device), "tokens_read": model.max_seq_length}


def meanings(links: pd.DataFrame, embed: Callable[[list[str]], Any]) -> pd.DataFrame:
    """`embed` gives unit vectors."""
    usable = links[links["usable"]].sort_values([*_CHAIN, "generation"])
    texts = sorted(set(usable["text"]))
    vectors = dict(zip(texts, np.asarray(embed(texts), dtype=float), strict=True))
    starts = usable.groupby(_CHAIN)["text"].transform("first")
    similarities = [vectors[start] @ vectors[text] for start, text in zip(starts, usable["text"], strict=True)]
    return usable[[*_CHAIN, "generation"]].assign(meaning=similarities)
