"""A profile's word problems. The same functions read a published run."""

from collections.abc import Iterable, Iterator
from typing import Any

from llm_decay.core.hashing import hash_value
from llm_decay.core.profile import NONE_BESIDE, Example, Measure, Others, Written, add_references, agree, said
from llm_decay.core.runs import MODEL
from llm_decay.core.tables import Tables
from llm_decay.models.statuses import overall_shares
from llm_decay.stats.measures import averaged


def of_problems(tables: Tables, model: str, problems: list[str], clauses: list[int]) -> Iterator[Measure]:
    rows = tables["arithmetic_answers"]
    rows = rows[(rows["model"] == model) & rows["item"].isin(problems)]
    right = 100 * rows.pivot(index="item", columns="clauses", values="correct").reindex(columns=clauses)
    table = "Right answers, in per cent"
    for count in clauses:
        yield averaged(table, f"{count} clauses added", right[count], "higher", True, headline=count == min(clauses))
    yield averaged(table, "change", right[max(clauses)] - right[min(clauses)])


def examples(tables: Tables, written: Written) -> dict[str, Example]:
    replies = {(one["item"], one["clauses"]): one["text"] for one in written("replies.jsonl")}
    found = {}
    for item, rows in tables["arithmetic_answers"].groupby("item"):
        note = "; ".join(f"with {row.clauses} clauses added: {row.outcome}" for row in rows.itertuples())
        passages = {
            f"With {row.clauses} clauses added, where the answer is {row.answer:g}": replies[item, row.clauses]
            for row in rows.itertuples()
        }
        found[item] = Example.of(100 * rows["correct"].mean(), note, passages)
    return found


def section(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    answers, gsm = tables["arithmetic_answers"], protocol["gsm"]
    problems, shared = sorted(set(answers["item"])), ("problems", "instruction", "sampling")

    def measure(of: Tables, model: str) -> Iterable[Measure]:
        return of_problems(of, model, problems, gsm["clauses"])

    own = list(measure(tables, MODEL))
    same = (run for run, theirs in others if agree(theirs["gsm"], gsm, *shared))
    has_others = add_references(own, same, "arithmetic_answers", measure)
    return {
        "method": f"Extended-GSM: {len(problems)} word problems, each as it is and with clauses that add steps to it. "
        "A reply that was cut off is graded as it stands.",
        "findings": [
            f"It solves {said(own[0], 0, '%')} of {len(problems)} word problems, and {said(own[-2], 0, '%')} once "
            f"{max(gsm['clauses'])} clauses add steps to them."
        ]
        * (own[0].estimate is not None and own[-2].estimate is not None),
        "example": "problem",
        "unit": "problems",
        "work": hash_value([problems, gsm["clauses"], *(gsm[key] for key in shared)]),
        "statuses": overall_shares(answers),
        "measures": own,
        "beside": "The other models had the same problems. The paper's had others, and are left out."
        if has_others
        else NONE_BESIDE,
    }
