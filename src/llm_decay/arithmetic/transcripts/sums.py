"""What a trained model wrote at its last test, beside the right answer."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import pandas as pd

from llm_decay.arithmetic.run.files import ANSWERS
from llm_decay.core.plurals import counted
from llm_decay.core.tables import Tables
from llm_decay.core.transcripts import (
    Heading,
    Kind,
    Line,
    Question,
    Quote,
    Record,
    StudyRun,
    picked,
    preferring,
    read_output,
    spelt,
    values_in,
)

_RUNS = "arithmetic_runs"
_CASE = ["arm", "seed", "test"]
_COLUMNS = [*_CASE, "step", "item", "prompt", "answer", "text", "correct", "receipt"]
# What the claims on each of these tables are about, which their own conditions leave unsaid.
_ABOUT = {
    **{f"arithmetic_{name}": {"task": ["sorting"]} for name in ("reached", "held_out_peaks", "mixing_rates")},
    **{f"arithmetic_{name}": {"task": ["addition"]} for name in ("jumps", "changes", "scratchpads")},
    "arithmetic_own_setbacks": {"task": ["comparison"]},
    "arithmetic_order": {"group": ["order"]},
}


def _answers(run: StudyRun, receipt: str) -> list[Record]:
    if (made := run.receipt(receipt)) and ANSWERS not in made.outputs:
        run.note_absence("this run was trained before llm-decay kept a model's answers")
        return []
    return read_output(run, receipt, ANSWERS)


def _sums(run: StudyRun, runs: pd.DataFrame) -> pd.DataFrame:
    answers = (answer | {"receipt": job} for job in runs["receipt"].unique() for answer in _answers(run, job))
    return pd.DataFrame(answers, columns=_COLUMNS)


def tables(run: StudyRun) -> Tables:
    return {} if (runs := run.table(_RUNS)) is None else {"arithmetic_sums": _sums(run, runs)}


def _rows(run: StudyRun, question: Question) -> pd.DataFrame | None:
    """A row for each run's last result on each test, and for each of its items if the reader named one."""
    runs, errors = run.table(_RUNS), run.table("arithmetic_errors")
    if runs is None or errors is None:
        return None
    errors = errors[errors["measure"] == "all"].sort_values("step", kind="stable")
    rows = runs.merge(errors.drop_duplicates(_CASE, keep="last")[[*_CASE, "step", "errors", "examples"]])
    if "item" in question.where:
        return rows.merge(_sums(run, runs)[[*_CASE, "item"]].astype({"seed": int}))
    return rows


def _bearing(rows: pd.DataFrame, claim: Question) -> Question | None:
    if claim.table == "arithmetic_answers":
        return None
    return Question({**_ABOUT.get(claim.table, {}), **claim.where}, claim.sides)


def _show(run: StudyRun, rows: pd.DataFrame, question: Question) -> Iterator[Line]:
    if "test" not in question.where:
        rows = preferring(rows, rows["test"] == "test")
    yield (
        "Rule: for each task, the trained models are ranked by their share of wrong answers at the last test, and each "
        "one's wrong answers by how far off they are. Typical is the median, and worst the highest. Only the last test "
        "has a transcript, so the order of learning cannot be read here. Unless you choose others, these are the "
        "main arms and the ordinary test set."
    )
    for task, same in rows.groupby("task"):
        if not set(question.where) - {"task", "seed", "test", "item"}:
            same = preferring(same, same["group"] == "main")
        runs = same.drop_duplicates(_CASE).set_index(_CASE, drop=False)
        for rank, key in picked(runs["errors"] / runs["examples"], question.cases):
            row = next(runs.loc[[key]].itertuples())
            test = "" if row.test == "test" else f", test '{row.test}'"
            yield Heading(
                f"{rank} model{f' of {len(runs)}' * (len(runs) > 1)}: model {row.arm}, task {task}, "
                f"seed {row.seed}{test}"
            )
            share = f"{row.errors:,.0f} of {row.examples:,.0f} answers wrong ({row.errors / row.examples:.1%})"
            yield f"After {row.step:,} steps of training: {share}"
            answers = [answer for answer in _answers(run, row.receipt) if answer["test"] == row.test]
            if "item" in same:
                items = values_in(same["item"])
                for answer in (answer for answer in answers if spelt(answer["item"]) in items):
                    yield from _answer("The", answer, row)
            elif answers:
                yield from _wrong_answers(answers, row, question.cases)


def _wrong_answers(answers: list[Record], run: Any, count: int) -> Iterator[Line]:
    wrong = [answer for answer in answers if not answer["correct"]]
    yield f"Its first {counted(len(answers), 'answer')} were kept, with {len(wrong):,} wrong."
    if run.format != "plain":
        order = (
            "from the units up" if run.format == "reversed" else f"in the order {run.format}, where 1 is the thousands"
        )
        yield f"This model is taught to write the digits {order}."
    for place in (place for place in (run.randomised, run.masked) if pd.notna(place)):
        yield f"It was never taught the {place}, which the share above leaves out."
    # An answer that is no number is worse than any that is one.
    sizes = [(False, abs(size)) if (size := _error(one, run)) else (True, _characters_wrong(one)) for one in wrong]
    harm = list(map(sorted(sizes).index, sizes))
    for rank, place in picked(pd.Series(harm, dtype=float), count):
        yield from _answer(f"{rank} wrong", wrong[place], run)
    if not wrong:
        yield from _answer("A right", answers[0], run)


def _number(text: str, order: str) -> int | None:
    digits = text.rpartition("=")[2]
    if not (digits.isascii() and digits.isdigit()):
        return None
    if order in ("plain", "reversed"):
        return int(digits[::-1] if order == "reversed" else digits)
    return int("".join(digits[order.index(place)] for place in sorted(order))) if len(digits) == len(order) else None


def _error(answer: Record, run: Any) -> int | None:
    """What the model wrote minus the right answer, where both are numbers."""
    written, right = (_number(answer[name], spelt(run.format)) for name in ("text", "answer"))
    return None if written is None or right is None else written - right


def _characters_wrong(answer: Record) -> int:
    return sum(one != other for one, other in zip_longest(answer["text"], answer["answer"]))


def _answer(rank: str, answer: Record, run: Any) -> Iterator[Line]:
    if answer["correct"]:
        verdict = "right"
    elif error := _error(answer, run):
        verdict = f"{abs(error):,} too {'high' if error > 0 else 'low'}"
    else:
        verdict = f"{counted(_characters_wrong(answer), 'character')} wrong"
    yield f"{rank} answer, item {answer['item']}: {verdict}"
    for label, name in {"asked": "prompt", "wrote": "text", "right": "answer"}.items():
        yield Quote(answer[name], label, whole=True)


_LABELS = [*_CASE, "item", "group", "task", "format", "prompt", "optimiser", "layers", "positions"]
SUMS = Kind("sums", _rows, _LABELS, _show, _bearing, {"model": "arm"})
