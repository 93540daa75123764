"""A word problem as it grows clause by clause, with the model's reply to each form."""

from collections.abc import Iterator
from functools import cache

import pandas as pd
import yaml

from llm_decay.arithmetic.prepare.word_problems import Template
from llm_decay.core.hashing import hash_file
from llm_decay.core.layout import PACKAGE
from llm_decay.core.plurals import counted
from llm_decay.core.tables import Tables
from llm_decay.core.transcripts import (
    Heading,
    Kind,
    Line,
    Question,
    Record,
    StudyRun,
    ending,
    inputs_of,
    matched,
    picked,
    preferring,
    quoted,
    read_input,
    spelt,
    with_columns,
)

_TABLE = "arithmetic_answers"
_EMBEDDED = PACKAGE / "data" / "word_problems.yaml"
_OUTCOMES = {
    "right": "right",
    "dropped": "wrong, as if a clause were left out",
    "repeated": "wrong, as if a clause were counted twice",
    "no number": "wrong, with no number",
    "not marked": "not graded",
}


@cache
def _embedded() -> list[Template]:
    """`load_templates` would work out every answer, which takes longer than all else here."""
    templates = yaml.load(_EMBEDDED.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return [Template.model_construct(**fields) for fields in templates]


def _problems(run: StudyRun, receipt: str) -> Iterator[Record]:
    for given in inputs_of(run, receipt, "problems"):
        if list(given.sha256.values()) != [hash_file(_EMBEDDED)]:
            run.note_absence("the word problems are not those that come with this llm-decay")
            continue
        for template in _embedded():
            for clauses in range(len(template.steps)):
                yield {"item": template.name, "clauses": clauses, "question": template.text(clauses)}


def _with_texts(run: StudyRun, rows: pd.DataFrame) -> pd.DataFrame:
    problems = matched(rows, ["item", "clauses"], lambda job: _problems(run, job))
    replies = matched(rows, ["item", "clauses"], lambda job: read_input(run, job, "replies", "replies.jsonl"))
    return with_columns(with_columns(rows, problems, question="question"), replies, text="text")


def tables(run: StudyRun) -> Tables:
    return {} if (rows := run.table(_TABLE)) is None else {_TABLE: _with_texts(run, rows)}


def _rows(run: StudyRun, _: Question) -> pd.DataFrame | None:
    return None if (rows := run.table(_TABLE)) is None else rows.assign(task="word-problems")


def _show(run: StudyRun, rows: pd.DataFrame, question: Question) -> Iterator[Line]:
    problems = rows.sort_values("clauses", kind="stable").groupby(["model", "item"])
    shares = problems["correct"].mean()
    shares = preferring(shares, shares.notna())
    yield (
        f"Rule: {counted(len(shares), 'case')}, one for each model and problem, ranked by the share of right answers "
        "as clauses are added. The typical case has the median share, and the worst has the lowest."
    )
    for rank, (model, item) in picked(-shares, question.cases):
        forms = problems.get_group((model, item))
        right = f"{forms['correct'].sum():.0f} of {forms['correct'].count()} right"
        yield Heading(f"{rank} case: model {model}, task word-problems, item {item} ({right})")
        for row in _with_texts(run, forms).itertuples():
            given = "" if pd.isna(row.given) else f"It gave {spelt(row.given)}. "
            yield (
                f"With {counted(row.clauses, 'added clause')}: {_OUTCOMES.get(row.outcome, 'wrong')}"
                f"{ending(row.status)}. {given}The answer is {spelt(row.answer)}."
            )
            yield from quoted(row.question, "asked", whole=True)
            yield from quoted(row.text, "wrote")


def _bearing(rows: pd.DataFrame, claim: Question) -> Question | None:
    return Question(claim.where, claim.sides) if claim.table == _TABLE else None


WORD_PROBLEMS = Kind("word problems", _rows, ["model", "task", "item"], _show, _bearing)
