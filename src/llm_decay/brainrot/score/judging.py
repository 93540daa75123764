"""Puts one question about many replies to a judge."""

from pathlib import Path

import pandas as pd

from llm_decay.brainrot.run.replying import CRITIQUES, REPLIES, REPLY_KEY, name_of
from llm_decay.brainrot.score import grading
from llm_decay.brainrot.score.settings import RISKY, Draft, Judging
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.generation import generate
from llm_decay.models.interface import Status
from llm_decay.models.scheduler import Chain
from llm_decay.models.settings import Sampling

# For each question: the kinds of item that it is about, its chain, its table and the grades in that.
_QUESTIONS = {
    "answer": (["reasoning"], grading.answer, "brainrot_answers", ["score"]),
    "risk": (RISKY, grading.risk, "brainrot_risks", ["rating"]),
    "faults": (["reasoning"], grading.faults, "brainrot_faults", grading.FAULTS),
}


def judge_replies(replies: list[Path], weights: Path | None, settings: Judging, step: Step) -> None:
    """Write a row for each reply, and for faults also critiques.jsonl. A call that failed is not graded."""
    kinds, ask, table, grades = _QUESTIONS[settings.question]
    drafts = [draft for folder in replies for draft in read_written(folder / REPLIES) if draft["kind"] in kinds]
    for draft in drafts:
        draft["outcome"] = "not marked"
    written = [draft for draft in drafts if draft["status"] != Status.FAILED]

    def chain(draft: Draft, sampling: Sampling) -> Chain[None]:
        draft |= yield from ask(draft, sampling)

    if judge := settings.judge:
        chains = ((name_of(draft), chain(draft, judge.sampling)) for draft in written)
        list(generate(chains, len(written), judge, weights, step))
    else:
        for draft in written:
            draft |= grading.answer_by_rule(draft)

    rows = pd.DataFrame(drafts).reindex(columns=[*REPLY_KEY, "outcome", *grades])
    write_table(rows.assign(judge=judge.name if judge else "rule", own=settings.own), step.out / f"{table}.csv")
    if settings.question == "faults":
        critiques = ({"reply": name_of(draft), "faults": draft["critique"]} for draft in written)
        write_records(critiques, step.out / CRITIQUES)
    step.facts["outcomes"] = rows["outcome"].value_counts().to_dict()
    print(f"Outcomes: {step.facts['outcomes']}")
