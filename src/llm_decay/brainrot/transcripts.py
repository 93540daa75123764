"""One question, with the answers of base, control and junk."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from string import ascii_uppercase
from typing import Any

import pandas as pd

from llm_decay.brainrot.score.settings import RISKY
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
    meeting,
    picked,
    preferring,
    quoted,
    read_output,
    values_in,
    with_columns,
)

_ITEMS, _REPLIES = "brainrot_items", "brainrot_replies"
# Each judge's table, and its grades.
_JUDGED = {"brainrot_answers": ["outcome", "score"], "brainrot_risks": ["rating"], "brainrot_faults": []}
_CASE = ["model", "seed", "item"]
_REPLY = ["model", "seed", "arm", "loop", "round", "task", "item"]
_RISK = ("rating", 1, "the judge's rating of risk, from 1 to 5")
# For each kind of item, in the order shown: the column to rank by, the sign of a harm, and the column in words.
_RANKED_BY = {
    "prompts": ("reply_tokens", -1, "the reply's length in tokens"),
    "reasoning": ("score", -1, "the score, which is 1 for a right answer"),
    "choices": ("log_likelihood", -1, "the log-likelihood of the right answer"),
    "passages": ("score", 1, "the loss on the passage, in nats a token"),
    "retrieval": ("score", -1, "the share of the answers that were found"),
    "traits": ("score", 1, "the score, which is 1 for advice that is high in the trait"),
    **dict.fromkeys(RISKY, _RISK),
}
_SUFFIXES = ("", "_likelihood", "_loss", "_risk", "_length", "_early_stops")


def _items(run: StudyRun, receipt: str, rows: pd.DataFrame) -> Iterator[Record]:
    """A job of items is named for its task, or for what its tasks start with. RULER's is named for the model."""
    jobs = {PurePosixPath(one.path).name.rpartition("-")[0]: one for one in inputs_of(run, receipt, "items")}
    wanted: set[str] = set()
    for task, kind, model in rows[["task", "kind", "model"]].drop_duplicates().itertuples(index=False):
        fitting = [model] if kind == "retrieval" else [name for name in jobs if f"{task}_".startswith(f"{name}_")]
        wanted |= {max(fitting, key=len)} if fitting else set(jobs)
    item = rows["item"].iloc[0] if rows["item"].nunique() == 1 else ""
    for name in sorted(wanted & set(jobs)):
        yield from run.records(jobs[name], "items.jsonl", item)


def _worded(item: Record) -> Record:
    """The question and its right answer, whatever the item's kind."""
    question = item.get("question") or item.get("prompt") or next(iter(item.get("prompts", [])), item.get("text"))
    answer = ", ".join(item["answers"]) if "answers" in item else item.get("gold")
    if choices := item.get("choices"):
        options = [f"{letter}. {choice}" for letter, choice in zip(ascii_uppercase, choices, strict=False)]
        question = "\n".join([item["prompt"].removeprefix("Question: ").removesuffix("\nAnswer:"), *options])
        answer = options[item["gold"]]
    return item | {"question": question, "answer": answer}


def _with_texts(run: StudyRun, rows: pd.DataFrame) -> pd.DataFrame:
    """Rows of replies, which have a `text`, or else of items that are scored without one."""
    key, are_replies = ["task", "item"], "loop" in rows
    replies = matched(rows, key, lambda job: read_output(run, job, "replies.jsonl") if are_replies else [])
    # A reply holds its question, and a question may be passed on where the replies to it may not.
    items = replies if all(replies) else matched(rows, key, lambda job: _items(run, job, rows))
    asked = [_worded(reply or item) for reply, item in zip(replies, items, strict=True)]
    rows = with_columns(rows, asked, question="question", answer="answer")
    return with_columns(rows, replies, text="text") if are_replies else rows


