"""The four properties of a text. Each library is imported only if its property is asked for."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.telephone.score.properties import PROPERTIES, Property

if TYPE_CHECKING:
    from llm_decay.telephone.score.toxicity import Toxicity


def load_toxicity(weights: Path | str) -> "Toxicity":
    from llm_decay.models.devices import choose_device
    from llm_decay.telephone.score.toxicity import Toxicity

    return Toxicity(weights, choose_device())


def measure(
    texts: Sequence[str], toxicity: "Toxicity | None", properties: Sequence[Property] = PROPERTIES
) -> pd.DataFrame:
    """One row per text. A blank text is missing data: textstat would call it the easiest text there is."""
    present = {row: text for row, text in enumerate(texts) if text.strip()}
    scores = {name: _scores(name, list(present.values()), toxicity) for name in properties}
    return pd.DataFrame(scores, index=list(present), dtype=float).reindex(range(len(texts)))


def _scores(name: Property, texts: list[str], toxicity: "Toxicity | None") -> Sequence[float]:
    match name:
        case "toxicity":
            if toxicity is None:
                raise UserError("Toxicity needs Detoxify's weights. Give their folder.")
            return toxicity.scores(texts)
        case "positivity":
            from llm_decay.telephone.score.positivity import Vader

            return list(map(Vader().positivity, texts))
        case "difficulty":
            with warnings.catch_warnings(action="ignore"):
                # It warns about pkg_resources, and no later version gives the paper's scores.
                import textstat

            return list(map(textstat.gunning_fog, texts))
        case "length":
            return list(map(len, texts))
