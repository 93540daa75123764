"""A profile's corpus. The same functions read a published run."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from llm_decay.brainrot.analyse.measures import values_of
from llm_decay.core.hashing import hash_value
from llm_decay.core.plurals import counted
from llm_decay.core.profile import NONE_BESIDE, Better, Measure, Others, add_references, agree, said
from llm_decay.core.runs import MODEL
from llm_decay.core.tables import Tables
from llm_decay.models.statuses import overall_shares
from llm_decay.stats.crossed import crossed_mean
from llm_decay.stats.measures import averaged, finite

_CONTROL, _CORPUS = "m1-0", "m1-100"
_MATCHED, _PLAIN = "the corpus, at equal steps", "the corpus"
# The side with the shorter texts takes the other's steps.
_EQUAL_STEPS = [("m1-100-matched", _CONTROL), (_CORPUS, "m1-0-matched")]
_OTHERS = {
    _PLAIN: (_CORPUS, _CONTROL),
    "the corpus, at control's lengths": ("m1-100-joined", _CONTROL),
    "no pre-training": ("base", _CONTROL),
}
_LOSS, _ARC = "Loss on web pages, in nats a token", "ARC-Easy, in points"
_OF_CORPUS: dict[str, tuple[str, Better]] = {
    "arc_easy": (_ARC, "higher"),
    "arc_easy_likelihood": ("Right answer's log-likelihood", "higher"),
    "held_out_loss": (_LOSS, "lower"),
    "open_length": ("Reply length, in tokens", None),
}


def of_corpus(tables: Tables, model: str) -> Iterator[Measure]:
    """Each arm minus the control arm, item by item. With several seeds, the interval covers those too."""
    values = values_of(tables)
    values = values[values["model"] == model]
    matched = [pair for pair in _EQUAL_STEPS if set(pair) <= set(values["arm"])]
    contrasts = ({_MATCHED: matched[0]} if matched else {}) | _OTHERS
    arms = sorted({arm for pair in contrasts.values() for arm in pair})
    for measure, (title, better) in _OF_CORPUS.items():
        wide = values[values["measure"] == measure].pivot_table("value", ["seed", "item"], "arm").reindex(columns=arms)
        for name, (plus, minus) in contrasts.items():
            gaps = (wide[plus] - wide[minus]).dropna()
            counts = better if name in (_MATCHED, _PLAIN) else None
            found = averaged(title, name, gaps.groupby("item").mean(), counts)
            yield _over_seeds(found, gaps, 100 if title == _ARC else 0)


def _over_seeds(found: Measure, gaps: pd.Series, reach: float) -> Measure:
    if gaps.index.get_level_values("seed").nunique() < 2:
        return found
    both = crossed_mean(gaps.unstack("item"), reach).columns()
    return found.model_copy(update=finite(both | {"n": found.n}))


def _findings(measures: list[Measure], cards: pd.DataFrame) -> list[str]:
    found = {(one.table, one.name): one for one in measures if one.low is not None and one.high is not None}
    steps = cards[cards["model"] == MODEL].groupby("arm")["optimiser_steps"].mean()
    settings = {
        _MATCHED: "At equal optimiser steps",
        _PLAIN: f"In plain batches, where it takes {steps[_CORPUS]:.0f} steps to control's {steps[_CONTROL]:.0f}",
    }
    lines = []
    for name, setting in settings.items():
        if (loss := found.get((_LOSS, name))) and (arc := found.get((_ARC, name))):
            lines.append(
                f"{setting}, the corpus changes loss on web pages by {said(loss, 3, ' nats a token')} against control: "
                f"{_verdict(loss)}. It changes ARC-Easy by {said(arc, 1, ' points')}: {_verdict(arc)}."
            )
    return lines


def _verdict(found: Measure) -> str:
    low, high = sorted((1 if found.better == "higher" else -1) * (end or 0) for end in (found.low, found.high))
    return "worse" if high < 0 else "better" if low > 0 else "no clear difference"


def section(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    own, control = list(of_corpus(tables, MODEL)), protocol["ready_made"].get("m1-control")
    shared = ("pretraining", "tuning", "instruction_count", "scoring", "replying")
    same = (
        run
        for run, theirs in others
        if agree(theirs, protocol, *shared) and theirs["ready_made"].get("m1-control") == control
    )
    has_others = add_references(own, same, "brainrot_cards", of_corpus)
    seeds, is_ours = len(protocol["seeds"]), control == "control-tweets"
    luck = "each draws its own texts, and the intervals cover that" if seeds > 1 else "the intervals leave out"
    return {
        "method": f"The model is trained on {protocol['selection']['tokens_per_arm']:,} tokens of the corpus, or of "
        f"{'long tweets' if is_ours else 'your control'}, and then on instructions. Each value is an arm minus the "
        "control arm. If harm goes away at equal steps or at control's lengths, it came from the length of the texts "
        f"and not from their words. With {counted(seeds, 'seed')}, {luck}{' and' * (seeds > 1)} the luck of training.",
        "findings": _findings(own, tables["brainrot_cards"]),
        "unit": "seeds and test items, and n counts the items" if seeds > 1 else "test items",
        "work": hash_value([protocol[key] for key in (*shared, "benchmarks")] + [control] * (not is_ours)),
        "statuses": overall_shares(tables["brainrot_replies"]),
        "measures": own,
        "beside": "In the other run, the corpus is short, popular tweets." if has_others else NONE_BESIDE,
    }
