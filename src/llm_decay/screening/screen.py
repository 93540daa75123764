"""From a corpus to the figures that `llm-decay screen` reports."""

import ctypes
import gc
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow

from llm_decay.brainrot.prepare.arms import rule_of
from llm_decay.brainrot.prepare.settings import KINDS
from llm_decay.brainrot.settings import Selection
from llm_decay.screening.advice import advice
from llm_decay.screening.counting import Counts, count
from llm_decay.screening.published import NAMES, published_evidence
from llm_decay.screening.tokenizing import find_tokenizer
from llm_decay.stats.means import mean
from llm_decay.stats.measures import finite
from llm_decay.telephone.score.properties import PROPERTIES
from llm_decay.text_scores import score_texts
from llm_decay.training.settings import Batching
from llm_decay.workflow.config import load_config

# Blocks above this size then go back to the system when they are freed.
_M_MMAP_THRESHOLD = -3
_QUANTILES = {"shortest": 0, "tenth": 0.1, "median": 0.5, "ninetieth": 0.9, "longest": 1}


def screen(
    corpus: Path,
    batching: Batching,
    column: str = "text",
    popularity: Sequence[str] | None = None,
    tokenizer: str | None = None,
    sample: int = 200,
) -> dict[str, Any]:
    """`tokenizer` is by default that of our run."""
    config, evidence = load_config({"scale": "paper"}), published_evidence()
    limits, tokenizer = config.brainrot.selection, tokenizer or evidence.model
    counts = count(corpus, column, popularity, limits.popularity_columns, find_tokenizer(tokenizer, config), sample)
    lengths = np.array(counts.lengths)
    found = {
        "posts": len(lengths),
        "blank": counts.blank,
        "tokens": int(lengths.sum()),
        "tokenizer": tokenizer,
        "lengths": {name: float(np.quantile(lengths, share)) for name, share in _QUANTILES.items()},
        "duplicates": {"exact": _repeats(counts.texts), "same_words": _repeats(counts.words)},
        "rules": _by_the_rules(counts, lengths, limits),
        "training": batching.model_dump(include={"batch_size", "max_length", "packing"}),
        "per_million_tokens": {name: rates(lengths, batching, name == "packed") for name in ("unpacked", "packed")},
        "published": {
            "run": evidence.run,
            "arms": {
                NAMES[arm]: own | {"loss": evidence.losses[arm].model_dump() if arm in evidence.losses else None}
                for arm, own in evidence.rates.items()
            },
        },
    }
    texts = counts.sample
    del counts, lengths
    return found | {"sample": _measured(texts), "advice": advice(found, evidence)}


def _release_memory() -> None:
    """The toxicity classifier needs most of a gigabyte, and allocators keep what the pass has freed."""
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if hasattr(glibc := ctypes.CDLL(None), "malloc_trim"):
        glibc.malloc_trim(0)
        glibc.mallopt(_M_MMAP_THRESHOLD, 2**17)


def _repeats(hashes: Sequence[int]) -> float:
    """The share of posts that an earlier one equals."""
    ordered = np.sort(np.asarray(hashes))
    return float((ordered[1:] == ordered[:-1]).sum() / len(ordered))


def rates(lengths: np.ndarray, batching: Batching, packing: bool) -> dict[str, float]:
    """In a million tokens, as our trainer counts: a long post is split, and each piece gets an end token."""
    tokens, pieces = int(lengths.sum()), int(np.ceil(lengths / (batching.max_length - 1)).sum())
    examples = (tokens + pieces) / batching.max_length if packing else pieces
    return {"steps": 1e6 * examples / batching.batch_size / tokens, "end_tokens": 1e6 * pieces / tokens}


def _by_the_rules(counts: Counts, lengths: np.ndarray, limits: Selection) -> dict[str, Any]:
    """The shares of posts and of tokens in the pools of the paper's M1, and of its rule on length alone."""
    popularity, shares = np.asarray(counts.popularity), {}
    for intervention in ["length", "m1"] if counts.popularity_columns else ["length"]:
        for kind in KINDS:
            rule = rule_of(intervention, kind, limits)
            taken = _where(rule.takes_length, lengths) & _where(rule.takes_popularity, popularity)
            shares[f"{intervention}-{kind}"] = {
                "posts": float(taken.mean()),
                "tokens": float(lengths[taken].sum() / lengths.sum()),
            }
    cuts = limits.model_dump(include={"junk_shorter_than", "control_longer_than", "popular_above"})
    return cuts | {"popularity_columns": counts.popularity_columns, "shares": shares}


def _where(takes: Any, values: np.ndarray) -> np.ndarray:
    return np.isin(values, [value for value in np.unique(values) if takes(value)])


def _measured(texts: list[str]) -> dict[str, Any]:
    """A measure whose library is not installed is None."""
    found: dict[str, Any] = dict.fromkeys(PROPERTIES if texts else ())
    for name in found:
        _release_memory()
        try:
            found[name] = finite(mean(score_texts(texts, [name])[name]).columns())
        except ModuleNotFoundError:
            continue
    return found