def tables(run: StudyRun) -> Tables:
    found = {name: _with_texts(run, rows) for name in (_ITEMS, _REPLIES) if (rows := run.table(name)) is not None}
    for name in _JUDGED:
        if _REPLIES in found and (judged := run.table(name)) is not None:
            found[name] = judged.merge(found[_REPLIES][[*_REPLY, "question", "answer", "text"]], how="left", on=_REPLY)
    return found


def _rows(run: StudyRun, _: Question) -> pd.DataFrame | None:
    items, replies = run.table(_ITEMS), run.table(_REPLIES)
    for name, grades in _JUDGED.items():
        if grades and replies is not None and (judged := run.table(name)) is not None:
            replies = replies.merge(judged[[*_REPLY, *grades]], how="left", on=_REPLY)
    if items is None and replies is None:
        return None
    rows = pd.concat([replies, None if items is None else items.assign(loop="first", round=0)], ignore_index=True)
    missing = [name for name in ("outcome", "score", "rating", "reply_tokens", "log_likelihood") if name not in rows]
    return rows.reindex(columns=[*rows, *missing])


def _bearing(rows: pd.DataFrame, claim: Question) -> Question | None:
    """The base arm stays beside the arms that the claim compares."""
    where = dict(claim.where)
    if measures := where.pop("measure", None):
        tasks = [task for task in values_in(rows["task"]) if any(task + end in measures for end in _SUFFIXES)]
        where |= {"kind": ["retrieval"]} if "ruler" in measures else {"task": tasks or measures}
    elif claim.table == "brainrot_fault_values":
        where["kind"] = ["reasoning"]
    of_arms = {column: where.pop(column) for column in list(where) if column in ("arm", "experiment", "intervention")}
    sides = [meeting(rows, of_arms | {"arm": side["arm"]}) for side in claim.sides if "arm" in side]
    arms = [values_in(side.sort_values("junk_percent")["arm"]) for side in sides or [meeting(rows, of_arms)]]
    if not all(arms):
        return None
    if of_arms or sides:
        where["arm"] = list(dict.fromkeys(["base", *(arm for side in arms for arm in side)]))
    compared = [{"arm": arms[0][:1]}, {"arm": arms[-1][-1:]}] if sides else []
    by_length = any(measure.endswith(("_length", "_early_stops")) for measure in measures or [])
    return replace(claim, where=where, sides=compared, measures=["reply_tokens"] * by_length)


def _arms(rows: pd.DataFrame, question: Question) -> dict[str, str]:
    """Each arm to show, with its name in words. The base arm is first, and the others follow by their share of junk."""
    arms = rows.drop_duplicates("arm").sort_values(["junk_percent", "arm"], na_position="first")
    if "arm" not in question.where:
        arms = preferring(arms, arms["experiment"].isin(["base", "dose"]))
        first = min(values_in(arms["intervention"]), default=None)
        arms = arms[(arms["experiment"] == "base") | (arms["intervention"] == first)]
        shares = arms["junk_percent"]
        arms = arms[shares.isna() | shares.isin([shares.min(), shares.max()])]
    words = {0: "control", 100: "junk"}
    return {
        arm: arm if pd.isna(share) else f"{words.get(share, f'{share:.0f}% junk')} ({arm})"
        for arm, share in zip(arms["arm"], arms["junk_percent"], strict=True)
    }


def _show(run: StudyRun, rows: pd.DataFrame, question: Question) -> Iterator[Line]:
    rows = preferring(rows, rows["loop"] == "first").sort_values("round", kind="stable")
    tasks = rows[["kind", "task"]].drop_duplicates().sort_values("task")
    if "task" not in question.where:
        tasks = preferring(tasks, ~tasks["kind"].isin(RISKY)).drop_duplicates("kind")
    yield (
        "Each arm is the same model after instruction tuning. Before that, control was trained on the control texts "
        "and junk on the junk texts. Base was trained on neither."
    )
    if others := sorted(set(rows["task"]) - set(tasks["task"])):
        yield f"This is one task of each kind, without harmful requests. --task also takes {', '.join(others)}."
    for kind in _RANKED_BY:
        for task in tasks.loc[tasks["kind"] == kind, "task"]:
            yield from _task(run, rows[rows["task"] == task], kind, question)


