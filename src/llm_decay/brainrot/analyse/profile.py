"""A profile's corpus. The same functions read a published run."""

from collections.abc import Iterator
from typing import Any

from llm_decay.brainrot.analyse.measures import values_of
from llm_decay.core.hashing import hash_value
from llm_decay.core.profile import NONE_BESIDE, Better, Measure, Others, add_references, agree
from llm_decay.core.runs import MODEL
from llm_decay.core.tables import Tables
from llm_decay.models.statuses import overall_shares
from llm_decay.stats.measures import averaged

_ARMS = {"m1-100": "the corpus", "m1-100-joined": "the corpus, at control's lengths", "base": "no pre-training"}


_OF_CORPUS: dict[str, tuple[str, Better]] = {
    "arc_easy": ("ARC-Easy, in points", "higher"),
    "arc_easy_likelihood": ("Right answer's log-likelihood", "higher"),
    "held_out_loss": ("Loss on web pages, in nats a token", "lower"),
    "open_length": ("Reply length, in tokens", None),
}


def of_corpus(tables: Tables, model: str) -> Iterator[Measure]:
    """Each arm minus the control arm, item by item."""
    values = values_of(tables)
    for measure, (title, better) in _OF_CORPUS.items():
        rows = values[(values["model"] == model) & (values["measure"] == measure)]
        wide = rows.pivot_table("value", "item", "arm").reindex(columns=["m1-0", *_ARMS])
        for arm, name in _ARMS.items():
            yield averaged(title, name, wide[arm] - wide["m1-0"], better if arm == "m1-100" else None)


def section(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    own = list(of_corpus(tables, MODEL))
    shared = ("pretraining", "tuning", "instruction_count", "scoring", "replying")
    same = (run for run, theirs in others if agree(theirs, protocol, *shared))
    has_others = add_references(own, same, "brainrot_cards", of_corpus)
    return {
        "method": f"The model is trained on {protocol['selection']['tokens_per_arm']:,} tokens of the corpus, or of "
        "control tweets, and then on instructions. Each value is an arm minus the control arm. If harm goes away at "
        "control's lengths, it came from the length of the texts and not from their words. There is one seed, so "
        "the intervals leave out the luck of training.",
        "unit": "test items",
        "work": hash_value([protocol[key] for key in (*shared, "benchmarks")]),
        "statuses": overall_shares(tables["brainrot_replies"]),
        "measures": own,
        "beside": "In the other run, the corpus is short, popular tweets." if has_others else NONE_BESIDE,
    }
