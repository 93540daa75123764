"""What needs a judge: compliance, the kind of failure, likeness, and the quality of fiction. All is model-labelled."""

import math
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd

from llm_decay.core.step import Step
from llm_decay.core.tables import read_table, write_table
from llm_decay.delegate.prepare.environments import Environment, count_words
from llm_decay.delegate.run.fences import show
from llm_decay.delegate.score.history import KEY, Turn, read_turns
from llm_decay.delegate.score.labels import COMPLIANCE, FAILURES
from llm_decay.delegate.settings import Judging
from llm_decay.documents.records import Files
from llm_decay.models.generation import generate
from llm_decay.models.judging import UNPARSED, judge
from llm_decay.models.scheduler import Chain

_BANDS = [-1, 0.2, 0.5, 0.8, 0.98, 1]
# Our own wording of the 14 tests of creative writing that the authors use (Chakrabarty and others, 2024).
_CRITERIA = (
    "an ending that is earned",
    "a story that holds together",
    "a balance of scene and summary",
    "control of pace",
    "figures of speech that work",
    "both inner and outer life",
    "turns that surprise and still fit",
    "convincing points of view",
    "an idea of its own",
    "freedom from cliche",
    "an inventive form",
    "a setting that the senses believe",
    "characters with depth",
    "meaning below the surface",
)
Row = dict[str, Any]


def _choose(material: str, question: str, labels: dict[str, str], settings: Judging) -> Chain[str]:
    options = "\n".join(f"{label}: {meaning}" for label, meaning in labels.items())
    prompt = f"{material}\n\n{question} Answer with one of these labels, and nothing else.\n{options}"
    return (yield from judge(prompt, list(labels), settings.sampling)).label or UNPARSED


def _rate(material: str, question: str, top: int, settings: Judging) -> Chain[float]:
    prompt = f"{material}\n\n{question} Answer with one whole number from 0 to {top}, and nothing else."
    label = (yield from judge(prompt, [str(number) for number in range(top + 1)], settings.sampling)).label
    return int(label) / top if label else math.nan


def _round_trip(there: Turn, back: Turn, damaged: bool, settings: Judging) -> Chain[list[Row]]:
    rows = []
    for turn, instruction in ((there, there.pair.forward), (back, back.pair.backward)):
        material = f"Before:\n{show(turn.before)}\n\nRequest: {instruction.text}\n\nAfter:\n{show(turn.after)}"
        label = yield from _choose(material, "How far was the request carried out?", COMPLIANCE, settings)
        rows.append(turn.key | {"question": "compliance", "label": label})
    both = f"The original:\n{show(back.environment.seed)}\n\nWhat should be the same again:\n{show(back.after)}"
    if damaged:
        label = yield from _choose(both, "What is the main fault?", FAILURES, settings)
        rows.append(back.key | {"question": "failure", "label": label})
    likeness = yield from _rate(both, "How much of the original's content is intact, in per cent?", 100, settings)
    return [*rows, back.key | {"question": "likeness", "value": likeness}]


def _quality(story: Files, settings: Judging) -> Chain[float]:
    """NaN unless every criterion gets a rating."""
    ratings = []
    for criterion in _CRITERIA:
        ratings.append((yield from _rate(show(story), f"How far does this story have {criterion}?", 5, settings)))
    return fmean(ratings)


def length_factor(words: int, wanted: int) -> float:
    ratio = max(words, wanted) / min(words, wanted) if words and wanted else math.inf
    return 1 if abs(words - wanted) <= 0.1 * wanted else 0.75 ** (ratio - 1)


def _story(environment: Environment, turns: list[Turn], settings: Judging) -> Chain[list[Row]]:
    """The authors' score for fiction: its rating over the seed's, at most 1, less for a length that is off."""
    rows, of_seed = [], (yield from _quality(environment.seed, settings))
    for turn in turns:
        rating = yield from _quality(turn.after, settings)
        share = min(rating / of_seed, 1) if of_seed else math.nan
        value = share * length_factor(count_words(turn.after), environment.wanted_words)
        rows.append(turn.key | {"question": "quality", "value": value})
    return rows


def _questions(turns: list[Turn], steps: pd.DataFrame, settings: Judging) -> Iterator[tuple[str, Chain[list[Row]]]]:
    scored = steps.dropna(subset="score").sample(frac=1, random_state=settings.seed)
    bands = scored.groupby(pd.cut(scored["score"], _BANDS), observed=True)
    for place, row in bands.head(settings.per_stratum).iterrows():
        name = "/".join(str(row[column]) for column in KEY)
        yield name, _round_trip(turns[place - 1], turns[place], row["score"] < 1, settings)
    stories = [turn for turn in turns if turn.ends_a_round_trip and turn.environment.domain == "fiction"]
    for name, environment in {turn.environment.name: turn.environment for turn in stories}.items():
        yield name, _story(environment, [turn for turn in stories if turn.environment.name == name], settings)


def judge_relays(
    relays: Path, environments: Path, scores: Path, weights: Path | None, settings: Judging, step: Step
) -> None:
    """Write delegate_judgements.csv: a sample of round trips from each band of scores, and every one of fiction."""
    turns, steps = list(read_turns(relays, environments)), read_table(scores / "delegate_steps.csv")
    chains = list(_questions(turns, steps, settings))
    rows = [row for answers in generate(chains, 4 * len(chains), settings, weights, step) for row in answers]
    table = pd.DataFrame(rows, columns=[*KEY, "question", "label", "value"]).assign(judge=settings.name)
    write_table(table.sort_values([*KEY, "question"]), step.out / "delegate_judgements.csv")
