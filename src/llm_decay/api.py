"""What the commands do, from Python. docs/python.md has an example of each."""

from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.audit.evidence import PublishedRun
from llm_decay.core.errors import UserError
from llm_decay.documents.comparing import Comparison, compare_document
from llm_decay.documents.disk import from_paths
from llm_decay.telephone.analyse import attractors
from llm_decay.text_scores import score_texts
from llm_decay.variation.published import load_run
from llm_decay.variation.running import Variation, vary

__all__ = [
    "Comparison",
    "PublishedRun",
    "UserError",
    "Variation",
    "diff_documents",
    "fit_attractor",
    "load_run",
    "score_texts",
    "vary",
]


def fit_attractor(chains: Iterable[Sequence[float]], starts: Sequence[Hashable] | None = None) -> pd.Series:
    """Each chain is one measure's values, from the starting text to the last generation.

    `starts` names each chain's starting text, if some chains share one. A chain with a missing end is left out.
    """
    try:
        rows = chains.to_numpy() if isinstance(chains, pd.DataFrame) else chains
        values = [np.asarray(chain, dtype=float) for chain in rows]
    except (TypeError, ValueError) as error:
        raise UserError("A chain is a list of numbers. Score its texts first, with score_texts.") from error
    if not values or any(chain.ndim != 1 or len(chain) < 2 or np.isinf(chain).any() for chain in values):
        raise UserError("Each chain needs finite values for its starting text and for at least one generation.")
    if len({len(chain) for chain in values}) > 1:
        raise UserError("The chains differ in length. Cut them to one generation, or fill short ones with NaN.")
    if starts is not None and len(starts) != len(values):
        raise UserError(f"There are {len(values)} chains and {len(starts)} starts. Give one for each.")
    names = list(map(str, range(len(values)) if starts is None else starts))
    found = attractors.fit_attractor([chain[0] for chain in values], [chain[-1] for chain in values], names)
    renamed = {"estimate": "strength", "low": "strength_low", "high": "strength_high", "n": "starts"}
    fit: dict[str, Any] = {renamed.get(key, key): value for key, value in found.items() if key not in ("se", "df")}
    return pd.Series(fit)


def diff_documents(
    reference: str | Path, candidate: str | Path, domain: str | None = None, encoding: str = "utf-8"
) -> Comparison:
    """Of two files or folders, as `llm-decay diff` compares them."""
    return compare_document(from_paths(Path(reference), Path(candidate), encoding), domain and domain.lower())