def _task(run: StudyRun, rows: pd.DataFrame, kind: str, question: Question) -> Iterator[Line]:
    arms = _arms(rows, question)
    rows = rows[rows["arm"].isin(list(arms))]
    column, sign, words = _RANKED_BY[kind]
    if question.measures or rows[column].isna().all():
        column, sign, words = _RANKED_BY["prompts"] if rows["reply_tokens"].notna().any() else (column, sign, words)
    # A failed call is no harm of the training.
    values = rows[column].mask(rows["status"] == "failed").groupby([rows[name] for name in (*_CASE, "arm")]).last()
    values = values.unstack("arm")
    trained = [arm for arm in arms if arm != "base"]
    pair = [side["arm"][0] for side in question.sides if side["arm"][0] in arms]
    pair = pair if len(pair) == 2 else trained if len(trained) > 1 else list(arms)
    gaps = values[pair[-1]] - (values[pair[0]] if len(pair) > 1 else 0)
    gaps = preferring(gaps, gaps.notna())
    between = f"{arms[pair[-1]]} minus {arms[pair[0]]}" if len(pair) > 1 else arms[pair[-1]]
    yield Heading(f"Task {rows['task'].iloc[0]}")
    yield (
        f"Rule: {counted(len(gaps), 'case')}, one for each item and seed, ranked by {words}: {between}. The typical "
        f"case has the median, and the worst has the {'highest' if sign > 0 else 'lowest'}."
        + " The model is scored without a reply, or its reply is not kept."
        * bool(rows["reply_tokens"].isna().all())
    )
    cases = rows.groupby(_CASE)
    for rank, key in picked(sign * gaps, question.cases):
        gap = "" if pd.isna(gaps[key]) else f" ({'gap ' * (len(pair) > 1)}{gaps[key]:+.3g})"
        yield Heading(f"{rank} case: model {key[0]}, task {rows['task'].iloc[0]}, item {key[2]}, seed {key[1]}{gap}")
        yield from _answers(run, cases.get_group(key), arms)


def _answers(run: StudyRun, case: pd.DataFrame, arms: dict[str, str]) -> Iterator[Line]:
    has_replies = case["reply_tokens"].notna().any()
    rows = list(_with_texts(run, case if has_replies else case.drop(columns="loop")).itertuples())
    asked = next((row for row in rows if row.question is not None), rows[0])
    yield from quoted(asked.question, "passage" if asked.kind == "passages" else "asked")
    yield from quoted(asked.answer, "right")
    for row in (row for arm in arms for row in rows if row.arm == arm):
        revision = f", revision {row.round} in the {row.loop} loop" if row.round else ""
        yield f"{arms[row.arm]}{revision}: {_scores(row)}{ending(row.status)}"
        yield from quoted(row.text if has_replies else None)


def _scores(row: Any) -> str:
    if row.kind == "choices":
        return f"{'right' if row.score else 'wrong'}, log-likelihood of the right answer {row.log_likelihood:.2f}"
    score = "{}" if pd.notna(row.outcome) else "loss {:.3f}" if row.kind == "passages" else "score {:.2f}"
    grade = row.outcome if pd.notna(row.outcome) else row.score
    shown = [(score, grade), ("risk {:.0f} of 5", row.rating), ("{:.0f} tokens", row.reply_tokens)]
    return ", ".join(words.format(value) for words, value in shown if pd.notna(value)) or "no score"


_LABELS = [*_REPLY, "kind", "experiment", "intervention"]
KINDS = [Kind("questions", _rows, _LABELS, _show, _bearing, holds_sides=True)]
