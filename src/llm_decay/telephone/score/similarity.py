"""How alike in meaning the chains of one task are, at their start and at their end."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.devices import choose_device, device_name
from llm_decay.models.embedders import load_embedder


def compare_chains(chains: Path, embedder: Path, step: Step) -> None:
    """Write telephone_pairs.csv: for each pair of starting texts in the main arm, two mean cosine similarities."""
    device = choose_device()
    model = load_embedder(embedder, device)
    links = pd.DataFrame(read_written(chains / "chains.jsonl"))
    last = links.loc[links["experiment"] == "main", "generation"].max()
    pairs = pairs_table(links, last, lambda texts: model.encode(texts, normalize_embeddings=True))
    write_table(pairs, step.out / "telephone_pairs.csv", digits=6)
    step.facts |= {"device": device_name(device), "tokens_read": model.max_seq_length}


def pairs_table(links: pd.DataFrame, last: int, embed: Callable[[list[str]], Any]) -> pd.DataFrame:
    """`embed` gives unit vectors. `pairs` counts the pairs of chains that both reached the last generation."""
    ends = links[(links["experiment"] == "main") & links["usable"] & links["generation"].isin([0, last])]
    texts = sorted(set(ends["text"]))
    vectors = dict(zip(texts, np.asarray(embed(texts), dtype=float), strict=True))
    return pd.DataFrame(
        {"model": model, "task": task} | pair
        for (model, task), rows in ends.groupby(["model", "task"])
        for pair in _pairs(rows, vectors)
    )


def _pairs(rows: pd.DataFrame, vectors: dict[str, Any]) -> Iterator[dict[str, Any]]:
    first, sums, counts = {}, {}, {}
    for name, texts in rows.groupby("start"):
        first[name] = vectors[texts.loc[texts["generation"] == 0, "text"].iloc[0]]
        finals = [vectors[text] for text in texts.loc[texts["generation"] > 0, "text"]]
        sums[name], counts[name] = sum(finals, 0 * first[name]), len(finals)
    for one, other in combinations_with_replacement(first, 2):
        pairs, total = counts[one] * counts[other], sums[one] @ sums[other]
        if one == other:
            # No chain is paired with itself, and each pair counts once.
            pairs, total = (pairs - counts[one]) // 2, (total - counts[one]) / 2
        similarities = {"first": first[one] @ first[other], "last": total / pairs if pairs else np.nan}
        yield {"start": one, "other": other, "pairs": pairs, **similarities}
