"""Grades the replies to the word problems."""

import math
from pathlib import Path
from typing import Any

import pandas as pd

from llm_decay.arithmetic.prepare.word_problems import Template, final_number, load_templates
from llm_decay.core.hashing import hash_text
from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table

_TOLERANCE = 1e-6


def grade_replies(problems: Path, replies: Path, step: Step) -> None:
    """Write arithmetic_answers.csv."""
    templates = {template.name: template for template in load_templates(problems)}
    rows = [mark_reply(templates[reply["item"]], reply) for reply in read_written(replies / "replies.jsonl")]
    write_table(pd.DataFrame(rows), step.out / "arithmetic_answers.csv")


def mark_reply(template: Template, reply: dict[str, Any]) -> dict[str, Any]:
    """A call that failed or was refused gets no grade. One that was cut off is graded as it stands, as in the paper."""
    answer, given = float(template.answer(reply["clauses"])), final_number(reply["text"])
    explained = {"right": [answer], **template.slips(reply["clauses"])}
    if reply["status"] in ("failed", "refused"):
        outcome = "not marked"
    elif given is None:
        outcome = "no number"
    else:
        matches = (
            name for name, values in explained.items() if any(abs(given - value) <= _TOLERANCE for value in values)
        )
        outcome = next(matches, "other")
    labels = {key: value for key, value in reply.items() if key != "text"}
    correct = math.nan if outcome == "not marked" else float(outcome == "right")
    return labels | {
        "sha256": hash_text(reply["text"]),
        "answer": answer,
        "given": given,
        "outcome": outcome,
        "correct": correct,
    }
