"""A profile, and a comparison of two, for the terminal."""

import pandas as pd

from llm_decay.audit.wording import number, with_interval
from llm_decay.core.profile import Record
from llm_decay.profiling.comparison import WORSE


def summary_of(record: Record) -> str:
    """The measures that have a good and a bad direction, and then the sentences."""
    lines, table = [], None
    for found in (found for section in record.sections for found in section.measures if found.better):
        if found.table != table:
            lines.append(table := found.table)
        lines.append(f"  {found.name:28}{with_interval(found.model_dump())}")
    return "\n".join([*lines, "", *(sentence for section in record.sections for sentence in section.findings)])


def changes_of(table: pd.DataFrame) -> str:
    shown = table[table["better"].notna() | (table["outcome"] != "")]
    lines = [
        f"{row['outcome']:8}{row['measure']}\n"
        f"{'':8}  {number(row['before'])} to {number(row['after'])}; change {with_interval(row)}, n = {row['n']}"
        for row in shown.to_dict("records")
    ]
    worse, tested = (table["outcome"] == WORSE).sum(), table["better"].notna().sum()
    closing = f"Clearly worse: {worse} of {tested} measures (paired t tests at 5%, with Holm's correction)."
    return "\n".join([*lines, "", closing, *["A loss inside these intervals is not ruled out."] * (not worse)])
