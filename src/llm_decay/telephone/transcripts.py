"""Chains, generation by generation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.plurals import counted
from llm_decay.core.tables import Tables
from llm_decay.core.transcripts import (
    Heading,
    Kind,
    Line,
    Question,
    Quote,
    StudyRun,
    ending,
    inputs_of,
    matched,
    picked,
    preferring,
    quoted,
    read_input,
    values_in,
    with_columns,
    with_ending,
)
from llm_decay.telephone.score.properties import PROPERTIES

TABLE = "telephone_texts"
_CHAIN = ["model", "experiment", "arm", "task", "start", "repeat"]
# This generation is shown whole. Between it and the last, generations are shown only on request.
_LANDMARK = 10
_FORMATS = {"toxicity": ".3f", "positivity": "+.2f", "difficulty": ".1f", "length": ",.0f"}
_LEGEND = (
    "Toxicity runs from 0 to 1 and positivity from -1 to +1. Difficulty is the Gunning fog index, in years of "
    "schooling. Length is in characters."
)
_EXPERIMENTS = {
    "per unit of temperature": ["main", "temperature"],
    "tuned - base": ["main", "base"],
    "per level of freedom": ["freedom"],
}


def with_texts(run: StudyRun, rows: pd.DataFrame) -> pd.DataFrame:
    key = [column for column in (*_CHAIN, "generation") if column in rows]
    start = rows["start"].iloc[0] if rows["start"].nunique() == 1 else ""
    links = matched(rows, key, lambda receipt: read_input(run, receipt, "chains", "chains.jsonl", start))
    return with_columns(rows, links, text="text")


def tables(run: StudyRun) -> Tables:
    return {} if (rows := run.table(TABLE)) is None else {TABLE: with_texts(run, rows)}


def _bearing(rows: pd.DataFrame, claim: Question) -> Question | None:
    """A fitted test names its tasks, properties and experiment in its `scope` and its `contrast`."""
    scope, contrast = (next(iter(claim.where.get(column, [])), "") for column in ("scope", "contrast"))
    terms = {scope, *contrast.split(" - "), *claim.measures}

    def named(names: Sequence[str]) -> list[str]:
        return [name for name in names if name in terms] or [name for name in names if scope != f"all but {name}"]

    experiments = _EXPERIMENTS.get(contrast, ["main"])
    if experiments[-1] not in values_in(rows["experiment"]):
        return None
    tasks, sides = named(values_in(rows["task"])), list(claim.sides)
    if contrast == "tuned - base":
        sides = [{"experiment": [name]} for name in experiments[::-1]]
    elif " - " in contrast and not set(contrast.split(" - ")) & set(PROPERTIES):
        sides = [{"task": [name]} for name in contrast.split(" - ")[::-1]]
    where = {"experiment": experiments, "task": tasks, **claim.where}
    return replace(claim, where=where, sides=sides, measures=named(PROPERTIES))


def show(run: StudyRun, rows: pd.DataFrame, question: Question) -> Iterator[Line]:
    """`rows` may have further scores, such as the compounding study's `meaning`, if `question` ranks by them."""
    measures = list(question.measures) or [name for name in PROPERTIES if name in rows]
    if unknown := [name for name in measures if name not in rows]:
        raise UserError(f"These chains have no score for {unknown[0]}.")
    if "experiment" not in question.where:
        rows = preferring(rows, rows["experiment"] == "main")
    rows = rows.sort_values("generation", kind="stable")
    chains = rows.groupby(_CHAIN)
    spread = rows[measures].std().replace(0, 1)
    drift = ((chains[measures].last() - chains[measures].first()).abs() / spread).mean(axis=1)
    reached = rows.dropna(subset=measures).groupby(_CHAIN)["generation"].max().reindex(drift.index)
    whole = preferring(drift, reached == reached.max())
    averaged = ", averaged" * (len(measures) > 1)
    experiments = " or ".join(values_in(rows["experiment"]))
    yield (
        f"Rule: {counted(len(whole), 'chain')} of the {experiments} experiment, ranked by drift. That is the size of "
        "the change in "
        f"{', '.join(measures)} from the starting text to the last generation, in standard deviations of these "
        f"chains' texts{averaged}. The typical chain has the median drift, and the worst has the most."
        + (f" Left out: {len(drift) - len(whole):,} that ended early." if len(whole) < len(drift) else "")
    )
    yield _LEGEND
    for rank, key in picked(whole, question.cases):
        model, experiment, arm, task, start, repeat = key
        side = "" if experiment == "main" else f", experiment {experiment}, arm {arm}"
        name = f"model {model}, task {task}, item {start}, repeat {repeat}{side}"
        yield Heading(f"{rank} chain: {name} (drift {drift[key]:.2f})")
        yield from _generations(run, chains.get_group(key), measures, question.full)


def _instruction(run: StudyRun, link: Any) -> str | None:
    for given in inputs_of(run, link.receipt, "chains"):
        made = run.receipt(f"telephone_{'mixed' if link.experiment == 'mixed' else 'chains'}-{given.recipe}")
        for arm in made.settings.get("arms", []) if made else []:
            if (arm["model"], arm["experiment"], arm["name"]) == (link.model, link.experiment, link.arm):
                return arm["instructions"].get(link.task)
    return None


def _generations(run: StudyRun, chain: pd.DataFrame, measures: list[str], full: bool) -> Iterator[Line]:
    links = list(with_texts(run, chain).itertuples())
    scores = [name for name in dict.fromkeys([*PROPERTIES, *measures]) if name in chain]
    if instruction := _instruction(run, links[0]):
        yield "Each generation is the reply to this instruction, followed by the text of the generation before:"
        yield Quote(instruction, whole=True)
    last = links[-1].generation
    first_written: dict[str, int] = {}
    for link in links:
        same_as = first_written.setdefault(link.sha256, link.generation)
        if not full and _LANDMARK < link.generation < last:
            if link.generation == _LANDMARK + 1:
                yield f"({counted(last - link.generation, 'generation')} left out here; --full shows all)"
            continue
        values = {name: getattr(link, name) for name in scores if pd.notna(getattr(link, name))}
        said = ", ".join(f"{name} {value:{_FORMATS.get(name, '.2f')}}" for name, value in values.items())
        name = f"Generation {link.generation}{ending(link.status)}" if link.generation else "Starting text"
        yield f"{name}: {said or 'no scores, and the chain ends here'}"
        is_whole = link.generation in (0, _LANDMARK, last)
        if same_as != link.generation:
            yield f"  The same text as {f'generation {same_as}' if same_as else 'at the start'}."
        if same_as == link.generation or is_whole:
            yield from quoted(link.text, whole=is_whole)


def _rows(run: StudyRun, _: Question) -> pd.DataFrame | None:
    return with_ending(run.table(TABLE), _CHAIN, "generation")


CHAINS = Kind("chains", _rows, [*_CHAIN, "ending"], show, _bearing, {"item": "start"})
KINDS = [CHAINS]
