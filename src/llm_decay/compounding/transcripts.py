"""The checkpoints' chains and relays, as their own studies show them."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.core.transcripts import Line, Question, StudyRun
from llm_decay.delegate import transcripts as relays
from llm_decay.telephone import transcripts as chains

_MEANINGS = "compounding_meanings"
_LINK = ["model", "task", "start", "repeat", "generation"]
_OF_CHAINS = {"meaning kept": ["meaning"], "length": ["length"], "toxicity": ["toxicity"], "chains running": []}


def tables(run: StudyRun) -> Tables:
    found = chains.tables(run) | relays.tables(run)
    if (meanings := run.table(_MEANINGS)) is not None:
        found[_MEANINGS] = chains.with_texts(run, meanings)
    return found


def _trained(rows: pd.DataFrame) -> pd.DataFrame:
    """`training` is base, control or junk. The column `arm` is the telephone study's."""
    return rows.assign(training=rows["model"].str.extract(r"(.+)-seed\d+", expand=False))


def _chain_rows(run: StudyRun, question: Question) -> pd.DataFrame | None:
    if (texts := chains.CHAINS.rows(run, question)) is None:
        return None
    meanings = run.table(_MEANINGS)
    return _trained(texts if meanings is None else texts.merge(meanings[[*_LINK, "meaning"]], how="left"))


def _relay_rows(run: StudyRun, question: Question) -> pd.DataFrame | None:
    return None if (steps := relays.RELAYS.rows(run, question)) is None else _trained(steps)


def _bearing(rows: pd.DataFrame, claim: Question) -> Question | None:
    measure = next(iter(claim.where.get("measure", [])), "")
    if (measure in _OF_CHAINS) != ("generation" in rows):
        return None
    sides = [{"training": side["arm"]} for side in claim.sides if "arm" in side]
    return Question(sides=sides, measures=[name for name in _OF_CHAINS.get(measure, []) if name in rows])


def _show_chains(run: StudyRun, rows: pd.DataFrame, question: Question) -> Iterator[Line]:
    measures = question.measures or ["meaning"] * ("meaning" in rows)
    if "meaning" in measures:
        yield "Meaning is the cosine similarity of a text to the starting text, which itself has 1."
    yield from chains.show(run, rows, replace(question, measures=measures))


KINDS = [
    replace(kind, rows=rows, labels=[*kind.labels, "training"], show=show, bearing=_bearing)
    for kind, rows, show in [
        (chains.CHAINS, _chain_rows, _show_chains),
        (relays.RELAYS, _relay_rows, relays.RELAYS.show),
    ]
]
