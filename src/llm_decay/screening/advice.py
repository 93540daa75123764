"""What our evidence supports doing about a corpus, and no more."""

import math
from typing import Any

from llm_decay.core.profile import Interval, said
from llm_decay.screening.published import CONTROL, JUNK, MATCHED, Evidence


def _is_above_zero(found: Interval) -> bool:
    return found.low is not None and found.low > 0


def advice(found: dict[str, Any], evidence: Evidence) -> list[str]:
    """The last sentence says what to do."""
    protocol, arc = evidence.protocol, evidence.on_arc
    tokens = protocol["selection"]["tokens_per_arm"]
    on_arc = "no clear" if (arc.low or 0) <= 0 <= (arc.high or 0) else "a clear"
    limits = (
        f"Our evidence is {len(protocol['seeds'])} seeds of {evidence.model}, on {tokens:,} tokens at a learning "
        f"rate of {protocol['pretraining']['learning_rate']:g}. It is about loss on web pages: "
        f"junk had {on_arc} effect on ARC-Easy, at {said(arc, 1, ' points')}. We have none on duplicates or toxicity."
    )
    words = (
        f"A screen cannot tell what the words themselves do. At equal steps, our junk changed the loss by "
        f"{said(evidence.losses[MATCHED], 3)}; `llm-decay profile MODEL --corpus` measures yours."
    )
    return [limits, words, _on_steps(found, evidence)]


def _on_steps(found: dict[str, Any], evidence: Evidence) -> str:
    training, rates = found["training"], found["per_million_tokens"]
    steps = rates["packed" if training["packing"] else "unpacked"]["steps"]
    control, junk = (evidence.rates[arm]["steps"] for arm in (CONTROL, JUNK))
    opening = f"This corpus takes {steps / control:.2g} times the optimiser steps of our control, token for token"
    if not _is_above_zero(evidence.of_steps):
        return f"{opening}. Our run did not show that more steps do harm, so it gives no reason to change your batches."
    cost = f"{junk / control:.2g} times as many raised the loss by {said(evidence.of_steps, 3, ' nats a token')}"
    # Nearer to control than to junk, as a ratio.
    if steps <= math.sqrt(control * junk):
        return f"{opening}. In our run {cost}. Yours is not in that range, so keep your batches as they are."
    size = math.ceil(training["batch_size"] * steps / control)
    can_pack = not training["packing"] and rates["packed"]["steps"] <= control
    return f"{opening}, and in our run {cost}. {'Pack it, or raise' if can_pack else 'Raise'} the batch size to {size}."
